package dev.tenon.phase.canonicalizer;

import dev.tenon.analysis.internal.Implications;
import dev.tenon.ir.Block;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.ir.fold.Inference;
import dev.tenon.plugin.Stress;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Optimistic propagation of types round loops, after Wegman and Zadeck's conditional constant
 * propagation: an edge counts only once a branch can take it, and a parameter has just the types
 * that have arrived so far.
 *
 * <p>The guesses are kept in the values themselves, and are never wider than what was known before.
 * A block is visited again when a type that it uses has changed. A range that grows along a back
 * edge jumps to the next of a few limits, so every loop settles in a few visits. A value whose
 * guess is all that was known before is <em>settled</em>, and is not looked at again. Most are from
 * the start, since none of their operands is open.
 */
final class Propagation {
  private final Stress stress;
  private final List<Block> blocks;
  private final int[] place;
  private final boolean[] visited;

  private final BitSet pending = new BitSet();

  /** By value id: the type that it had before; null until it is reached. */
  private final @Nullable Type[] before;

  /** The places of the blocks that use a value, as lists of (place, next) pairs in one array. */
  private final int[] firstUser;

  private int[] users = new int[256];
  private int usersEnd = 2;

  /** No pending block has an earlier place. */
  private int firstPending;

  private Propagation(Function function, Stress stress) {
    this.stress = stress;
    blocks = function.blocks();
    place = new int[function.blockCount()];
    visited = new boolean[function.blockCount()];
    before = new Type[function.valueCount()];
    firstUser = new int[function.valueCount()];
    for (int i = 0; i < blocks.size(); i++) {
      place[blocks.get(i).id()] = i;
    }
  }

  /** Says whether any parameter's type became narrower. */
  static boolean narrowParameters(Function function, Stress stress) {
    if (!function.hasCycle()) {
      return false;
    }
    Propagation propagation = new Propagation(function, stress);
    return propagation.hasLoopWithParameters() && propagation.run();
  }

  private boolean hasLoopWithParameters() {
    for (Block block : blocks) {
      for (int p = 0; block.parameterCount() > 0 && p < block.predecessorCount(); p++) {
        if (goesBack(block.predecessor(p))) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean goesBack(Edge edge) {
    return place[edge.source().id()] >= place[edge.target().id()];
  }

  private boolean run() {
    for (int next = 0; next >= 0; next = nextPending()) {
      pending.clear(next);
      visit(blocks.get(next));
    }
    for (Block block : blocks) {
      for (int i = 0; i < block.parameterCount(); i++) {
        Type old = before[block.parameter(i).id()];
        if (old != null && !old.isWithin(block.parameter(i).type())) {
          return true;
        }
      }
    }
    return false;
  }

  /** Any would do, but the earliest leads to the fewest visits. Negative if there is none. */
  private int nextPending() {
    firstPending = pending.nextSetBit(firstPending);
    return firstPending >= 0 && stress.has(Stress.Kind.ORDER)
        ? pending.nextSetBit(firstPending + stress.nextInt(pending.length() - firstPending))
        : firstPending;
  }

  private void schedule(int blockPlace) {
    pending.set(blockPlace);
    firstPending = Math.min(firstPending, blockPlace);
  }

  private void visit(Block block) {
    boolean first = !visited[block.id()];
    visited[block.id()] = true;
    for (Instruction at = block.first(); at != null; at = at.next()) {
      if (first ? hasOpenOperand(at) && isGuessable(at.kind()) : isOpen(at)) {
        guess(at, Inference.of(at).intersection(known(at)));
        if (first && isOpen(at)) {
          noteOperands(at, block);
        }
      }
    }
    if (first) {
      noteWaysOut(block);
    }

    Instruction end = block.terminator();
    boolean chooses = end.op() == Op.BRANCH || end.op() == Op.TABLE;
    Edge only = chooses ? Jumps.onlyEdge(end, end.operand(0).type()) : null;
    for (int s = 0; s < end.edgeCount(); s++) {
      if (only == null || only == end.edge(s)) {
        follow(end.edge(s));
      }
    }
  }

  /** Whether its type is a guess that may yet have to grow. */
  @SuppressWarnings("ReferenceEquality") // A settled value has got its very type back.
  private boolean isOpen(Value value) {
    Type known = before[value.id()];
    return known != null && known != value.type();
  }

  private boolean hasOpenOperand(Instruction instruction) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (isOpen(instruction.operand(i))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isGuessable(Kind kind) {
    return kind != Kind.VOID && !kind.isFloat();
  }

  private void follow(Edge edge) {
    Block target = edge.target();
    boolean changed = !visited[target.id()];
    for (int i = 0; i < edge.argumentCount(); i++) {
      Parameter parameter = target.parameter(i);
      boolean first = before[parameter.id()] == null;
      if (!first && !isOpen(parameter)) {
        continue;
      }
      Type limit = known(parameter);
      Type type = Implications.along(edge, i, edge.argument(i).type());
      if (!first) {
        type = parameter.type().union(type);
        type = goesBack(edge) ? widen(parameter, type) : type;
      }
      type = type.intersection(limit);
      changed |= guess(parameter, type.isWithin(limit) ? type : limit);
    }
    if (changed) {
      schedule(place[target.id()]);
    }
  }

  /** No range grows past what the arguments were known to be, as that of a remainder is. */
  private Type widen(Parameter parameter, Type grown) {
    Type wide = widen(parameter.type(), grown);
    Type reach = grown;
    Block block = parameter.block();
    for (int p = 0; p < block.predecessorCount() && !wide.isWithin(reach); p++) {
      Value argument = block.predecessor(p).argument(parameter.index());
      Type old = argument instanceof Constant ? null : before[argument.id()];
      reach = reach.union(old == null ? argument.type() : old);
    }
    return wide.isWithin(reach) ? wide : wide.intersection(reach);
  }

  /** The limits are those of flags and of counters that go up or down by one. */
  private static Type widen(Type old, Type grown) {
    if (grown.equals(old) || !old.kind().isInteger()) {
      return grown;
    }
    Type any = Type.of(old.kind());
    long min = grown.min();
    long max = grown.max();
    if (min < old.min() && min < -1) {
      min = min > any.min() ? any.min() + 1 : min;
    } else if (min < old.min()) {
      min = Math.min(min, 0);
    }
    if (max > old.max() && max != 1) {
      max = Math.max(max, any.max() - 1);
    }
    return Type.range(old.kind(), min, max);
  }

  private Type known(Value value) {
    Type known = before[value.id()];
    if (known == null) {
      known = value.type();
      before[value.id()] = known;
    }
    return known;
  }

  private boolean guess(Value value, Type type) {
    if (type.equals(value.type())) {
      return false;
    }
    Type known = known(value);
    value.setType(type.equals(known) ? known : type);
    for (int link = firstUser[value.id()]; link != 0; link = users[link + 1]) {
      schedule(users[link]);
    }
    return true;
  }

  private void noteWaysOut(Block block) {
    Instruction end = block.terminator();
    noteOperands(end, block);
    if (end.op() == Op.BRANCH && end.operand(0) instanceof Instruction test) {
      noteOperands(test, block); // They narrow the arguments.
    }
    for (int s = 0; s < end.edgeCount(); s++) {
      for (int i = 0; i < end.edge(s).argumentCount(); i++) {
        noteUse(end.edge(s).argument(i), block);
      }
    }
  }

  private void noteOperands(Instruction instruction, Block block) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      noteUse(instruction.operand(i), block);
    }
  }

  private void noteUse(Value value, Block user) {
    if (!isOpen(value)
        || (value instanceof Instruction instruction && instruction.block() == user)) {
      return;
    }
    if (usersEnd == users.length) {
      users = Arrays.copyOf(users, usersEnd * 2);
    }
    users[usersEnd] = place[user.id()];
    users[usersEnd + 1] = firstUser[value.id()];
    firstUser[value.id()] = usersEnd;
    usersEnd += 2;
  }
}
