package dev.tenon.target.aarch64.emit;

import dev.tenon.codegen.emit.Payload;
import org.osgi.annotation.versioning.ConsumerType;

/** The payload of a selected machine instruction: how to write it once its operands have places. */
@ConsumerType
public interface Code extends Payload<Emitter> {}
