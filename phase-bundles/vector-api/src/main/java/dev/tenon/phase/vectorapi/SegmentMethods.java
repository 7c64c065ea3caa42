package dev.tenon.phase.vectorapi;

import dev.tenon.ir.Access;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Join;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.Storage;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Loads and stores on memory segments.
 *
 * <p>The state of the session is a plain field, whose test may leave a loop. That is safe because
 * the host marks code with such an access as scoped: closing a shared arena deoptimizes its frames.
 */
final class SegmentMethods {
  private static final int OFFSET = 2;
  private static final int ORDER = 3;

  private SegmentMethods() {}

  static void addTo(Table table) {
    Row.Body load = SegmentMethods::load;
    table.add("static Vector.fromMemorySegment(Species, Segment, long, Order, Mask?) Vector", load);
    table.add("Species.fromMemorySegment(Segment, long, Order) Vector", load);
    table.add("Vector.intoMemorySegment(Segment, long, Order, Mask?)", SegmentMethods::store);
  }

  private static Value load(Expansion call) {
    Value session = liveSession(call);
    Value offset = checkedOffset(call);
    Value lanes =
        call.access(
            Op.VECTOR_UNSAFE_GET,
            call.kind(),
            access(call),
            call.mask(),
            call.segment().base(),
            offset);
    keepAlive(call, session);
    return ordered(call, lanes);
  }

  private static @Nullable Value store(Expansion call) {
    Segment segment = call.segment();
    Value session = liveSession(call);
    call.require(call.builder().compare(Condition.EQ, segment.readOnly(), 0));
    Value offset = checkedOffset(call);
    Value lanes = ordered(call, call.at(0));
    call.access(
        Op.VECTOR_UNSAFE_SET, Kind.VOID, access(call), call.mask(), segment.base(), offset, lanes);
    keepAlive(call, session);
    return null;
  }

  private static Access access(Expansion call) {
    return Access.plain(call.kind().lane(), 0, Access.ANY);
  }

  /** Requires a session that is open. Null if the segment needs none. */
  private static @Nullable Value liveSession(Expansion call) {
    if (call.segment().isOnHeap()) {
      return null;
    }
    Builder builder = call.builder();
    Value session = call.present(call.segment().session());
    JavaClass type = call.wellKnown(Segment.SESSION);
    Value state = Segment.field(builder, session, type, "state", Type.I32);
    call.require(builder.compare(Condition.GE, state, 0));
    return session;
  }

  /** An automatic arena's memory is freed once its session is unreachable. */
  private static void keepAlive(Expansion call, @Nullable Value session) {
    if (session != null) {
      call.builder().op(Op.KEEP_ALIVE, session);
    }
  }

  /** The offset from the base, once the lanes that are accessed are known to lie in the segment. */
  private static Value checkedOffset(Expansion call) {
    Builder builder = call.builder();
    Value offset = call.at(OFFSET);
    Value length = call.segment().length();
    Value mask = call.mask();
    if (mask == null) {
      offset = call.inBounds(offset, call.kind().bits() / Byte.SIZE, length);
    } else {
      int scale = Integer.numberOfTrailingZeros(call.kind().lane().bytes());
      Value count = builder.op(Op.SHR, builder.op(Op.SUB, length, offset), scale);
      call.requireWithin(mask, builder.op(Op.SHR, offset, scale), count);
    }
    return builder.op(Op.ADD, call.segment().start(), offset);
  }

  /** Swaps the bytes of each lane unless the order is the machine's own. */
  private static Value ordered(Expansion call, Value lanes) {
    if (call.kind().lane() == Storage.BYTE) {
      return lanes;
    }
    Builder builder = call.builder();
    JavaField field =
        Objects.requireNonNull(call.wellKnown("java.nio.ByteOrder").field("NATIVE_ORDER"));
    Value own = builder.emit(Op.FIELD_GET, Type.REF, field, null);
    Value isOwn = builder.compare(Condition.EQ, call.at(ORDER), own);
    if (isOwn.is(1)) {
      return lanes;
    }
    Join join = new Join(builder);
    join.arriveIf(isOwn, 0.5, lanes);
    Value swapped = call.lanewise(Lanewise.REVERSE_BYTES, call.bits(lanes));
    join.arrive(call.reinterpret(call.kind(), swapped));
    return join.finishWithValue();
  }
}
