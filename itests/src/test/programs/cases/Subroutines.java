package cases;

import harness.Generator;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.DiscontinuedInstruction.JsrInstruction;
import java.lang.classfile.instruction.DiscontinuedInstruction.RetInstruction;

/** {@code jsr} and {@code ret}, in a class file old enough to have them. */
public final class Subroutines implements Generator {
  @Override
  public Class<?> generate() throws IllegalAccessException {
    Assembly assembly = new Assembly("SubroutineCases", ClassFile.JAVA_1_VERSION);
    assembly.add(
        "calledFromTwoPlaces",
        "(II)I",
        code -> {
          Label routine = code.newLabel();
          code.iload(1)
              .with(JsrInstruction.of(routine))
              .iinc(0, 3)
              .iload(0)
              .imul()
              .with(JsrInstruction.of(routine))
              .iload(0)
              .iadd()
              .ireturn()
              .labelBinding(routine)
              .astore(2)
              .iload(0)
              .iload(1)
              .idiv()
              .istore(0)
              .with(RetInstruction.of(2));
        });
    assembly.add(
        "asFinally",
        "(II)I",
        code -> {
          Label start = code.newBoundLabel();
          Label end = code.newLabel();
          Label handler = code.newLabel();
          Label routine = code.newLabel();
          Label back = code.newLabel();
          code.iload(0)
              .iload(1)
              .irem()
              .istore(2)
              .labelBinding(end)
              .with(JsrInstruction.of(routine))
              .iload(2)
              .ireturn()
              .labelBinding(handler)
              .astore(2)
              .with(JsrInstruction.of(routine))
              .aload(2)
              .athrow()
              .labelBinding(routine)
              .astore(3)
              .iload(0)
              .ifge(back)
              .iconst_m1()
              .ireturn()
              .labelBinding(back)
              .with(RetInstruction.of(3))
              .exceptionCatchAll(start, end, handler);
        });
    // After oracle/graal 9133.
    assembly.add(
        "nestedLeavesThroughTheOuter",
        "(I)I",
        code -> {
          Label outer = code.newLabel();
          Label inner = code.newLabel();
          Label near = code.newLabel();
          Label leave = code.newLabel();
          code.with(JsrInstruction.of(outer))
              .iinc(0, -9)
              .with(JsrInstruction.of(outer))
              .iload(0)
              .ireturn()
              .labelBinding(outer)
              .astore(1)
              .with(JsrInstruction.of(inner))
              .iinc(0, 100)
              .labelBinding(leave)
              .with(RetInstruction.of(1))
              .labelBinding(inner)
              .astore(2)
              .iload(0)
              .ifgt(near)
              .goto_(leave)
              .labelBinding(near)
              .with(RetInstruction.of(2));
        });
    // After JDK-8335664.
    assembly.add(
        "jumpIsTheLastInstruction",
        "(I)I",
        code -> {
          Label routine = code.newLabel();
          Label last = code.newLabel();
          code.goto_(last)
              .labelBinding(routine)
              .pop()
              .iload(0)
              .ineg()
              .ireturn()
              .labelBinding(last)
              .with(JsrInstruction.of(routine));
        });
    assembly.add(
        "loopsInsideAndAround",
        "(I)I",
        code -> {
          Label around = code.newLabel();
          Label routine = code.newLabel();
          Label inside = code.newLabel();
          code.iconst_3()
              .istore(1)
              .labelBinding(around)
              .with(JsrInstruction.of(Opcode.JSR_W, routine))
              .iinc(1, -1)
              .iload(1)
              .ifgt(around)
              .iload(0)
              .ireturn()
              .labelBinding(routine)
              .astore(300)
              .iload(1)
              .istore(2)
              .labelBinding(inside)
              .iload(0)
              .iconst_3()
              .imul()
              .iload(2)
              .iadd()
              .istore(0)
              .iinc(2, -1)
              .iload(2)
              .ifgt(inside)
              .with(RetInstruction.of(300));
        });
    assembly.add("deoptimizesBeforeAWideRet", "(I)I", code -> widelyReturning(code, false));
    assembly.add("deoptimizesInAnIrreducibleLoop", "(I)I", code -> widelyReturning(code, true));
    return assembly.define();
  }

  /** The interpreter takes over inside the subroutine, and reads all of the address's slot. */
  private static void widelyReturning(CodeBuilder code, boolean irreducible) {
    Label routine = code.newLabel();
    Label first = code.newLabel();
    Label second = code.newLabel();
    Label usual = code.newLabel();
    code.with(JsrInstruction.of(routine)).iload(0).ireturn();
    code.labelBinding(routine).iconst_3().istore(1).astore(300);
    if (irreducible) {
      code.iload(0).iconst_1().iand().ifeq(second);
    }
    code.labelBinding(first).iinc(0, 1);
    code.labelBinding(second).iload(0).ifge(usual).iinc(0, -7);
    code.labelBinding(usual).iinc(1, -1).iload(1).ifgt(first).with(RetInstruction.of(300));
  }
}
