package dev.tenon.ir.fold;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What each arithmetic op means, in Java's own terms. Truth values are the ints zero and one. */
final class JavaOperators {
  private JavaOperators() {}

  static Number apply(Op op, Kind result, @Nullable Object attribute, Number... operands) {
    Number first = operands[0];
    Number last = operands[operands.length - 1];
    return switch (op) {
      case SELECT -> first.intValue() == 1 ? operands[1] : last;
      case REFINE, FROM_BOOL -> first;
      case CMP -> holds((Condition) Objects.requireNonNull(attribute), first, last) ? 1 : 0;
      case SEXT, TRUNC, TO_FLOAT, TO_INT, FCONVERT -> cast(result, first);
      case FMA -> fma(first, operands[1], last);
      default -> {
        if (first instanceof Integer left) {
          yield ints(op, left, last.intValue());
        } else if (first instanceof Long left) {
          yield longs(op, left, last.longValue());
        } else if (first instanceof Float left) {
          yield floats(op, left, last.floatValue());
        }
        yield doubles(op, first.doubleValue(), last.doubleValue());
      }
    };
  }

  static Number cast(Kind kind, Number value) {
    return switch (kind) {
      case I64 -> value.longValue();
      case F32 -> value.floatValue();
      case F64 -> value.doubleValue();
      default -> value.intValue();
    };
  }

  private static Number fma(Number first, Number second, Number addend) {
    if (first instanceof Float single) {
      return Math.fma(single, second.floatValue(), addend.floatValue());
    }
    return Math.fma(first.doubleValue(), second.doubleValue(), addend.doubleValue());
  }

  private static Number ints(Op op, int left, int right) {
    return switch (op) {
      case ADD -> left + right;
      case SUB -> left - right;
      case MUL -> left * right;
      case MUL_HIGH -> (int) (((long) left * right) >> 32);
      case UMUL_HIGH ->
          (int) ((Integer.toUnsignedLong(left) * Integer.toUnsignedLong(right)) >> 32);
      case DIV -> left / right;
      case REM -> left % right;
      case UDIV -> Integer.divideUnsigned(left, right);
      case UREM -> Integer.remainderUnsigned(left, right);
      case NEG -> -left;
      case ABS -> Math.abs(left);
      case MIN -> Math.min(left, right);
      case MAX -> Math.max(left, right);
      case AND -> left & right;
      case OR -> left | right;
      case XOR -> left ^ right;
      case SHL -> left << right;
      case SHR -> left >> right;
      case USHR -> left >>> right;
      case ROTATE_LEFT -> Integer.rotateLeft(left, right);
      case BIT_COUNT -> Integer.bitCount(left);
      case LEADING_ZEROS -> Integer.numberOfLeadingZeros(left);
      case TRAILING_ZEROS -> Integer.numberOfTrailingZeros(left);
      case REVERSE_BYTES -> Integer.reverseBytes(left);
      case SEXT8 -> (int) (byte) left;
      case SEXT16 -> (int) (short) left;
      case ZEXT -> Integer.toUnsignedLong(left);
      default -> throw new AssertionError(op);
    };
  }

  private static Number longs(Op op, long left, long right) {
    return switch (op) {
      case ADD -> left + right;
      case SUB -> left - right;
      case MUL -> left * right;
      case MUL_HIGH -> Math.multiplyHigh(left, right);
      case UMUL_HIGH -> Math.unsignedMultiplyHigh(left, right);
      case DIV -> left / right;
      case REM -> left % right;
      case UDIV -> Long.divideUnsigned(left, right);
      case UREM -> Long.remainderUnsigned(left, right);
      case NEG -> -left;
      case ABS -> Math.abs(left);
      case MIN -> Math.min(left, right);
      case MAX -> Math.max(left, right);
      case AND -> left & right;
      case OR -> left | right;
      case XOR -> left ^ right;
      case SHL -> left << right;
      case SHR -> left >> right;
      case USHR -> left >>> right;
      case ROTATE_LEFT -> Long.rotateLeft(left, (int) right);
      case BIT_COUNT -> Long.bitCount(left);
      case LEADING_ZEROS -> Long.numberOfLeadingZeros(left);
      case TRAILING_ZEROS -> Long.numberOfTrailingZeros(left);
      case REVERSE_BYTES -> Long.reverseBytes(left);
      default -> throw new AssertionError(op);
    };
  }

  private static float floats(Op op, float left, float right) {
    return switch (op) {
      case FADD -> left + right;
      case FSUB -> left - right;
      case FMUL -> left * right;
      case FDIV -> left / right;
      case FREM -> left % right;
      default -> (float) doubles(op, left, right);
    };
  }

  private static double doubles(Op op, double left, double right) {
    return switch (op) {
      case FADD -> left + right;
      case FSUB -> left - right;
      case FMUL -> left * right;
      case FDIV -> left / right;
      case FREM -> left % right;
      case FNEG -> -left;
      case FABS -> Math.abs(left);
      case FMIN -> Math.min(left, right);
      case FMAX -> Math.max(left, right);
      case SQRT -> Math.sqrt(left);
      case FLOOR -> Math.floor(left);
      case CEIL -> Math.ceil(left);
      case RINT -> Math.rint(left);
      default -> throw new AssertionError(op);
    };
  }

  private static boolean holds(Condition condition, Number first, Number second) {
    if (first instanceof Float || first instanceof Double) {
      return holds(condition, first.doubleValue(), second.doubleValue());
    }
    long left = first.longValue();
    long right = second.longValue();
    int unsigned =
        first instanceof Long
            ? Long.compareUnsigned(left, right)
            : Integer.compareUnsigned((int) left, (int) right);
    return switch (condition) {
      case EQ -> left == right;
      case NE -> left != right;
      case LT -> left < right;
      case LE -> left <= right;
      case GT -> left > right;
      case GE -> left >= right;
      case ULT -> unsigned < 0;
      case ULE -> unsigned <= 0;
      case UGT -> unsigned > 0;
      case UGE -> unsigned >= 0;
    };
  }

  private static boolean holds(Condition condition, double left, double right) {
    boolean unordered = Double.isNaN(left) || Double.isNaN(right);
    return switch (condition) {
      case EQ -> left == right;
      case NE -> left != right;
      case LT -> left < right;
      case LE -> left <= right;
      case GT -> left > right;
      case GE -> left >= right;
      case ULT -> unordered || left < right;
      case ULE -> unordered || left <= right;
      case UGT -> unordered || left > right;
      case UGE -> unordered || left >= right;
    };
  }
}
