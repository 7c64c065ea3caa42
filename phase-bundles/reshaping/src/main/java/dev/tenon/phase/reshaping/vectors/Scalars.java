package dev.tenon.phase.reshaping.vectors;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One lane of an op on vectors, as scalar ops. A byte or short arrives sign-extended, and only the
 * low bits of a result count.
 */
final class Scalars {
  private Scalars() {}

  /** Whether {@link #apply} takes the op. Any other has an expansion that always applies. */
  static boolean has(Op op, @Nullable Object attribute) {
    if (attribute instanceof Lanewise how) {
      return onIntegers(how) != null || onFloats(how) != null;
    }
    return op != Op.CONVERT_LANES
        || attribute == LaneConversion.CAST
        || attribute == LaneConversion.ZERO_EXTEND;
  }

  /**
   * Builds one lane.
   *
   * @param from the kind of the first operand, as a whole
   */
  static Value apply(
      Builder builder, Op op, @Nullable Object attribute, Kind from, Kind result, Value[] lanes) {
    if (attribute instanceof Lanewise how) {
      return result.hasFloatLanes()
          ? builder.op(Objects.requireNonNull(onFloats(how)), lanes)
          : integers(builder, how, result, lanes);
    } else if (attribute instanceof Condition condition) {
      // Sign extension keeps the unsigned order too.
      Value set = builder.op(Op.FROM_BOOL, builder.compare(condition, lanes[0], lanes[1]));
      return builder.op(Op.NEG, resize(builder, set, result.scalar(), Op.ZEXT));
    } else if (attribute == LaneConversion.ZERO_EXTEND) {
      return resize(builder, unsigned(builder, lanes[0], from), result.scalar(), Op.ZEXT);
    } else if (op == Op.CONVERT_LANES) {
      return cast(builder, lanes[0], result.scalar());
    }
    Value condition = op == Op.BLEND ? builder.compare(Condition.NE, lanes[0], 0) : lanes[0];
    return builder.op(Op.SELECT, condition, lanes[1], lanes[2]);
  }

  private static @Nullable Op onIntegers(Lanewise op) {
    return switch (op) {
      case NEG -> Op.NEG;
      case ABS -> Op.ABS;
      case ADD -> Op.ADD;
      case SUB -> Op.SUB;
      case MUL -> Op.MUL;
      case DIV -> Op.DIV;
      case MIN -> Op.MIN;
      case MAX -> Op.MAX;
      case AND -> Op.AND;
      case OR -> Op.OR;
      case XOR -> Op.XOR;
      case SHL -> Op.SHL;
      case SHR -> Op.SHR;
      case USHR -> Op.USHR;
      case BIT_COUNT -> Op.BIT_COUNT;
      case LEADING_ZEROS -> Op.LEADING_ZEROS;
      case REVERSE_BYTES -> Op.REVERSE_BYTES;
      default -> null;
    };
  }

  private static @Nullable Op onFloats(Lanewise op) {
    return switch (op) {
      case NEG -> Op.FNEG;
      case ABS -> Op.FABS;
      case ADD -> Op.FADD;
      case SUB -> Op.FSUB;
      case MUL -> Op.FMUL;
      case DIV -> Op.FDIV;
      case MIN -> Op.FMIN;
      case MAX -> Op.FMAX;
      case FMA -> Op.FMA;
      case SQRT -> Op.SQRT;
      case FLOOR -> Op.FLOOR;
      case CEIL -> Op.CEIL;
      case RINT -> Op.RINT;
      default -> null;
    };
  }

  private static Value integers(Builder builder, Lanewise how, Kind vector, Value[] lanes) {
    Op op = Objects.requireNonNull(onIntegers(how));
    Value x = lanes[0];
    int unused = x.kind().bits() - vector.laneBits();
    return switch (op) {
      case SHL, SHR, USHR -> {
        Value count = resize(builder, lanes[1], Kind.I32, Op.SEXT);
        yield builder.op(
            op,
            op == Op.USHR ? unsigned(builder, x, vector) : x,
            unused == 0 ? count : builder.op(Op.AND, count, vector.laneBits() - 1));
      }
      case BIT_COUNT, LEADING_ZEROS -> {
        Value count = builder.op(op, unsigned(builder, x, vector));
        count = builder.op(Op.SUB, count, op == Op.BIT_COUNT ? 0 : unused);
        yield resize(builder, count, x.kind(), Op.ZEXT);
      }
      case REVERSE_BYTES -> builder.op(Op.SHR, builder.op(op, x), unused);
      default -> builder.op(op, lanes);
    };
  }

  private static Value cast(Builder builder, Value lane, Kind to) {
    if (lane.kind().isFloat()) {
      return builder.convert(to.isFloat() ? Op.FCONVERT : Op.TO_INT, to, lane);
    }
    return to.isFloat()
        ? builder.convert(Op.TO_FLOAT, to, lane)
        : resize(builder, lane, to, Op.SEXT);
  }

  /** A lane of this vector, with zeros above it. */
  static Value unsigned(Builder builder, Value lane, Kind vector) {
    int width = vector.laneBits();
    return width < Integer.SIZE ? builder.op(Op.AND, lane, (1L << width) - 1) : lane;
  }

  /** An integer as one of this kind, by this extension if it needs one. */
  static Value resize(Builder builder, Value integer, Kind kind, Op extension) {
    return integer.kind() == kind
        ? integer
        : builder.op(kind == Kind.I64 ? extension : Op.TRUNC, integer);
  }
}
