package dev.tenon.itests.fuzz.bytecode;

import static dev.tenon.itests.fuzz.bytecode.Type.ARRAY;
import static dev.tenon.itests.fuzz.bytecode.Type.CELL;
import static dev.tenon.itests.fuzz.bytecode.Type.DOUBLE;
import static dev.tenon.itests.fuzz.bytecode.Type.FLOAT;
import static dev.tenon.itests.fuzz.bytecode.Type.INT;
import static dev.tenon.itests.fuzz.bytecode.Type.LONG;
import static dev.tenon.itests.fuzz.bytecode.Type.OBJECT;

import dev.tenon.itests.fuzz.Choices;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;
import java.util.function.Consumer;

/**
 * Writes expressions. Each leaves one operand, which the caller uses up or enters in the frame.
 * Where no handler is near, they seldom throw on tame inputs, so that the rest of the code runs.
 */
final class Values {
  /** The descriptors of the types that are ints on the stack. */
  static final List<String> INT_LIKE = List.of("I", "Z", "B", "C", "S");

  private static final int DEPTH = 2;
  private static final int ARRAY_LENGTH = 24;
  private static final List<Long> CONSTANTS =
      List.of(
          0L,
          1L,
          -1L,
          2L,
          3L,
          7L,
          31L,
          32L,
          64L,
          128L,
          254L,
          256L,
          -129L,
          0x8000L,
          0x1_0001L,
          0x7fff_ffffL,
          0x8000_0000L,
          0xffff_ffffL,
          Long.MAX_VALUE,
          Long.MIN_VALUE);
  private static final List<Double> FRACTIONS =
      List.of(0.0, 1.0, -0.0, -1.5, 0.1, 3e9, 1e19, Double.NaN, Double.NEGATIVE_INFINITY);
  private static final List<String> ARITHMETIC = List.of("ADD", "SUB", "MUL", "DIV", "REM");
  private static final List<String> BITWISE = List.of("XOR", "AND", "OR", "SHL", "SHR", "USHR");
  private static final List<String> RELATIONS = List.of("EQ", "NE", "LT", "GE", "GT", "LE");

  private final Emitter out;
  private final CodeBuilder code;
  private final Choices choices;

  Values(Emitter out) {
    this.out = out;
    this.code = out.code;
    this.choices = out.choices;
  }

  Type anyType() {
    return Type.values()[choices.weighted(8, 5, 2, 3, 4, 1, 2, 1)];
  }

  void any(Type type) {
    expression(type, DEPTH);
  }

  /** A value that is got without any chance of an exception. */
  void leaf(Type type) {
    List<Integer> slots = out.frame.slotsOf(type);
    switch (choices.weighted(3, 2, slots.isEmpty() ? 0 : 8)) {
      case 0 -> input(type);
      case 1 -> constant(type);
      default -> {
        int slot = choices.pick(slots);
        if (slot % 4 == 1) {
          code.with(LoadInstruction.of(Emitter.opcode(type, "LOAD_W"), slot));
        } else {
          code.loadLocal(type.kind(), slot);
        }
      }
    }
  }

  /** Replaces the number on top of the stack with the result of an operation on it. */
  void operate(Type type) {
    operate(type, 1);
  }

  /** Jumps or not, by some test that leaves the stack as it was. */
  void branch(Label label) {
    switch (choices.weighted(4, 7, 3, 2, 1, 1)) {
      case 0 -> code.iload(Emitter.LATE).branch(relation("IF", 2), label);
      case 1 -> {
        input(INT);
        code.loadConstant(1 << choices.below(4)).iand().branch(relation("IF", 2), label);
      }
      case 2 -> {
        expression(INT, 1);
        leaf(INT);
        code.branch(relation("IF_ICMP", 6), label);
      }
      case 3 -> {
        comparison(1);
        code.branch(relation("IF", 6), label);
      }
      case 4 -> {
        expression(choices.pick(List.of(CELL, OBJECT)), 1);
        code.branch(choices.chance(50) ? Opcode.IFNULL : Opcode.IFNONNULL, label);
      }
      default -> {
        leaf(CELL);
        leaf(OBJECT);
        code.branch(relation("IF_ACMP", 2), label);
      }
    }
  }

  /** An index into an array of the usual length. */
  void index() {
    switch (choices.weighted(18, 9, risk())) {
      case 0 -> {
        leaf(INT);
        code.loadConstant(choices.chance(50) ? 15 : 1).iand();
      }
      case 1 -> code.iload(Emitter.B);
      default -> leaf(INT);
    }
  }

  /** A cell that is seldom null. */
  void receiver() {
    Label present = code.newLabel();
    leaf(CELL);
    if (choices.weighted(30, risk()) == 0) {
      code.dup().ifnonnull(present).pop();
      input(CELL);
      code.labelBinding(present);
    }
  }

  /** Writes a new cell, with something done between its allocation and its constructor. */
  void newCell(Consumer<CodeBuilder> argument) {
    code.new_(CELL.descriptor).dup();
    argument.accept(code);
    construct();
  }

  void construct() {
    code.invokespecial(CELL.descriptor, "<init>", MethodTypeDesc.ofDescriptor("(I)V"));
  }

  /** The weight of a choice that is likely to throw. */
  private int risk() {
    return out.open.stream().anyMatch(range -> range.rank() % Flow.RANKS > 0) ? 12 : 1;
  }

  private Opcode relation(String family, int among) {
    return Opcode.valueOf(family + RELATIONS.get(choices.below(among)));
  }

  private void expression(Type type, int depth) {
    choices.span(
        type.name(),
        () -> {
          if (depth == 0 || !choices.chance(60)) {
            leaf(type);
          } else if (Type.NUMBERS.contains(type)) {
            number(type, depth - 1);
          } else {
            reference(type, depth - 1);
          }
          return type;
        });
  }

  private void number(Type type, int depth) {
    switch (choices.weighted(8, 2, 2, type == INT ? 7 : 0)) {
      case 0 -> {
        expression(type, depth);
        operate(type, depth);
      }
      case 1 -> {
        Type from = choices.pick(Type.NUMBERS);
        expression(from, depth);
        code.conversion(from.kind(), type.kind());
      }
      case 2 -> {
        String descriptor =
            type == INT ? choices.pick(INT_LIKE) : type.descriptor.descriptorString();
        receiver();
        code.getfield(CELL.descriptor, "field" + descriptor, ClassDesc.ofDescriptor(descriptor));
      }
      default -> integer(depth);
    }
  }

  private void integer(int depth) {
    String descriptor = choices.pick(INT_LIKE);
    ClassDesc narrow = ClassDesc.ofDescriptor(descriptor);
    switch (choices.below(7)) {
      case 0 -> code.getstatic(CELL.descriptor, "static" + descriptor, narrow);
      case 1 -> {
        code.getstatic(CELL.descriptor, "array" + descriptor, narrow.arrayType());
        index();
        code.arrayLoad(TypeKind.from(narrow));
      }
      case 2 -> {
        expression(INT, depth);
        code.conversion(TypeKind.INT, TypeKind.from(narrow));
      }
      case 3 -> comparison(depth);
      case 4 -> {
        expression(OBJECT, depth);
        code.instanceOf(choices.pick(List.of(CELL, ARRAY, Type.THROWABLE)).descriptor);
      }
      case 5 -> {
        expression(ARRAY, depth);
        index();
        code.iaload();
      }
      default -> {
        expression(INT, depth);
        out.call(Emitter.HOOKS, "opaque", "(I)I");
      }
    }
  }

  private void comparison(int depth) {
    Type type = choices.pick(List.of(LONG, FLOAT, DOUBLE));
    expression(type, depth);
    leaf(type);
    operator(type, type == LONG ? "CMP" : choices.pick(List.of("CMPL", "CMPG")));
  }

  private void operate(Type type, int depth) {
    boolean integral = type == INT || type == LONG;
    String family =
        switch (choices.weighted(6, integral ? 6 : 0, 1)) {
          case 0 -> choices.pick(ARITHMETIC);
          case 1 -> choices.pick(BITWISE);
          default -> "NEG";
        };
    if (!family.equals("NEG")) {
      expression(family.contains("SH") ? INT : type, depth);
    }
    if (integral && List.of("DIV", "REM").contains(family) && choices.weighted(20, risk()) == 0) {
      code.loadConstant(1).conversion(TypeKind.INT, type.kind());
      operator(type, "OR");
    }
    operator(type, family);
  }

  private void operator(Type type, String family) {
    code.with(OperatorInstruction.of(Emitter.opcode(type, family)));
  }

  private void reference(Type type, int depth) {
    switch (type) {
      case CELL -> cell(depth);
      case ARRAY -> {
        if (choices.weighted(12, risk()) == 0) {
          code.loadConstant(ARRAY_LENGTH);
        } else {
          code.iload(Emitter.A).loadConstant(40).irem().loadConstant(16).iadd();
        }
        code.newarray(TypeKind.INT);
      }
      case OBJECT -> {
        expression(choices.pick(List.of(CELL, ARRAY, Type.THROWABLE)), depth);
        if (choices.chance(30)) {
          out.call(Emitter.HOOKS, "opaque", "(Ljava/lang/Object;)Ljava/lang/Object;");
        }
      }
      default -> {
        ClassDesc exception = ClassDesc.of("java.lang.ArithmeticException");
        code.new_(exception).dup();
        code.invokespecial(exception, "<init>", MethodTypeDesc.ofDescriptor("()V"));
      }
    }
  }

  private void cell(int depth) {
    switch (choices.weighted(30, 9, 9, risk())) {
      case 0 -> newCell(_ -> expression(INT, depth));
      case 1 -> {
        receiver();
        code.getfield(CELL.descriptor, "next", CELL.descriptor);
      }
      case 2 -> {
        code.getstatic(CELL.descriptor, "cells", CELL.descriptor.arrayType());
        index();
        code.aaload();
      }
      default -> {
        expression(OBJECT, depth);
        code.checkcast(CELL.descriptor);
      }
    }
  }

  private void input(Type type) {
    switch (type) {
      case INT -> {
        int slot = choices.pick(List.of(Emitter.A, Emitter.B, Emitter.FUEL, Emitter.SUM));
        if (slot == Emitter.SUM) {
          code.lload(slot).l2i();
        } else {
          code.iload(slot);
        }
      }
      case LONG -> code.lload(choices.chance(40) ? Emitter.SUM : Emitter.C);
      case FLOAT -> code.dload(Emitter.D).d2f();
      case DOUBLE -> code.dload(Emitter.D);
      case CELL, OBJECT -> code.getstatic(CELL.descriptor, "ROOT", CELL.descriptor);
      case ARRAY -> code.getstatic(CELL.descriptor, "arrayI", ARRAY.descriptor);
      case THROWABLE -> code.getstatic(CELL.descriptor, "FAILURE", type.descriptor);
    }
  }

  private void constant(Type type) {
    switch (type) {
      case INT -> code.loadConstant(choices.pick(CONSTANTS).intValue());
      case LONG -> code.loadConstant(choices.pick(CONSTANTS).longValue());
      case FLOAT -> code.loadConstant(choices.pick(FRACTIONS).floatValue());
      case DOUBLE -> code.loadConstant(choices.pick(FRACTIONS).doubleValue());
      case ARRAY -> input(type);
      default -> code.aconst_null();
    }
  }
}
