package dev.tenon.interpreter;

import dev.tenon.ir.Instruction;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Gives a meaning to what the IR leaves open: an {@code extension}, an {@code invoke}, a {@code
 * call} or an {@code osr_local}. A test needs it if its phase makes or replaces such instructions.
 */
@FunctionalInterface
@ConsumerType
public interface Meanings {
  /** Leaves all of them opaque. */
  Meanings OPAQUE = (_, _, _) -> null;

  /**
   * Does what the instruction does.
   *
   * @return its result, {@link Datum#NONE} if it has none, or null to leave it opaque
   */
  @Nullable Datum apply(Instruction instruction, List<Datum> operands, Memory memory);
}
