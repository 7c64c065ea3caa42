package dev.tenon.target.gcn.kernel;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Extension;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The target's own ops. In the IR each is an extension, such as {@code gcn.barrier}. */
@SuppressWarnings("ImmutableEnumChecker")
public enum GcnOp {
  GROUP_ID(Effect.NONE),
  LOCAL_ID(Effect.NONE),
  /** Takes the length, the size of an element, and a number that is the same for the same array. */
  SHARED(Effect.PINNED),
  BARRIER(Effect.WRITES),
  /** Takes the value and the lane. It depends on which lanes run it, and so must not move. */
  READ_LANE(Effect.WRITES),
  /** Takes an int. The bits are set for the running lanes in which that is not zero. */
  BALLOT(Effect.WRITES),
  /** An atomic takes the array, a checked index and the value, and gives the old value. */
  ATOMIC_ADD(Effect.WRITES),
  ATOMIC_MIN(Effect.WRITES),
  ATOMIC_MAX(Effect.WRITES),
  ATOMIC_AND(Effect.WRITES),
  ATOMIC_OR(Effect.WRITES),
  ATOMIC_XOR(Effect.WRITES),
  ATOMIC_EXCHANGE(Effect.WRITES),
  /** Takes the expected value before the new one. */
  ATOMIC_COMPARE_AND_EXCHANGE(Effect.WRITES),
  /** The e for which a finite float is 2^e times a fraction in [0.5, 1). */
  EXPONENT(Effect.NONE),
  /** A float times two to the power of an int. */
  SCALE(Effect.NONE),
  /**
   * A value as each lane last had it, for uses outside its loop. The second operand is how many
   * loops are around both the value and those uses.
   */
  PER_LANE(Effect.PINNED);

  /** As in a {@code Machine}. */
  public static final String ARCHITECTURE = "gcn";

  private static final Map<Extension, GcnOp> BY_EXTENSION =
      Stream.of(values()).collect(Collectors.toUnmodifiableMap(op -> op.extension, op -> op));

  private final Extension extension;

  GcnOp(Effect effect) {
    extension = new Extension(ARCHITECTURE + "." + name().toLowerCase(Locale.ROOT), effect);
  }

  /** The op of which the value is the result, if it is one of these. */
  public static @Nullable GcnOp of(Value value) {
    return value instanceof Instruction at && at.attribute() instanceof Extension known
        ? BY_EXTENSION.get(known)
        : null;
  }

  public boolean isAtomic() {
    return compareTo(ATOMIC_ADD) >= 0 && compareTo(ATOMIC_COMPARE_AND_EXCHANGE) <= 0;
  }

  public Instruction build(Builder builder, Type type, Value... operands) {
    return builder.append(Op.EXTENSION, type, extension, null, operands);
  }
}
