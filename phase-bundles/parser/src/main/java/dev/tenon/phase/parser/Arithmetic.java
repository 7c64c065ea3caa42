package dev.tenon.phase.parser;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import java.lang.classfile.Opcode;

/** Operators, comparisons and conversions. */
final class Arithmetic {
  private Arithmetic() {}

  static void operator(Parse parse, Opcode opcode) {
    switch (opcode) {
      case IADD, LADD -> binary(parse, Op.ADD);
      case ISUB, LSUB -> binary(parse, Op.SUB);
      case IMUL, LMUL -> binary(parse, Op.MUL);
      case IDIV -> divide(parse, Op.DIV, 1);
      case LDIV -> divide(parse, Op.DIV, 2);
      case IREM -> divide(parse, Op.REM, 1);
      case LREM -> divide(parse, Op.REM, 2);
      case ISHL, LSHL -> binary(parse, Op.SHL);
      case ISHR, LSHR -> binary(parse, Op.SHR);
      case IUSHR, LUSHR -> binary(parse, Op.USHR);
      case IAND, LAND -> binary(parse, Op.AND);
      case IOR, LOR -> binary(parse, Op.OR);
      case IXOR, LXOR -> binary(parse, Op.XOR);
      case FADD, DADD -> binary(parse, Op.FADD);
      case FSUB, DSUB -> binary(parse, Op.FSUB);
      case FMUL, DMUL -> binary(parse, Op.FMUL);
      case FDIV, DDIV -> binary(parse, Op.FDIV);
      case FREM, DREM -> binary(parse, Op.FREM);
      case INEG, LNEG -> parse.frame.push(parse.builder.op(Op.NEG, parse.frame.pop()));
      case FNEG, DNEG -> parse.frame.push(parse.builder.op(Op.FNEG, parse.frame.pop()));
      case LCMP -> compare(parse, 2, 0);
      case FCMPL -> compare(parse, 1, -1);
      case FCMPG -> compare(parse, 1, 1);
      case DCMPL -> compare(parse, 2, -1);
      case DCMPG -> compare(parse, 2, 1);
      case ARRAYLENGTH -> Elements.length(parse);
      default -> throw new IllegalArgumentException(opcode + " is no operator");
    }
  }

  static void convert(Parse parse, Opcode opcode) {
    Builder builder = parse.builder;
    Value value = parse.frame.pop();
    parse.frame.push(
        switch (opcode) {
          case I2L -> builder.op(Op.SEXT, value);
          case L2I -> builder.op(Op.TRUNC, value);
          case I2F, L2F -> builder.convert(Op.TO_FLOAT, Kind.F32, value);
          case I2D, L2D -> builder.convert(Op.TO_FLOAT, Kind.F64, value);
          case F2I, D2I -> builder.convert(Op.TO_INT, Kind.I32, value);
          case F2L, D2L -> builder.convert(Op.TO_INT, Kind.I64, value);
          case F2D -> builder.convert(Op.FCONVERT, Kind.F64, value);
          case D2F -> builder.convert(Op.FCONVERT, Kind.F32, value);
          case I2B -> narrow(builder, value, Storage.BYTE);
          case I2C -> narrow(builder, value, Storage.CHAR);
          case I2S -> narrow(builder, value, Storage.SHORT);
          default -> throw new IllegalArgumentException(opcode + " is no conversion");
        });
  }

  /** The values that {@link #narrow} can give. */
  static Type narrowed(Storage storage) {
    return storage == Storage.BOOLEAN ? Type.range(Kind.I32, 0, 1) : Type.of(storage);
  }

  /** Cuts an int down to a boolean, byte, char or short. Other storage takes values as they are. */
  static Value narrow(Builder builder, Value value, Storage storage) {
    if (value.kind() != Kind.I32 || value.type().isWithin(narrowed(storage))) {
      return value;
    }
    return switch (storage) {
      case BOOLEAN -> builder.op(Op.AND, value, 1);
      case BYTE -> builder.op(Op.SEXT8, value);
      case CHAR -> builder.op(Op.AND, value, Character.MAX_VALUE);
      case SHORT -> builder.op(Op.SEXT16, value);
      default -> value;
    };
  }

  private static void binary(Parse parse, Op op) {
    Value right = parse.frame.pop();
    Value left = parse.frame.pop();
    parse.frame.push(parse.builder.op(op, left, right));
  }

  private static void divide(Parse parse, Op op, int width) {
    Value nonZero = parse.builder.compare(Condition.NE, parse.frame.peek(width), 0);
    if (Checks.require(parse, nonZero, Trap.Reason.ZERO_CHECK)) {
      binary(parse, op);
    }
  }

  /**
   * A three-way comparison, which is one test if a branch takes its result.
   *
   * @param unordered the result when an operand is NaN; zero for integers
   */
  private static void compare(Parse parse, int width, int unordered) {
    Builder builder = parse.builder;
    Value left = parse.frame.peek(2 * width);
    Value right = parse.frame.peek(width);
    Condition tested = Branches.followingTest(parse);
    if (tested != null) {
      Branches.fork(parse, builder.compare(withNaN(tested, unordered), left, right), 2 * width);
      return;
    }
    int otherwise = unordered < 0 ? -1 : 1;
    Value ordered = builder.compare(unordered < 0 ? Condition.GT : Condition.LT, left, right);
    Value unequal = builder.op(Op.SELECT, ordered, builder.i32(-otherwise), builder.i32(otherwise));
    Value equal = builder.compare(Condition.EQ, left, right);
    parse.frame.drop(2 * width);
    parse.frame.push(builder.op(Op.SELECT, equal, builder.i32(0), unequal));
  }

  private static Condition withNaN(Condition tested, int unordered) {
    return switch (tested) {
      case LT -> unordered < 0 ? Condition.ULT : tested;
      case LE -> unordered < 0 ? Condition.ULE : tested;
      case GT -> unordered > 0 ? Condition.UGT : tested;
      case GE -> unordered > 0 ? Condition.UGE : tested;
      default -> tested;
    };
  }
}
