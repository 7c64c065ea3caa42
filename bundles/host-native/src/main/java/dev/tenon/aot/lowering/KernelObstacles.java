package dev.tenon.aot.lowering;

import dev.tenon.aot.c.KernelArguments;
import dev.tenon.aot.program.NativeCompilation;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Position;
import dev.tenon.model.JavaMethod;
import java.util.Objects;

/** Refuses what a function that C calls may do, and a kernel may not: it has no stack or heap. */
final class KernelObstacles {
  private KernelObstacles() {}

  static boolean isKernel(Function function) {
    return ((NativeCompilation) function.compilation()).program().isOfKernels();
  }

  static void checkSignature(NativeCompilation compilation) {
    String objection = KernelArguments.objection(compilation.method());
    if (objection != null) {
      throw compilation.refusal(null, objection);
    }
  }

  /** For a function in which {@link Obstacles} has found nothing. */
  static void checkCalls(Function function, NativeCompilation compilation) {
    for (Instruction each : Instructions.of(function)) {
      if (each.op() == Op.INVOKE) {
        JavaMethod callee = Objects.requireNonNull(Calls.target(each));
        boolean recurs = false;
        for (Position frame = compilation.locate(each); frame != null; frame = frame.caller()) {
          recurs |= frame.method() == callee;
        }
        throw compilation.refusal(
            each,
            "its call of %s::%s %s"
                .formatted(
                    callee.holder().name(),
                    callee.name(),
                    recurs
                        ? "is recursive, and a kernel has no stack"
                        : "is not inlined, and a kernel has no stack; --remarks tells why"));
      }
    }
  }

  /** For a function that has been lowered. */
  static void checkAllocations(Function function, NativeCompilation compilation) {
    for (Instruction each : Instructions.of(function)) {
      if (Allocations.CALLOC.equals(each.attribute())) {
        throw compilation.refusal(
            each,
            "a kernel has no heap: its objects and arrays must be known to fit in %s bytes, and have one dimension"
                .formatted(Allocations.KERNEL_BYTES));
      }
    }
  }
}
