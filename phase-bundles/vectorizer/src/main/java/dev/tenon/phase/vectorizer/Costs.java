package dev.tenon.phase.vectorizer;

import dev.tenon.analysis.Frequencies;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.VectorUnit;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Says whether vectors pay, and chooses their {@link Shape}. The unit is one simple instruction.
 *
 * <p>The vector code is priced by building it once in a block that nothing reaches. An op that the
 * target states costs one. For any other, {@code reshaping} needs several, or one for each lane.
 */
final class Costs {
  /** Finding the count, and the branches round the main loop. */
  private static final int ENTERING = 10;

  private static final int TEST = 3;
  private static final int REDUCING = 8;

  /**
   * The counting that unrolling spares a scalar loop, but not the iterations that vectors leave.
   */
  private static final int COUNTING = 3;

  /** For each time that a branch goes its rarer way. The processor foresees some of those. */
  private static final int SURPRISE = 20;

  /** To take a lane out of a vector, work on it and put it back. */
  private static final int EACH_LANE = 4;

  /** What the vector code must be expected to save, since all this is rough. */
  private static final double MARGIN = 1.1;

  /** The price of a step up to which it is worth copying before and after the main loop. */
  private static final int LARGEST_STEP = 32;

  /** Fewer iterations than this are left to the scalar loop, unless the vectors are that narrow. */
  private static final int LEAST_LANES = 4;

  private static final int LEAST_ALIGNED_BITS = 128;

  private final Kernel kernel;
  private final Dependences dependences;
  private final VectorUnit unit;
  private final double trips;

  Costs(Kernel kernel, Dependences dependences, VectorUnit unit, double trips) {
    this.kernel = kernel;
    this.dependences = dependences;
    this.unit = unit;
    this.trips = trips;
  }

  /** The shape for this loop, of whose widest lanes a register holds so many. */
  Shape choose(int mostLanes, Frequencies frequencies, Context context) throws Obstacle {
    boolean regardless = !context.option(Options.COSTS);
    int lanes =
        Math.min(
            Math.min(mostLanes, dependences.lanes()),
            Integer.highestOneBit(Math.max((int) trips, 2)));
    int vector = priceOfStep(lanes);
    int vectors =
        Math.min(context.option(Options.ROUND) / Math.max(vector, 1), (int) (trips / lanes / 2));
    vectors = Integer.highestOneBit(Math.clamp(vectors, 1, context.option(Options.UNROLL)));
    // Aligning takes up to a step for each lane, saves a little on each vector, and must leave a
    // round.
    int longFrom = lanes * Math.max(context.option(Options.ALIGN) * lanes, vectors + 1);
    boolean aligns =
        context.option(Options.ALIGN) > 0
            && vector <= LARGEST_STEP
            && Math.min(longFrom, Frequencies.mostTrips()) <= 2 * trips;
    Shape shape =
        new Shape(
            lanes,
            vectors,
            Math.min(vectors, dependences.lanes() / lanes),
            leastLanes(lanes, vector),
            aligns ? accessToAlign(lanes) : null,
            longFrom,
            context.option(Options.REPEAT) && kernel.reductions().isEmpty());
    double scalar = priceOfIteration(frequencies);
    if (!regardless && (vector + 1) * MARGIN >= scalar * lanes) {
      throw new Obstacle("on this machine its vector code would be no faster");
    }
    double rest = (shape.leastLanes() - 1) / 2.0;
    double before =
        ENTERING + TEST * dependences.hazards().size() + REDUCING * kernel.reductions().size();
    double total = before + (trips - rest) / lanes * (vector + 1) + rest * (scalar + COUNTING);
    if (!regardless && total * MARGIN >= trips * scalar) {
      throw new Obstacle("it has too few trips");
    }
    return shape;
  }

  /**
   * The widest store, or else the widest load. Vectors that are too short to lie across cache lines
   * often do not count.
   */
  private @Nullable Node accessToAlign(int lanes) {
    Node store = widest(Node.Role.STORE, lanes);
    return store != null ? store : widest(Node.Role.LOAD, lanes);
  }

  private @Nullable Node widest(Node.Role role, int lanes) {
    Node widest = null;
    for (Node access : kernel.accesses()) {
      if (access.role == role
          && access.elements().field() == null
          && !kernel.opposes(access)
          && access.width * lanes >= LEAST_ALIGNED_BITS
          && (widest == null || access.width > widest.width)) {
        widest = access;
      }
    }
    return widest;
  }

  /** Partial results have one width, so only a packed sum can take narrower vectors. */
  private int leastLanes(int lanes, int vector) {
    if (vector > LARGEST_STEP || !kernel.reductions().stream().allMatch(Reduction::isPacked)) {
      return lanes;
    }
    int narrowest = Long.SIZE;
    for (Node node : kernel.nodes()) {
      narrowest = node.width == 0 ? narrowest : Math.min(narrowest, node.width);
    }
    int least = lanes;
    while (least > LEAST_LANES && unit.holds(Widths.integers(narrowest, least / 2))) {
      least /= 2;
    }
    return least;
  }

  private double priceOfIteration(Frequencies frequencies) {
    double price = 0;
    for (Block block : kernel.loop().loop().outline()) {
      double own = 0;
      for (Instruction at = block.first(); at != null; at = at.next()) {
        own += priceOfScalar(at);
      }
      price += own * frequencies.of(block) / frequencies.of(kernel.loop().header());
    }
    return Math.max(price - COUNTING, 1) + 0.5;
  }

  private double priceOfScalar(Instruction at) {
    return switch (at.op()) {
      case REFINE, POLL, CHECKPOINT, JUMP -> 0;
      case FMIN, FMAX, TO_INT -> 3;
      case BRANCH ->
          at == kernel.counted().test()
              ? 1
              : 1 + SURPRISE * Math.min(at.edge(0).probability(), at.edge(1).probability());
      default -> 1;
    };
  }

  private int priceOfStep(int lanes) {
    Function function = kernel.loop().header().function();
    Builder builder = new Builder(function).at(function.newBlock());
    Entry entry = new Entry(kernel, dependences, lanes, lanes, function.newBlock(), builder);
    Block sketch = function.newBlock();
    Value[] partial = new Value[kernel.reductions().size()];
    for (int i = 0; i < partial.length; i++) {
      partial[i] = sketch.addParameter(Type.of(kernel.reductions().get(i).kind(lanes)));
    }
    new Step(kernel, entry, builder.at(sketch), lanes, sketch.addParameter(Type.INDEX), 0)
        .build(partial, 0);
    builder.exit(Op.RETURN, partial);
    BitSet used = new BitSet();
    int price = 0;
    for (Instruction at = sketch.terminator(); at != null; at = at.previous()) {
      if (used.get(at.id()) || !at.effect().isRemovable()) {
        for (int i = 0; i < at.operandCount(); i++) {
          used.set(at.operand(i).id());
        }
        price += at.op().isVectorArithmetic() || at.op().isVectorAccess() ? priceOfVector(at) : 0;
      }
    }
    return price;
  }

  private int priceOfVector(Instruction at) {
    Op op = at.op();
    if (op == Op.REINTERPRET || isInvariant(at)) {
      return 0;
    }
    Kind kind =
        at.effect() == Effect.READS
            ? at.kind()
            : at.operand(op.isVectorAccess() || op == Op.BLEND ? 2 : 0).kind();
    int byLanes = EACH_LANE * kind.lanes();
    if (!unit.holds(kind) || (at.kind().isVector() && !unit.holds(at.kind()))) {
      return byLanes;
    }
    if (at.mask() != null) {
      // Some processors that have such a store work through its lanes. Without one, each branches.
      return unit.hasMasked(Op.VECTOR_STORE, kind)
          ? byLanes * 3 / 4
          : byLanes + SURPRISE * kind.lanes();
    }
    Enum<?> variant = at.attribute() instanceof Enum<?> named ? named : null;
    if (op.isVectorAccess() || isBitwise(variant) || unit.has(op, variant, kind, at.kind())) {
      return unit.price(at);
    }
    Lanes indexes = op == Op.PERMUTE ? Lanes.known(at.operand(1)) : null;
    if (indexes != null && unit.interleaves() && kernel.hasOnlyPairs()) {
      return 0; // The blend that takes it does it all.
    }
    if (indexes != null && unit.permutes(kind, indexes)) {
      return 1;
    }
    return Math.min(byLanes, priceOfExpansion(at, kind));
  }

  private static boolean isInvariant(Value vector) {
    return vector.is(Op.VECTOR_CONSTANT)
        || vector.is(Op.BROADCAST)
        || (vector instanceof Instruction blend
            && blend.op() == Op.BLEND
            && Arrays.stream(blend.operands()).allMatch(Costs::isInvariant));
  }

  private static boolean isBitwise(@Nullable Enum<?> variant) {
    return variant == Lanewise.AND || variant == Lanewise.OR || variant == Lanewise.XOR;
  }

  /**
   * About how many ops stand for one that the machine lacks, if it can be done on whole vectors.
   */
  private static int priceOfExpansion(Instruction at, Kind kind) {
    if (at.op() == Op.CONVERT_LANES) {
      boolean floats = kind.hasFloatLanes() || at.kind().hasFloatLanes();
      boolean longs = kind.lane() == Storage.LONG || at.kind().lane() == Storage.LONG;
      return floats && longs ? Integer.MAX_VALUE : floats ? 6 : 3;
    }
    if (at.op() != Op.LANEWISE) {
      return 3;
    }
    return switch (at.attribute(Lanewise.class)) {
      case NEG, ABS -> 2;
      case MIN, MAX -> kind.hasFloatLanes() ? 7 : 3;
      case UAVERAGE -> 4;
      case MUL -> 7;
      case DIV -> 9;
      case REVERSE_BYTES, BIT_COUNT -> 9;
      case LEADING_ZEROS, TRAILING_ZEROS -> 18;
      default -> Integer.MAX_VALUE;
    };
  }
}
