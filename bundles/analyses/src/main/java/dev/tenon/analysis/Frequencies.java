package dev.tenon.analysis;

import dev.tenon.ir.Block;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How often each block is expected to run for one entry into the function.
 *
 * <p>Flow is divided among a terminator's edges by their probabilities. A loop that goes round
 * again with probability p multiplies what enters it by 1 / (1 - p), up to {@link #MOST_TRIPS}. The
 * cap also serves loops that only a guard leaves; where it applies, the loop's exits are scaled so
 * that all that entered still leaves. Flow that goes back round an irreducible cycle is not
 * counted. Every reachable block has a positive, finite frequency.
 */
public final class Frequencies {
  /** The most iterations that are expected of one entry into a loop. */
  public static final double MOST_TRIPS = 1000;

  private static final double LEAST_PROBABILITY = 1e-9;
  private static final double LEAST = 1e-30;
  private static final double MOST = 1e30;

  private final Loops loops;

  /** These are all indexed by block id, those about a loop by its header's. */
  private final double[] frequency;

  private final double[] totalProbability;
  private final double[] trips;
  private final double[] exitScale;
  private final int[] place;

  public Frequencies(Function function) {
    this(function, new Loops(function));
  }

  public Frequencies(Function function, Loops loops) {
    this.loops = loops;
    List<Block> blocks = function.blocks();
    int count = function.blockCount();
    frequency = new double[count];
    totalProbability = new double[count];
    trips = new double[count];
    exitScale = new double[count];
    place = new int[count];
    Arrays.fill(trips, 1);
    for (int i = 0; i < blocks.size(); i++) {
      Block block = blocks.get(i);
      place[block.id()] = i;
      for (int s = 0; s < block.successorCount(); s++) {
        totalProbability[block.id()] += weight(block.successor(s));
      }
    }
    for (Loop loop : loops.innermostFirst()) {
      measure(loop);
    }
    spread(blocks);
  }

  /** Follows one iteration of a loop whose inner loops have been measured. */
  private void measure(Loop loop) {
    List<Block> blocks = loop.blocks();
    spread(blocks);
    double leaving = 0;
    for (Block block : blocks) {
      for (int s = 0; s < block.successorCount(); s++) {
        Edge edge = block.successor(s);
        if (!loops.contains(loop, edge.target())) {
          leaving += flow(edge, loop);
        }
      }
    }
    double expected = leaving * MOST_TRIPS <= 1 ? MOST_TRIPS : Math.max(1, 1 / leaving);
    trips[loop.header().id()] = expected;
    exitScale[loop.header().id()] = 1 / (Math.max(leaving, LEAST) * expected);
  }

  /** Sends one unit of flow from the first of these blocks through the others. */
  private void spread(List<Block> blocks) {
    frequency[blocks.getFirst().id()] = 1;
    for (int i = 1; i < blocks.size(); i++) {
      Block block = blocks.get(i);
      double entering = 0;
      for (int p = 0; p < block.predecessorCount(); p++) {
        Edge edge = block.predecessor(p);
        if (place[edge.source().id()] < place[block.id()]) {
          entering += of(edge);
        }
      }
      frequency[block.id()] = Math.clamp(entering * trips[block.id()], LEAST, MOST);
    }
  }

  private static double weight(Edge edge) {
    return edge.probability() > LEAST_PROBABILITY ? edge.probability() : LEAST_PROBABILITY;
  }

  /** The flow along an edge, scaled for each loop that it leaves inside the given one. */
  private double flow(Edge edge, @Nullable Loop within) {
    Block source = edge.source();
    double flow = frequency[source.id()] * weight(edge) / totalProbability[source.id()];
    for (Loop left = loops.of(source);
        left != null && left != within && !loops.contains(left, edge.target());
        left = left.parent()) {
      flow *= exitScale[left.header().id()];
    }
    return flow;
  }

  public double of(Block block) {
    return frequency[block.id()];
  }

  public double of(Edge edge) {
    return flow(edge, null);
  }

  /** How often the loop's header runs for one entry into the loop. */
  public double trips(Loop loop) {
    return trips[loop.header().id()];
  }
}
