package dev.tenon.codegen.select;

import dev.tenon.codegen.emit.Label;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A truth value whose operands have been added to a draft, as something to jump on.
 *
 * @param <E> the target's emitter
 */
@ConsumerType
public interface BranchTest<E> {
  /** The test for the opposite value. */
  BranchTest<E> negated();

  /** Compares, and jumps if the value is true. */
  void jumpIfTrue(E out, Label target);
}
