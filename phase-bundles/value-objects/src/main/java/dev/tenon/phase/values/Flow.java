package dev.tenon.phase.values;

import dev.tenon.analysis.Frequencies;
import dev.tenon.analysis.Loops;
import dev.tenon.ir.Block;
import dev.tenon.ir.Dominators;
import dev.tenon.ir.Edge;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What all trials need to know about the function: its control flow, and the <em>candidates</em>,
 * which are the values that may turn out to be tracked objects, with the blocks where they are
 * live.
 */
final class Flow {
  private static final Value[] NONE = {};

  /** The steps that each instruction pays for, here and in each trial. */
  private static final int WORK_PER_INSTRUCTION = 100;

  private static final int WORK_FOR_ANY_FUNCTION = 20_000;

  final Function function;
  final List<Block> blocks;
  final Dominators dominators;
  final Frequencies frequencies;
  final boolean isReducible;

  private final @Nullable Origin[] origins;
  private final boolean[] headers;
  private final List<Value> candidates = new ArrayList<>();

  /** By value id: one more than its place among the candidates, or zero. */
  private final int[] numbers;

  private final @Nullable BitSet[] live;
  private final IdentityHashMap<FrameState, Value[]> inStates = new IdentityHashMap<>();
  private final IdentityHashMap<JavaClass, List<JavaField>> written = new IdentityHashMap<>();
  private final ArrayDeque<Block> pending = new ArrayDeque<>();
  private long budget = WORK_FOR_ANY_FUNCTION;
  private long work;

  Flow(Function function, List<Origin> all, Limits limits) {
    this.function = function;
    blocks = function.blocks();
    dominators = function.dominators();
    Loops loops = new Loops(function);
    frequencies = new Frequencies(function, loops);
    isReducible = loops.isReducible();
    origins = new Origin[function.valueCount()];
    numbers = new int[function.valueCount()];
    headers = new boolean[function.blockCount()];
    live = new BitSet[function.blockCount()];
    for (Origin origin : all) {
      origins[origin.allocation.id()] = origin;
      origin.frequency = frequencies.of(origin.allocation.block());
    }
    findCandidates();
    Origins.shape(all, written, limits);
    for (int i = 0; i < blocks.size() && isComplete(); i++) {
      findUses(blocks.get(i));
    }
  }

  /** False if so much is live so far that the search was given up. */
  boolean isComplete() {
    return work <= budget;
  }

  /** The steps that one trial may take. */
  long budget() {
    return budget;
  }

  /** The allocation's origin, if its objects are tracked. */
  @Nullable Origin tracked(Instruction allocation) {
    Origin origin = origins[allocation.id()];
    return origin != null && origin.isTracked() ? origin : null;
  }

  /** Whether an edge leads back to the block, as to a loop's header or into any other cycle. */
  boolean isHeader(Block block) {
    return headers[block.id()];
  }

  boolean isCandidate(Value value) {
    return value.id() < numbers.length && numbers[value.id()] > 0;
  }

  /** The candidates from other blocks that are needed in the block or after it. */
  Value[] liveAt(Block block) {
    BitSet set = live[block.id()];
    if (set == null) {
      return NONE;
    }
    Value[] values = new Value[set.cardinality()];
    for (int i = 0, next = set.nextSetBit(0); next >= 0; next = set.nextSetBit(next + 1)) {
      values[i++] = candidates.get(next);
    }
    return values;
  }

  /** The candidates in a state and its callers. One may come several times. */
  Value[] candidatesIn(FrameState state) {
    Value[] found = inStates.get(state);
    if (found != null) {
      return found;
    }
    ArrayDeque<FrameState> missing = new ArrayDeque<>(4);
    FrameState known = state;
    for (; known != null && !inStates.containsKey(known); known = known.caller()) {
      missing.push(known);
    }
    found = known == null ? NONE : Objects.requireNonNull(inStates.get(known));
    for (FrameState frame : missing) {
      for (int i = 0; i < frame.slotCount(); i++) {
        Value value = frame.slot(i);
        if (value != null && isCandidate(value)) {
          found = Arrays.copyOf(found, found.length + 1);
          found[found.length - 1] = value;
        }
      }
      inStates.put(frame, found);
    }
    return found;
  }

  /** One walk is enough, because any reference that comes round a cycle is taken for one. */
  private void findCandidates() {
    boolean[] seen = new boolean[function.blockCount()];
    for (Block block : blocks) {
      for (int p = 0; p < block.predecessorCount(); p++) {
        headers[block.id()] |= !seen[block.predecessor(p).source().id()];
      }
      seen[block.id()] = true;
      for (int i = 0; i < block.parameterCount(); i++) {
        boolean reference = block.parameter(i).kind() == Kind.REF;
        addIf(reference && (isHeader(block) || takesCandidate(block, i)), block.parameter(i));
      }
      for (Instruction at = block.first(); at != null; at = at.next()) {
        budget += WORK_PER_INSTRUCTION;
        addIf(at.kind() == Kind.REF && givesCandidate(at), at);
        if (at.op() == Op.FIELD_SET && at.operandCount() == 2 && isCandidate(at.operand(0))) {
          noteWritten(at.attribute(JavaField.class));
        }
      }
    }
  }

  private boolean takesCandidate(Block block, int index) {
    for (int p = 0; p < block.predecessorCount(); p++) {
      if (isCandidate(block.predecessor(p).argument(index))) {
        return true;
      }
    }
    return false;
  }

  private boolean givesCandidate(Instruction at) {
    return switch (at.op()) {
      case NEW, NEW_ARRAY, BOX -> tracked(at) != null;
      case FIELD_GET, ARRAY_GET, REFINE -> at.operandCount() > 0 && isCandidate(at.operand(0));
      case GUARD -> isCandidate(at.operand(1));
      default -> false;
    };
  }

  private void addIf(boolean isCandidate, Value value) {
    if (isCandidate) {
      candidates.add(value);
      numbers[value.id()] = candidates.size();
    }
  }

  private void noteWritten(JavaField field) {
    List<JavaField> fields = written.get(field.holder());
    if (fields == null) {
      fields = new ArrayList<>();
      written.put(field.holder(), fields);
    }
    if (!fields.contains(field)) {
      fields.add(field);
    }
  }

  private void findUses(Block block) {
    for (Instruction at = block.first(); at != null; at = at.next()) {
      for (int i = 0; i < at.operandCount(); i++) {
        use(at.operand(i), block);
      }
      FrameState state = at.state();
      for (Value value : state == null ? NONE : candidatesIn(state)) {
        use(value, block);
      }
    }
    for (int s = 0; s < block.successorCount(); s++) {
      Edge edge = block.successor(s);
      for (int i = 0; i < edge.argumentCount(); i++) {
        use(edge.argument(i), block);
      }
    }
  }

  /** Makes the value live on all paths from its definition to the block. */
  private void use(Value value, Block user) {
    if (!isCandidate(value) || !isComplete()) {
      return;
    }
    int number = numbers[value.id()] - 1;
    Block home = value instanceof Parameter given ? given.block() : ((Instruction) value).block();
    for (Block block = user; block != null; block = pending.poll()) {
      BitSet set = live[block.id()];
      if (block != home && (set == null || !set.get(number))) {
        set = set == null ? new BitSet() : set;
        live[block.id()] = set;
        set.set(number);
        work++;
        for (int p = 0; p < block.predecessorCount(); p++) {
          pending.push(block.predecessor(p).source());
        }
      }
    }
  }
}
