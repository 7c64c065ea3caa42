package cases;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_byte;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;

import harness.Generator;
import java.lang.classfile.ClassFile;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.StackInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Legal bytecode that javac does not write. */
public final class OddBytecode implements Generator {
  private static final int SHUFFLED = 5;

  private final Assembly assembly = new Assembly("OddCases", ClassFile.JAVA_25_VERSION);

  @Override
  public Class<?> generate() throws IllegalAccessException {
    shuffles();
    locals();
    loops();
    handlers();
    narrowing();
    constants();
    return assembly.define();
  }

  /** Each shuffle is applied to a stack of ints, which is then folded into a number in order. */
  private void shuffles() {
    Map.of(
            Opcode.POP,
            -1,
            Opcode.POP2,
            -2,
            Opcode.DUP,
            1,
            Opcode.DUP_X1,
            1,
            Opcode.DUP_X2,
            1,
            Opcode.DUP2,
            2,
            Opcode.DUP2_X1,
            2,
            Opcode.DUP2_X2,
            2,
            Opcode.SWAP,
            0)
        .forEach(
            (opcode, growth) ->
                assembly.add(
                    opcode.name().toLowerCase(Locale.ROOT),
                    "(I)I",
                    code -> {
                      for (int i = 0; i < SHUFFLED; i++) {
                        code.iload(0).loadConstant(i).iadd();
                      }
                      code.with(StackInstruction.of(opcode));
                      for (int i = 1; i < SHUFFLED + growth; i++) {
                        code.bipush(31).imul().iadd();
                      }
                      code.ireturn();
                    }));
    assembly.add(
        "shufflesOfLongs",
        "(JI)J",
        code ->
            code.iload(2)
                .lload(0)
                .dup2_x1()
                .pop2()
                .dup_x2()
                .i2l()
                .lsub()
                .lload(0)
                .lconst_1()
                .ladd()
                .dup2_x2()
                .lmul()
                .lxor()
                .dup2()
                .ladd()
                .dup2_x1()
                .pop2()
                .lshl()
                .lreturn());
  }

  private void locals() {
    assembly.add(
        "wideLocals",
        "(JI)J",
        code ->
            code.lload(0)
                .lstore(300)
                .iload(2)
                .istore(1000)
                .iinc(1000, -30000)
                .lload(0)
                .l2d()
                .dstore(255)
                .aconst_null()
                .astore(700)
                .lload(300)
                .iconst_1()
                .iload(2)
                .idiv()
                .i2l()
                .ladd()
                .iload(1000)
                .i2l()
                .lmul()
                .dload(255)
                .d2l()
                .lxor()
                .aload(700)
                .pop()
                .lreturn());
    assembly.add(
        "localsOverlap",
        "(JI)J",
        code -> {
          Label join = code.newLabel();
          code.lload(0)
              .iload(2)
              .ifle(join)
              .iload(2)
              .istore(1)
              .fconst_1()
              .fstore(0)
              .labelBinding(join)
              .iload(2)
              .i2l()
              .lstore(1)
              .lload(1)
              .ldiv()
              .lreturn();
        });
  }

  private void loops() {
    assembly.add(
        "irreducibleLoop",
        "(II)I",
        code -> {
          Label first = code.newLabel();
          Label second = code.newLabel();
          code.iload(1)
              .bipush(7)
              .iand()
              .istore(1)
              .iload(0)
              .iconst_1()
              .iand()
              .ifeq(second)
              .labelBinding(first)
              .iload(0)
              .iconst_3()
              .imul()
              .istore(0)
              .labelBinding(second)
              .iinc(0, 5)
              .iinc(1, -1)
              .iload(1)
              .ifgt(first)
              .iload(0)
              .ireturn();
        });
    assembly.add(
        "resumesInsideNestedLoops",
        "(II)I",
        code -> {
          Label outer = code.newLabel();
          Label inner = code.newLabel();
          Label middle = code.newLabel();
          Label latch = code.newLabel();
          code.iconst_2()
              .istore(2)
              .iconst_3()
              .istore(3)
              .iload(1)
              .iconst_3()
              .iand()
              .tableswitch(
                  0,
                  2,
                  latch,
                  List.of(
                      SwitchCase.of(0, outer), SwitchCase.of(1, inner), SwitchCase.of(2, middle)))
              .labelBinding(outer)
              .iconst_2()
              .istore(3)
              .labelBinding(inner)
              .iload(0)
              .iconst_5()
              .imul()
              .istore(0)
              .labelBinding(middle)
              .iload(0)
              .iload(3)
              .iadd()
              .istore(0)
              .iinc(3, -1)
              .iload(3)
              .ifgt(inner)
              .labelBinding(latch)
              .iinc(2, -1)
              .iload(2)
              .ifgt(outer)
              .iload(0)
              .ireturn();
        });
    assembly.add(
        "irreducibleLoopFoldsAway",
        "(I)I",
        code -> {
          Label first = code.newLabel();
          Label second = code.newLabel();
          Label end = code.newLabel();
          code.iload(0)
              .iload(0)
              .isub()
              .ifeq(end)
              .iload(0)
              .ifgt(second)
              .labelBinding(first)
              .iinc(0, 1)
              .labelBinding(second)
              .iinc(0, 2)
              .goto_(first)
              .labelBinding(end)
              .iload(0)
              .ireturn();
        });
    assembly.add(
        "stackAcrossALoop",
        "(JI)J",
        code -> {
          Label header = code.newLabel();
          code.iload(2)
              .bipush(7)
              .iand()
              .istore(2)
              .ldc("below")
              .lload(0)
              .lconst_1()
              .labelBinding(header)
              .lload(0)
              .ladd()
              .iconst_3()
              .lshl()
              .iinc(2, -1)
              .iload(2)
              .ifgt(header)
              .lxor()
              .lstore(0)
              .invokevirtual(CD_String, "length", MethodTypeDesc.of(CD_int))
              .i2l()
              .lload(0)
              .ladd()
              .lreturn();
        });
    assembly.add(
        "loopAtTheEntry",
        "(I)I",
        code -> {
          Label entry = code.newBoundLabel();
          code.iload(0)
              .iconst_3()
              .iushr()
              .dup()
              .istore(0)
              .bipush(9)
              .if_icmpgt(entry)
              .iload(0)
              .ireturn();
        });
    assembly.add(
        "branchesToOnePlace",
        "(I)I",
        code -> {
          Label next = code.newLabel();
          Label last = code.newLabel();
          Label end = code.newLabel();
          code.iload(0)
              .ifeq(next)
              .labelBinding(next)
              .nop()
              .iload(0)
              .lookupswitch(last, List.of())
              .labelBinding(last)
              .goto_w(end)
              .labelBinding(end)
              .iload(0)
              .ireturn();
        });
    assembly.add(
        "uninitializedObjectAcrossABranch",
        "(I)Ljava/lang/Object;",
        code -> {
          Label join = code.newLabel();
          code.new_(CD_String)
              .astore(1)
              .aload(1)
              .ldc("one")
              .iload(0)
              .ifgt(join)
              .pop()
              .ldc("other")
              .labelBinding(join)
              .invokespecial(
                  CD_String, "<init>", MethodTypeDesc.of(ConstantDescs.CD_void, CD_String))
              .aload(1)
              .areturn();
        });
  }

  private void handlers() {
    assembly.add(
        "handlerIsALoopHeader",
        "(I)I",
        code -> {
          Label handler = code.newLabel();
          Label end = code.newLabel();
          code.iload(0)
              .iconst_3()
              .iand()
              .istore(1)
              .aconst_null()
              .labelBinding(handler)
              .pop()
              .iinc(0, 7)
              .iinc(1, -1)
              .iload(1)
              .iflt(end)
              .iload(0)
              .iload(1)
              .iconst_1()
              .iand()
              .idiv()
              .istore(0)
              .aconst_null()
              .athrow()
              .labelBinding(end)
              .iload(0)
              .ireturn()
              .exceptionCatchAll(handler, end, handler);
        });
    assembly.add(
        "handlerDropsTheStack",
        "(JI)J",
        code -> {
          Label start = code.newBoundLabel();
          Label handler = code.newLabel();
          code.lload(0)
              .lload(0)
              .iload(2)
              .i2l()
              .ldiv()
              .ladd()
              .lreturn()
              .labelBinding(handler)
              .pop()
              .lload(0)
              .lneg()
              .lreturn()
              .exceptionCatch(
                  start, handler, handler, ClassDesc.of("java.lang.ArithmeticException"));
        });
    assembly.add(
        "missingClass",
        "(I)Ljava/lang/Object;",
        code -> {
          Label present = code.newLabel();
          ClassDesc missing = ClassDesc.of("cases.Missing");
          code.aconst_null()
              .checkcast(missing)
              .instanceOf(missing)
              .iload(0)
              .iadd()
              .ifne(present)
              .aconst_null()
              .areturn()
              .labelBinding(present)
              .ldc("present")
              .areturn();
        });
  }

  /** The JVM narrows an int that is returned or stored as a smaller type. */
  private void narrowing() {
    for (String type : List.of("Z", "B", "C", "S")) {
      ClassDesc small = ClassDesc.ofDescriptor(type);
      assembly.method(
          "as" + type, "(I)" + type, ClassFile.ACC_STATIC, code -> code.iload(0).ireturn());
      assembly.add(
          "returns" + type,
          "(I)I",
          code ->
              code.iload(0)
                  .invokestatic(assembly.self(), "as" + type, MethodTypeDesc.of(small, CD_int))
                  .ireturn());
      assembly.field(type, small, ClassFile.ACC_STATIC);
      assembly.add(
          "stores" + type,
          "(I)I",
          code ->
              code.iload(0)
                  .putstatic(assembly.self(), type, small)
                  .getstatic(assembly.self(), type, small)
                  .ireturn());
    }
    for (ClassDesc element : List.of(CD_boolean, CD_byte)) {
      assembly.add(
          element.displayName() + "ArrayStore",
          "(" + element.arrayType().descriptorString() + "I)I",
          code ->
              code.aload(0).iconst_0().iload(1).bastore().aload(0).iconst_0().baload().ireturn());
    }
  }

  private void constants() {
    ClassDesc math = ClassDesc.of("java.lang.Math");
    MethodTypeDesc binary = MethodTypeDesc.of(CD_long, CD_long, CD_long);
    MethodHandleDesc floorDiv =
        MethodHandleDesc.ofMethod(DirectMethodHandleDesc.Kind.STATIC, math, "floorDiv", binary);
    assembly.add(
        "dynamicConstant",
        "(J)J",
        code ->
            code.ldc(
                    DynamicConstantDesc.ofNamed(
                        ConstantDescs.BSM_INVOKE, "quotient", CD_long, floorDiv, -7L, 2L))
                .lload(0)
                .ladd()
                .lreturn());
    assembly.add(
        "dynamicByte",
        "(I)I",
        code ->
            code.ldc(
                    DynamicConstantDesc.ofNamed(
                        ConstantDescs.BSM_EXPLICIT_CAST, "narrow", CD_byte, 200))
                .iload(0)
                .iadd()
                .ireturn());
    assembly.add(
        "dynamicReferences",
        "(I)Ljava/lang/Object;",
        code ->
            code.iload(0)
                .ifThenElse(
                    Opcode.IFGT,
                    then -> then.ldc(ConstantDescs.NULL).checkcast(CD_Object),
                    otherwise ->
                        otherwise.ldc(
                            DynamicConstantDesc.ofNamed(
                                ConstantDescs.BSM_PRIMITIVE_CLASS, "J", ConstantDescs.CD_Class)))
                .areturn());
    assembly.add(
        "handleConstant",
        "(JJ)J",
        code ->
            code.ldc(floorDiv)
                .lload(0)
                .lload(2)
                .invokevirtual(ConstantDescs.CD_MethodHandle, "invokeExact", binary)
                .lreturn());
    assembly.add(
        "typeConstant",
        "()Ljava/lang/Object;",
        code ->
            code.ldc(binary)
                .invokevirtual(CD_Object, "toString", MethodTypeDesc.of(CD_String))
                .areturn());
  }
}
