package dev.tenon.codegen.link;

import dev.tenon.code.Safepoint;
import dev.tenon.codegen.emit.Label;
import dev.tenon.ir.Constant;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Trap;
import dev.tenon.plugin.Stress;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/** Writes the host's part of one function's code, each piece where the assembler now stands. */
@ConsumerType
public interface FrameCode {
  /** The frame's bytes, from the stack pointer up to the incoming arguments. */
  int size();

  /** The entry points and the prologue, which leave the arguments as they are. */
  void enter();

  /** The epilogue and the return, with the result in its register. */
  void leave();

  /** Leaves the function with the exception in the register of a result. */
  void unwind();

  /**
   * A call whose arguments are in the places that its convention gave them.
   *
   * @param handler where an exception goes; null if it leaves the function
   */
  void call(Instruction call, @Nullable Safepoint safepoint, @Nullable Label handler);

  /**
   * Puts the address of a constant object in a register, unless the host patches immediates.
   *
   * @return false to have the target write its own {@link dev.tenon.code.Site.Reference}
   */
  default boolean address(MachineRegister register, Constant object) {
    return false;
  }

  /** A safepoint poll, which keeps every register. */
  void poll(Safepoint safepoint);

  /** Hands over to the interpreter for good. */
  void trap(Trap trap, Safepoint safepoint);

  /**
   * The frame to use in place of this one under stress. A host that cannot deoptimize needs none.
   *
   * @param areas the distance of each from the stack pointer
   */
  default FrameCode under(Stress stress, Map<FrameArea, Integer> areas) {
    return this;
  }

  /**
   * Comes before each guard that is not committed under {@link Stress.Kind#GUARDS}, and now and
   * then takes its trap. Otherwise it keeps every register.
   */
  default void mayFail(Trap trap, Safepoint safepoint) {}
}
