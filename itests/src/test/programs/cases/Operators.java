package cases;

import harness.Generator;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.ConvertInstruction;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Every arithmetic, conversion and branch bytecode, on variables and beside constants. */
public final class Operators implements Generator {
  private static final List<Integer> INTS =
      List.of(
          0,
          1,
          -1,
          2,
          -2,
          3,
          -3,
          4,
          5,
          6,
          7,
          -7,
          8,
          9,
          10,
          -16,
          31,
          32,
          33,
          63,
          64,
          127,
          128,
          -128,
          255,
          641,
          1000,
          0xffff,
          0x10000,
          1 << 30,
          -(1 << 30),
          1_000_000_007,
          Integer.MAX_VALUE,
          Integer.MIN_VALUE + 1,
          Integer.MIN_VALUE);
  private static final List<Long> LONGS =
      List.of(
          0L,
          1L,
          -1L,
          2L,
          -2L,
          3L,
          -3L,
          5L,
          7L,
          -7L,
          9L,
          10L,
          15L,
          64L,
          255L,
          0xffffL,
          1_000_000_007L,
          0x7fffffffL,
          0x80000000L,
          -0x80000000L,
          0xffffffffL,
          1L << 32,
          -(1L << 32),
          0x9e3779b97f4a7c15L,
          1L << 62,
          Long.MAX_VALUE,
          Long.MIN_VALUE + 1,
          Long.MIN_VALUE);
  private static final List<Double> DOUBLES =
      List.of(
          0d,
          -0d,
          1d,
          -1d,
          2d,
          0.5,
          3d,
          0.1,
          0x1p127,
          0x1p-149,
          0x1p1023,
          Double.MIN_VALUE,
          Double.POSITIVE_INFINITY,
          Double.NEGATIVE_INFINITY,
          Double.NaN);
  private static final List<Opcode> TESTS =
      List.of(Opcode.IFEQ, Opcode.IFNE, Opcode.IFLT, Opcode.IFGE, Opcode.IFGT, Opcode.IFLE);
  private static final List<Opcode> INT_TESTS =
      List.of(
          Opcode.IF_ICMPEQ,
          Opcode.IF_ICMPNE,
          Opcode.IF_ICMPLT,
          Opcode.IF_ICMPGE,
          Opcode.IF_ICMPGT,
          Opcode.IF_ICMPLE);

  private final Assembly assembly = new Assembly("OperatorCases", ClassFile.JAVA_25_VERSION);

  @Override
  public Class<?> generate() throws IllegalAccessException {
    for (Opcode opcode : Opcode.values()) {
      if (opcode.kind() == Opcode.Kind.CONVERT) {
        ConvertInstruction convert = ConvertInstruction.of(opcode);
        unary(
            opcode, convert.fromType(), convert.toType().asLoadable(), code -> code.with(convert));
      } else if (opcode.kind() == Opcode.Kind.OPERATOR && opcode != Opcode.ARRAYLENGTH) {
        operator(OperatorInstruction.of(opcode));
      }
    }
    binary(
        "if_icmp",
        TypeKind.INT,
        TypeKind.INT,
        TypeKind.INT,
        (code, operands) -> branches(code, INT_TESTS, operands));
    unary(
        Opcode.IFEQ,
        TypeKind.INT,
        TypeKind.INT,
        code -> branches(code.pop(), TESTS, () -> code.iload(0)));
    return assembly.define();
  }

  private void operator(OperatorInstruction operator) {
    String name = nameOf(operator.opcode());
    TypeKind kind = operator.typeKind();
    if (name.endsWith("neg")) {
      unary(operator.opcode(), kind, kind, code -> code.with(operator));
      return;
    }
    boolean compares = name.contains("cmp");
    BiConsumer<CodeBuilder, Runnable> apply =
        (code, operands) -> {
          operands.run();
          code.with(operator);
        };
    binary(
        name,
        kind,
        name.contains("sh") ? TypeKind.INT : kind,
        compares ? TypeKind.INT : kind,
        apply);
    if (compares) {
      binary(
          name + "Branches",
          kind,
          kind,
          TypeKind.INT,
          (code, operands) -> branches(code, TESTS, () -> apply.accept(code, operands)));
    }
  }

  private void unary(Opcode opcode, TypeKind from, TypeKind to, Consumer<CodeBuilder> operation) {
    assembly.add(
        nameOf(opcode),
        descriptor(to.upperBound(), from),
        code -> {
          operation.accept(code.loadLocal(from, 0));
          code.return_(to);
        });
  }

  /** One case has two variables. Another returns an array, with each constant on either side. */
  private void binary(
      String name,
      TypeKind left,
      TypeKind right,
      TypeKind result,
      BiConsumer<CodeBuilder, Runnable> operation) {
    assembly.add(
        name,
        descriptor(result.upperBound(), left, right),
        code -> {
          operation.accept(code, () -> code.loadLocal(left, 0).loadLocal(right, left.slotSize()));
          code.return_(result);
        });
    boolean traps = name.matches("[il](div|rem)");
    List<? extends ConstantDesc> divisors =
        constants(right).subList(traps ? 1 : 0, constants(right).size());
    table(
        name + "ByConstants",
        left,
        result,
        divisors,
        (code, constant) ->
            operation.accept(code, () -> code.loadLocal(left, 0).loadConstant(constant)));
    table(
        name + "OfConstants",
        right,
        result,
        constants(left),
        (code, constant) ->
            operation.accept(code, () -> code.loadConstant(constant).loadLocal(right, 0)));
    if (traps) {
      table(
          name + "ByZero",
          left,
          result,
          constants(right).subList(0, 1),
          (code, zero) -> operation.accept(code, () -> code.loadLocal(left, 0).loadConstant(zero)));
    }
  }

  private void table(
      String name,
      TypeKind variable,
      TypeKind result,
      List<? extends ConstantDesc> constants,
      BiConsumer<CodeBuilder, ConstantDesc> element) {
    assembly.add(
        name,
        descriptor(result.upperBound().arrayType(), variable),
        code -> {
          code.loadConstant(constants.size()).newarray(result);
          for (int i = 0; i < constants.size(); i++) {
            element.accept(code.dup().loadConstant(i), constants.get(i));
            code.arrayStore(result);
          }
          code.areturn();
        });
  }

  /** Leaves a bit for each test that falls through. */
  private static void branches(CodeBuilder code, List<Opcode> tests, Runnable operands) {
    code.iconst_0();
    for (int i = 0; i < tests.size(); i++) {
      Label taken = code.newLabel();
      operands.run();
      code.branch(tests.get(i), taken).loadConstant(1 << i).ior().labelBinding(taken);
    }
  }

  private static List<? extends ConstantDesc> constants(TypeKind kind) {
    return switch (kind) {
      case INT -> INTS;
      case LONG -> LONGS;
      case FLOAT -> DOUBLES.stream().map(Double::floatValue).toList();
      default -> DOUBLES;
    };
  }

  private static String descriptor(ClassDesc result, TypeKind... parameters) {
    return MethodTypeDesc.of(result, Stream.of(parameters).map(TypeKind::upperBound).toList())
        .descriptorString();
  }

  private static String nameOf(Opcode opcode) {
    return opcode.name().toLowerCase(Locale.ROOT);
  }
}
