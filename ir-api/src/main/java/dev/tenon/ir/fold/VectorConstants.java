package dev.tenon.ir.fold;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Works out the vectors that come from constants alone. It knows the ops of which masks and indexes
 * are made: those that move lanes, and the plain arithmetic of integers.
 */
public final class VectorConstants {
  private static final int PICKED_BYTES = 16;

  private final Op op;
  private final Kind result;
  private final @Nullable Object attribute;
  private final Value[] operands;

  private VectorConstants(Op op, Kind result, @Nullable Object attribute, Value[] operands) {
    this.op = op;
    this.result = result;
    this.attribute = attribute;
    this.operands = operands;
  }

  /** The vector that an op gives, or null if that is not known. */
  public static @Nullable Lanes evaluate(
      Op op, Kind result, @Nullable Object attribute, Value... operands) {
    if (!result.isVector() || !op.isVectorArithmetic() || operands.length == 0) {
      return null;
    }
    for (Value operand : operands) {
      if (!(operand instanceof Constant) && Lanes.known(operand) == null) {
        return null;
      }
    }
    if (op == Op.REINTERPRET) {
      return Objects.requireNonNull(Lanes.known(operands[0])).reinterpreted(result);
    }
    VectorConstants constants = new VectorConstants(op, result, attribute, operands);
    if (!constants.isKnown()) {
      return null;
    }
    long[] lanes = new long[result.lanes()];
    for (int i = 0; i < lanes.length; i++) {
      lanes[i] = constants.lane(i);
    }
    return Lanes.of(result, lanes);
  }

  private boolean isKnown() {
    boolean integers = operands[0].kind().hasIntegerLanes();
    if (attribute instanceof Lanewise how) {
      return switch (how) {
        case NEG, ADD, SUB, MUL, MIN, MAX, AND, OR, XOR, AND_NOT, SHL, SHR, USHR -> integers;
        default -> false;
      };
    }
    return switch (op) {
      case COMPARE_LANES -> integers;
      case CONVERT_LANES -> integers && attribute != LaneConversion.FROM_FLOAT16;
      case COMPRESS_LANES, EXPAND_LANES, SUM_LANES -> false;
      default -> true;
    };
  }

  private long lane(int i) {
    int count = result.lanes();
    return switch (op) {
      case BROADCAST -> at(0, i);
      case LANEWISE, SHIFT_LANES -> arithmetic(at(0, i), at(operands.length - 1, i));
      case COMPARE_LANES -> holds(at(0, i), at(1, i)) ? -1 : 0;
      case BLEND -> at(at(0, i) == 0 ? 2 : 1, i);
      case INSERT -> at(i == attribute(Integer.class) ? 1 : 0, i);
      case CONVERT_LANES -> converted(at(0, i));
      case PART -> at(0, attribute(Integer.class) * count + i);
      case CONCAT -> at(2 * i / count, i % (count / 2));
      case SLICE -> {
        int source = attribute(Integer.class) + i;
        yield at(source / count, source % count);
      }
      case PERMUTE -> at(0, (int) at(1, i) & (count - 1));
      case PICK_BYTES ->
          at(1, i) < 0 ? 0 : at(0, ((i & -PICKED_BYTES) + (int) at(1, i)) & (count - 1));
      case MASK_FROM_BITS -> -((at(0, i) >> i) & 1);
      default -> throw new IllegalStateException(op.mnemonic() + " cannot be worked out");
    };
  }

  /** An operand's lane; a scalar stands for all lanes. */
  private long at(int operand, int lane) {
    return operands[operand] instanceof Constant scalar
        ? scalar.bits()
        : Objects.requireNonNull(Lanes.known(operands[operand])).get(lane);
  }

  private <T> T attribute(Class<T> type) {
    return type.cast(Objects.requireNonNull(attribute));
  }

  private long unsigned(long lane) {
    return lane & (-1L >>> -operands[0].kind().laneBits());
  }

  private long arithmetic(long x, long y) {
    int distance = (int) y & (result.laneBits() - 1);
    return switch (attribute(Lanewise.class)) {
      case NEG -> -x;
      case ADD -> x + y;
      case SUB -> x - y;
      case MUL -> x * y;
      case MIN -> Math.min(x, y);
      case MAX -> Math.max(x, y);
      case AND -> x & y;
      case OR -> x | y;
      case XOR -> x ^ y;
      case AND_NOT -> x & ~y;
      case SHL -> x << distance;
      case SHR -> x >> distance;
      case USHR -> unsigned(x) >>> distance;
      default -> throw new IllegalStateException(attribute + " cannot be worked out");
    };
  }

  private boolean holds(long x, long y) {
    int unsigned = Long.compareUnsigned(x, y);
    return switch (attribute(Condition.class)) {
      case EQ -> x == y;
      case NE -> x != y;
      case LT -> x < y;
      case LE -> x <= y;
      case GT -> x > y;
      case GE -> x >= y;
      case ULT -> unsigned < 0;
      case ULE -> unsigned <= 0;
      case UGT -> unsigned > 0;
      case UGE -> unsigned >= 0;
    };
  }

  private long converted(long lane) {
    if (result.lane() == Storage.FLOAT) {
      return Float.floatToRawIntBits((float) lane);
    } else if (result.lane() == Storage.DOUBLE) {
      return Double.doubleToRawLongBits((double) lane);
    }
    return attribute == LaneConversion.ZERO_EXTEND ? unsigned(lane) : lane;
  }
}
