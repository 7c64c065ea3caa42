package dev.tenon.phase.vectorizer;

import dev.tenon.analysis.internal.CountedLoop;
import dev.tenon.analysis.internal.Linear;
import dev.tenon.analysis.internal.LinearCode;
import dev.tenon.analysis.internal.Progression;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.FlatAccess;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.ArrayProperty;
import java.util.Objects;

/**
 * Builds what comes before the vector code: the tests under which it may run, and the scalars that
 * it works from. A test that fails leaves all iterations to the scalar loop, so none is a bet.
 *
 * <p>The vector code counts by one index, that of the first access that moves, whatever the loop's
 * own counters are. Every index is an int, so the count of iterations is one too.
 */
final class Entry {
  private static final double TOO_SHORT = 0.05;
  private static final double UNSAFE = 0.001;

  /** Indexes that are nearer than this differ by a displacement in their addresses. */
  private static final int NEAR = 1 << 16;

  private final Kernel kernel;
  private final Builder builder;
  private final Block scalarOnly;

  /** By a node's number: a uniform node's value, and an access's array. */
  private final Value[] scalars;

  private final Value[] arrays;

  /** By the number of an access that moves: the access near it with the least index. */
  private final Node[] anchors;

  /**
   * By the number of an anchor: its index less the one that counts, or plus it if it opposes that.
   */
  private final Value[] gaps;

  private final Value count;
  private final Value first;

  /** Builds at the builder's position, for vectors of at most and at least so many lanes. */
  Entry(
      Kernel kernel,
      Dependences dependences,
      int lanes,
      int leastLanes,
      Block scalarOnly,
      Builder builder) {
    this.kernel = kernel;
    this.builder = builder;
    this.scalarOnly = scalarOnly;
    int size = kernel.nodes().size();
    scalars = new Value[size];
    arrays = new Value[size];
    anchors = new Node[size];
    gaps = new Value[size];
    count = buildCount(leastLanes);
    buildUniforms(false);
    for (Node guard : kernel.guards()) {
      require(scalars[guard.number]);
    }
    for (Node access : kernel.accesses()) {
      buildArray(access);
    }
    for (Dependences.Hazard hazard : dependences.hazards()) {
      avoid(hazard, lanes);
    }
    buildUniforms(true);
    first = buildIndexes();
  }

  /** Trips beyond an int are cut to fewer, and the scalar loop has the rest. */
  private Value buildCount(int least) {
    CountedLoop counted = kernel.counted();
    builder.leaveIf(builder.not(counted.buildEntered(builder)), TOO_SHORT, scalarOnly);
    Value trips = builder.op(Op.ADD, builder.op(Op.TRUNC, counted.buildLastTrip(builder)), 1);
    builder.leaveIf(builder.compare(Condition.LT, trips, least), TOO_SHORT, scalarOnly);
    require(counted.buildNoOverflow(builder));
    return trips;
  }

  /** The ops get no type, since the original's may rest on a branch in the loop. */
  private void buildUniforms(boolean reading) {
    for (Node node : kernel.nodes()) {
      if (!node.uniform || node.reads != reading) {
        continue;
      }
      Value[] operands = new Value[node.operands.length];
      for (int i = 0; i < operands.length; i++) {
        operands[i] = scalars[node.operands[i].number];
      }
      scalars[node.number] =
          switch (node.role) {
            case INVARIANT -> node.value();
            case LOAD -> {
              Value index = builder.refine(integer(node.elements().start()), Type.INDEX);
              FlatAccess field = node.elements().field();
              yield field == null
                  ? builder.opWith(Op.ARRAY_GET, node.elements().storage(), arrayOf(node), index)
                  : builder.opWith(Op.FLAT_GET, field, arrayOf(node), index);
            }
            default ->
                builder.emit(node.op(), Type.of(node.kind()), node.attribute(), null, operands);
          };
    }
  }

  /** Vectors also read the lanes that a condition would have skipped, so those must exist. */
  private void buildArray(Node access) {
    Elements elements = access.elements();
    require(builder.compare(Condition.NE, elements.array(), 0));
    Value array =
        builder.refine(elements.array(), elements.checked().withNullness(Type.Nullness.NEVER));
    arrays[access.number] = array;
    if (elements.field() != null && !elements.always()) {
      require(builder.opWith(Op.ARRAY_IS, ArrayProperty.FLAT, array));
    }
    for (Node other : kernel.accesses()) {
      if ((other.elements().always() || other.number < access.number)
          && other.elements().hasIndexesOf(elements)) {
        return;
      }
    }
    Value start = integer(elements.start());
    Value length = builder.op(Op.ARRAY_LENGTH, array);
    require(builder.compare(Condition.ULT, start, length));
    if (elements.moves()) {
      Value room =
          elements.step() > 0 ? builder.op(Op.SUB, length, start) : builder.op(Op.ADD, start, 1);
      require(builder.compare(Condition.LE, count, room));
    }
  }

  /** Both indexes are in range by now, so their difference does not wrap around. */
  private void avoid(Dependences.Hazard hazard, int lanes) {
    Value same = builder.compare(Condition.EQ, hazard.first().array(), hazard.second().array());
    Value near =
        hazard.fixed()
            ? builder.compare(Condition.ULT, integer(hazard.lead()), count)
            : builder.compare(
                Condition.ULT, builder.op(Op.ADD, integer(hazard.lead()), -1), lanes - 1);
    builder.leaveIf(builder.op(Op.AND, same, near), UNSAFE, scalarOnly);
  }

  /** Gives the index that counts, as of the first iteration. */
  private Value buildIndexes() {
    Value counting = null;
    for (Node access : kernel.accesses()) {
      if (access.elements().moves()) {
        Node anchor = leastNear(access);
        Value start = integer(anchor.elements().start());
        counting = counting == null ? start : counting;
        anchors[access.number] = anchor;
        gaps[anchor.number] = builder.op(kernel.opposes(access) ? Op.ADD : Op.SUB, start, counting);
      }
    }
    return Objects.requireNonNull(counting);
  }

  private Node leastNear(Node access) {
    Node least = access;
    long leastOffset = 1;
    for (Node other : kernel.accesses()) {
      Linear offset = other.elements().start().minus(access.elements().start());
      if (other.elements().step() == access.elements().step()
          && offset.isConstant()
          && offset.constant() > -NEAR
          && offset.constant() < leastOffset) {
        least = other;
        leastOffset = offset.constant();
      }
    }
    return least;
  }

  private void require(Value condition) {
    builder.leaveIf(builder.not(condition), UNSAFE, scalarOnly);
  }

  private Value integer(Linear sum) {
    return LinearCode.build(sum, Kind.I32, builder);
  }

  /** How many whole iterations there are for the vector code to take from. */
  Value count() {
    return count;
  }

  /** The index that counts, in the first iteration. */
  Value first() {
    return first;
  }

  Value scalarOf(Node uniform) {
    return scalars[uniform.number];
  }

  Value arrayOf(Node access) {
    return arrays[access.number];
  }

  /** Builds the index of an access, for when the one that counts is so far above the given one. */
  Value indexOf(Node access, Value counting, int above) {
    Node anchor = anchors[access.number];
    long offset = access.elements().start().minus(anchor.elements().start()).constant();
    offset += kernel.opposes(access) ? -above : above;
    Value gap = gaps[anchor.number];
    Value sum =
        kernel.opposes(access)
            ? builder.op(Op.SUB, gap, counting)
            : builder.op(Op.ADD, counting, gap);
    Value base = builder.refine(sum, Type.INDEX);
    return offset == 0 ? base : builder.refine(builder.op(Op.ADD, base, offset), Type.INDEX);
  }

  /**
   * Builds an induction variable's value in the iteration in which the index that counts is this.
   */
  Value counterAt(Value parameter, Value counting) {
    Progression progression = kernel.progressionOf(parameter);
    Kind kind = parameter.kind();
    Linear done = Linear.of(counting).minus(Linear.of(first)).times(kernel.direction());
    Linear sum = progression.start().plus(progression.step().times(done));
    if (sum.isKnown()) {
      return LinearCode.build(sum, kind, builder);
    }
    Value step = LinearCode.build(progression.step(), kind, builder);
    Value gain = builder.op(Op.MUL, step, LinearCode.build(done, kind, builder));
    return builder.op(Op.ADD, LinearCode.build(progression.start(), kind, builder), gain);
  }
}
