package dev.tenon.codegen.emit;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * The payload of a selected machine instruction: how to write it once its operands have places.
 *
 * @param <E> the target's emitter
 */
@ConsumerType
public interface Payload<E> {
  /** Writes the instruction. */
  void write(E out);
}
