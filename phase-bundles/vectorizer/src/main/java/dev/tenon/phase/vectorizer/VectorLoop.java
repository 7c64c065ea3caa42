package dev.tenon.phase.vectorizer;

import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.ir.VectorBuilder;
import dev.tenon.model.Storage;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Builds vector code in front of a loop, which stays as it is and runs whatever iterations are
 * left.
 *
 * <pre>
 * if (the tests of the entry pass) {
 *   if (a round fits) {
 *     if (the loop is long) { single lanes, until an access is aligned }
 *     loop {
 *       do { round } while (the strip goes on)       several vectors, one test, no poll
 *       if (no round fits) break
 *       poll                                         with the state of the iteration to come
 *     }
 *   }
 *   if (half a round fits) { half a round }          and so on, down to the narrowest vector
 * }
 * loop { iteration }
 * </pre>
 *
 * The code passes along a <em>position</em>: the index that counts, then the partial results of all
 * reductions, in the main loop once for each step of a round.
 */
final class VectorLoop {
  private static final double NO_ROUND = 0.05;

  /** How likely the scalar loop ends at a test, now that it has just a few iterations. */
  private static final double ENDS_SOON = 0.4;

  private final Kernel kernel;
  private final CanonicalLoop loop;
  private final List<Reduction> reductions;
  private final Shape shape;
  private final Builder builder;
  private final VectorBuilder vectors;
  private final int direction;
  private final Value[] start;
  private final Entry entry;

  /** Cuts the loop off from its preheader, and builds the entry there. */
  private VectorLoop(Kernel kernel, Dependences dependences, Shape shape, Builder builder) {
    this.kernel = kernel;
    this.shape = shape;
    this.builder = builder;
    loop = kernel.loop();
    reductions = kernel.reductions();
    vectors = new VectorBuilder(builder);
    direction = kernel.direction();
    start = loop.entry().arguments();
    Instruction jump = loop.entry().source().terminator();
    Block preheader = jump.block();
    Block scalarOnly = preheader.splitBefore(jump);
    entry =
        new Entry(
            kernel,
            dependences,
            shape.stepLanes(),
            shape.leastLanes(),
            scalarOnly,
            builder.at(preheader));
  }

  /**
   * Builds it all. The loop must have a {@linkplain CanonicalLoop#entryState state}.
   *
   * @param strip how many vectors there are between two polls
   * @param trips how many iterations are expected
   */
  static void build(Kernel kernel, Dependences dependences, Shape shape, int strip, double trips) {
    Builder builder = new Builder(kernel.loop().header().function());
    builder.locateLike(kernel.counted().test());
    new VectorLoop(kernel, dependences, shape, builder).build(strip * shape.lanes(), trips);
  }

  private void build(int stripLength, double trips) {
    Block after = blockFor(1, shape.lanes(), Type.I32);
    Value[] position = initialPosition(entry.first(), 1, shape.lanes());
    builder.leaveIf(
        builder.compare(Condition.LT, entry.count(), shape.round()), NO_ROUND, after, position);
    builder.jump(after, combined(buildMainLoop(stripLength, trips)));
    position = enter(after);
    Value left = distance(position[0], moved(entry.first(), entry.count()));
    for (int span = shape.round() / 2; span >= shape.leastLanes(); span /= 2) {
      Block next = blockFor(1, shape.lanes(), Type.I32);
      Value fits = builder.compare(Condition.NE, builder.op(Op.AND, left, span), 0);
      builder.leaveIf(builder.not(fits), 0.5, next, position.clone());
      builder.jump(next, advanced(position, span, Math.min(span, shape.lanes())));
      position = enter(next);
    }
    if (shape.repeats()) {
      position = buildOverlappingEnd(position, left);
    }
    Value[] arguments = scalarsAt(position);
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = builder.refine(arguments[i], loop.header().parameter(i).type());
    }
    builder.jump(loop.header(), arguments);
    expectFewTrips();
  }

  /** Iterations that read nothing that the loop writes have the same outcome a second time. */
  private Value[] buildOverlappingEnd(Value[] position, Value left) {
    Value apart = builder.bool(true);
    for (Node store : kernel.accesses()) {
      for (Node load : kernel.accesses()) {
        if (store.role == Node.Role.STORE
            && load.role == Node.Role.LOAD
            && store.elements().mayBeInArrayOf(load.elements())) {
          if (store.elements().isInArrayOf(load.elements())) {
            return position;
          }
          Value differ =
              builder.compare(Condition.NE, store.elements().array(), load.elements().array());
          apart = builder.op(Op.AND, apart, differ);
        }
      }
    }
    int span = shape.leastLanes();
    Block done = blockFor(1, shape.lanes(), Type.I32);
    Value rest = builder.op(Op.AND, left, span - 1);
    builder.leaveIf(builder.compare(Condition.EQ, rest, 0), 1.0 / span, done, position.clone());
    builder.leaveIf(builder.not(apart), NO_ROUND, done, position.clone());
    Value[] last = {moved(entry.first(), builder.op(Op.SUB, entry.count(), span))};
    builder.jump(done, advanced(last, span, span));
    return enter(done);
  }

  /** Runs all the rounds that fit, which is at least one, and gives the position after them. */
  private Value[] buildMainLoop(int stripLength, double trips) {
    Node access = shape.aligned();
    Value[] lead = access == null ? new Value[] {entry.first()} : buildAlignment(access);
    Value from = lead[0];
    Value count = builder.op(Op.SUB, entry.count(), distance(entry.first(), from));
    Value end = moved(from, builder.op(Op.AND, count, -shape.round()));
    Value[] position = initialPosition(from, shape.steps(), shape.stepLanes());
    for (int i = 1; i < lead.length; i++) {
      position[i] = vectors.insert(position[i], 0, vectors.extract(lead[i], 0));
    }
    int length = Math.max(stripLength & -shape.round(), shape.round());
    boolean polls = builder.function().compilation().hasRuntime();
    Block strips =
        !polls || kernel.counted().mostTrips() <= length
            ? null
            : blockFor(shape.steps(), shape.stepLanes(), Type.INDEX);
    Value stop = end;
    if (strips != null) {
      builder.jump(strips, position);
      position = enter(strips);
      stop = moved(position[0], builder.op(Op.MIN, distance(position[0], end), length));
    }
    Block head = blockFor(shape.steps(), shape.stepLanes(), Type.INDEX);
    builder.jump(head, position);
    position = enter(head);
    resume(Op.CHECKPOINT, position);
    position = advanced(position, shape.round(), shape.stepLanes());
    double rounds = Math.max(trips / shape.round(), 2);
    builder.leaveIf(isShortOf(position, stop), 1 - 1 / rounds, head, position.clone());
    if (strips != null) {
      Block more = builder.function().newBlock();
      builder.leaveIf(isShortOf(position, end), Math.min(0.5, trips / length), more);
      Block done = builder.leave();
      builder.at(more);
      resume(Op.POLL, position);
      builder.jump(strips, position.clone());
      builder.at(done);
    }
    return position;
  }

  /**
   * Runs the iterations before the first aligned vector of a long loop, and gives the position
   * then. Its partial results have one lane.
   */
  private Value[] buildAlignment(Node access) {
    Block aligned = blockFor(1, 1, Type.INDEX);
    Block head = blockFor(1, 1, Type.INDEX);
    Value[] initial = initialPosition(entry.first(), 1, 1);
    builder.leaveIf(
        builder.compare(Condition.LT, entry.count(), shape.longFrom()),
        0.5,
        aligned,
        initial.clone());
    Storage storage = access.elements().storage();
    Value place =
        builder.opWith(
            Op.ARRAY_PLACE,
            storage,
            entry.arrayOf(access),
            entry.indexOf(access, entry.first(), 0));
    Value element = builder.op(Op.USHR, place, Integer.numberOfTrailingZeros(storage.bytes()));
    Value skew = direction > 0 ? builder.op(Op.NEG, element) : builder.op(Op.ADD, element, 1);
    Value stop = moved(entry.first(), builder.op(Op.AND, skew, shape.lanes() - 1));
    builder.jump(head, initial);
    Value[] position = enter(head);
    resume(Op.CHECKPOINT, position);
    builder.leaveIf(
        builder.not(isShortOf(position, stop)),
        2.0 / (shape.lanes() + 1),
        aligned,
        position.clone());
    builder.jump(head, advanced(position, 1, 1));
    return enter(aligned);
  }

  /** Builds so many iterations in steps of so many lanes, and gives the position after them. */
  private Value[] advanced(Value[] position, int span, int lanes) {
    Value[] next = position.clone();
    Value lowest = direction > 0 ? position[0] : builder.op(Op.ADD, position[0], 1 - span);
    for (int done = 0; done < span; done += lanes) {
      int own = 1 + done / lanes * reductions.size();
      int above = direction > 0 ? done : span - lanes - done;
      new Step(kernel, entry, builder, lanes, lowest, above)
          .build(next, own < next.length ? own : 1);
    }
    next[0] = builder.op(Op.ADD, position[0], direction * (long) span);
    return next;
  }

  private Value[] initialPosition(Value index, int copies, int lanes) {
    Value[] position = new Value[1 + copies * reductions.size()];
    position[0] = index;
    for (int i = 1; i < position.length; i++) {
      position[i] = vectors.constant(reductionAt(i).kind(lanes), reductionAt(i).identity());
    }
    return position;
  }

  /** The same position with one partial result for each reduction, in one register. */
  private Value[] combined(Value[] position) {
    Value[] single = Arrays.copyOf(position, 1 + reductions.size());
    for (int i = single.length; i < position.length; i++) {
      int own = 1 + (i - 1) % reductions.size();
      single[own] = vectors.lanewise(reductionAt(i).lanewise(), single[own], position[i]);
    }
    for (int i = 1; i < single.length; i++) {
      int least = reductionAt(i).kind(shape.lanes()).lanes();
      for (int lanes = single[i].kind().lanes() / 2; lanes >= least; lanes /= 2) {
        Kind half = single[i].kind().withLanes(lanes);
        single[i] =
            vectors.lanewise(
                reductionAt(i).lanewise(),
                vectors.part(half, single[i], 0),
                vectors.part(half, single[i], 1));
      }
    }
    return single;
  }

  /** What the scalar loop's parameters are at a position. */
  private Value[] scalarsAt(Value[] position) {
    Value[] single = combined(position);
    Value[] scalars = new Value[start.length];
    for (int i = 1; i < single.length; i++) {
      Reduction reduction = reductionAt(i);
      int index = ((Parameter) reduction.parameter.value()).index();
      scalars[index] =
          builder.op(reduction.op(), start[index], vectors.reduce(reduction.lanewise(), single[i]));
    }
    for (int i = 0; i < scalars.length; i++) {
      if (scalars[i] == null) {
        scalars[i] = entry.counterAt(loop.header().parameter(i), position[0]);
      }
    }
    return scalars;
  }

  /** A checkpoint has no code, and what only its state needs goes with it. */
  private void resume(Op point, Value[] position) {
    builder.append(
        point, Type.VOID, null, Objects.requireNonNull(loop.stateWith(scalarsAt(position))));
  }

  private void expectFewTrips() {
    Instruction test = kernel.counted().test();
    for (int i = 0; i < test.edgeCount(); i++) {
      Edge edge = test.edge(i);
      edge.setProbability(edge == kernel.counted().exit() ? ENDS_SOON : 1 - ENDS_SOON);
    }
  }

  private Value moved(Value index, Value iterations) {
    return builder.op(direction > 0 ? Op.ADD : Op.SUB, index, iterations);
  }

  /** The iterations from one index to another. */
  private Value distance(Value from, Value to) {
    return direction > 0 ? builder.op(Op.SUB, to, from) : builder.op(Op.SUB, from, to);
  }

  private Value isShortOf(Value[] position, Value end) {
    return builder.compare(direction > 0 ? Condition.LT : Condition.GT, position[0], end);
  }

  private Reduction reductionAt(int place) {
    return reductions.get((place - 1) % reductions.size());
  }

  private Block blockFor(int copies, int lanes, Type index) {
    Block block = builder.function().newBlock();
    block.addParameter(index);
    for (int i = 1; i <= copies * reductions.size(); i++) {
      block.addParameter(Type.of(reductionAt(i).kind(lanes)));
    }
    return block;
  }

  /** Goes to a block, and gives the position that it takes. */
  private Value[] enter(Block block) {
    builder.at(block);
    Value[] position = new Value[block.parameterCount()];
    for (int i = 0; i < position.length; i++) {
      position[i] = block.parameter(i);
    }
    return position;
  }
}
