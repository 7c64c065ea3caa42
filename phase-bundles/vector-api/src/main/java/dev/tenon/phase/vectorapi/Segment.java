package dev.tenon.phase.vectorapi;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Join;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.Storage;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a memory segment, none of which ever changes.
 *
 * <p>Unless the segment is made in this function, they are read where it is defined, with a branch
 * for each sort of segment. So a loop over it has no such branch, and needs no profile.
 *
 * @param base its array, or null if it lies outside the heap
 * @param start its offset in the array, or its address
 * @param readOnly an int
 * @param session what keeps its memory alive; null if there is no segment that this thread may use
 * @param isOnHeap whether it is known to be a segment of an array, which lives as long as needed
 */
record Segment(
    Value base, Value start, Value length, Value readOnly, Value session, boolean isOnHeap) {
  static final String SESSION = "jdk.internal.foreign.MemorySessionImpl";

  private static final String ANY = "jdk.internal.foreign.AbstractMemorySegmentImpl";
  private static final String HEAP = "jdk.internal.foreign.HeapMemorySegmentImpl";
  private static final String NATIVE = "jdk.internal.foreign.NativeMemorySegmentImpl";
  private static final Type LENGTH = Type.range(Kind.I64, 0, Long.MAX_VALUE);
  private static final double EVEN = 0.5;

  /**
   * Where the parts of an unrefined value can be read for all its users, or null if each has to
   * read them for itself: a new segment's constructor has yet to run.
   */
  static @Nullable Instruction homeOf(Value segment) {
    Instruction next = null;
    if (segment instanceof Parameter parameter) {
      next = parameter.block().first();
    } else if (segment instanceof Instruction made && made.op() != Op.NEW) {
      next = made.next();
      if (next != null && next.op() == Op.CATCH) {
        Block normal = next.edge(0).target();
        next = normal.predecessorCount() == 1 ? normal.first() : null;
      }
    }
    while (next != null && opensBlock(next.op())) {
      next = next.next();
    }
    return next;
  }

  private static boolean opensBlock(Op op) {
    return switch (op) {
      case POLL, CHECKPOINT, EXCEPTION, OSR_LOCAL, OSR_LOCK, OSR_END -> true;
      default -> false;
    };
  }

  /** Reads the parts of any reference just before an instruction. */
  static Segment read(Builder builder, Value segment, Instruction place) {
    Function function = builder.before(place).function();
    JavaClass heap = function.compilation().wellKnown(HEAP);
    if (segment.type().isWithin(Type.object(heap, false, Type.Nullness.NEVER))) {
      Value[] parts = parts(builder, segment, heap);
      return new Segment(parts[0], parts[1], parts[2], parts[3], parts[4], true);
    }
    Block meeting = function.newBlock();
    Segment merged =
        new Segment(
            meeting.addParameter(Type.REF),
            meeting.addParameter(Type.I64),
            meeting.addParameter(LENGTH),
            meeting.addParameter(Type.I32),
            meeting.addParameter(Type.REF),
            false);
    branch(builder, segment, heap, EVEN, meeting);
    branch(builder, segment, function.compilation().wellKnown(NATIVE), 1 - Builder.RARE, meeting);
    Value none = builder.constant(Kind.REF, 0);
    builder.jump(meeting, none, builder.i64(0), builder.i64(0), builder.i32(0), none);
    builder.at(meeting).resume();
    return merged;
  }

  /** Takes the parts to the meeting if the segment is of this sort, and goes on otherwise. */
  private static void branch(
      Builder builder, Value segment, JavaClass sort, double probability, Block meeting) {
    Value is = builder.opWith(Op.INSTANCE_OF, sort, segment);
    JavaClass bound = segment.type().bound();
    if (is.is(0) || (bound != null && segment.type().exact() && !bound.isSubtypeOf(sort))) {
      return;
    }
    Block match = builder.function().newBlock();
    Block other = builder.function().newBlock();
    builder.branch(is, new Edge(match, probability), new Edge(other, 1 - probability));
    Value refined =
        builder.at(match).refine(segment, Type.object(sort, false, Type.Nullness.NEVER));
    builder.jump(meeting, parts(builder, refined, sort));
    builder.at(other);
  }

  /** In the order of the record's components. */
  private static Value[] parts(Builder builder, Value segment, JavaClass sort) {
    JavaClass any = builder.function().compilation().wellKnown(ANY);
    boolean onHeap = sort.name().equals(HEAP);
    Value session = field(builder, segment, any, "scope", Type.NON_NULL);
    return new Value[] {
      onHeap ? field(builder, segment, sort, "base", Type.NON_NULL) : builder.constant(Kind.REF, 0),
      field(builder, segment, sort, onHeap ? "offset" : "min", Type.I64),
      field(builder, segment, any, "length", LENGTH),
      field(builder, segment, any, "readOnly", Type.of(Storage.BOOLEAN)),
      onHeap ? session : unlessForeign(builder, session)
    };
  }

  /** The session, or null if it is confined to another thread. */
  private static Value unlessForeign(Builder builder, Value session) {
    JavaClass type = builder.function().compilation().wellKnown(SESSION);
    Value owner = field(builder, session, type, "owner", Type.REF);
    Join join = new Join(builder);
    join.arriveIf(builder.compare(Condition.EQ, owner, 0), EVEN, session);
    Value thread = builder.emit(Op.CURRENT_THREAD, Type.NON_NULL, null, null);
    join.arriveIf(builder.compare(Condition.EQ, owner, thread), 1 - Builder.RARE, session);
    join.arrive(builder.constant(Kind.REF, 0));
    return join.finishWithValue();
  }

  static Value field(Builder builder, Value object, JavaClass holder, String name, Type type) {
    JavaField field = Objects.requireNonNull(holder.field(name), name);
    return builder.emit(Op.FIELD_GET, type, field, null, object);
  }
}
