package dev.tenon.analysis;

import dev.tenon.ir.Block;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/**
 * How often each block is expected to run for one entry into the function.
 *
 * <p>Flow is divided among a terminator's edges by their probabilities. A loop that goes round
 * again with probability p multiplies what enters it by 1 / (1 - p), up to {@link #mostTrips}. The
 * cap also serves loops that only a guard leaves; where it applies, the loop's exits are scaled so
 * that all that entered still leaves. Flow that goes back round an irreducible cycle is not
 * counted. Every reachable block has a positive, finite frequency.
 */
public final class Frequencies {
  private static final double MOST_TRIPS = 1000;
  private static final double LEAST_PROBABILITY = 1e-9;
  private static final double LEAST = 1e-30;
  private static final double MOST = 1e30;

  /** An edge that leaves a loop, and how often it is taken. */
  private record Exit(Edge edge, double flow) {}

  private final Loops loops;

  /** These are all indexed by block id, those about a loop by its header's. */
  private final double[] frequency;

  private final double[] totalProbability;
  private final double[] trips;
  private final double[] exitScale;
  private final int[] place;

  /** Finds the loops itself. */
  public Frequencies(Function function) {
    this(function, new Loops(function));
  }

  /** For a function whose loops have been found. */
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
    IdentityHashMap<Loop, List<Exit>> exits = new IdentityHashMap<>(0);
    for (Loop loop : loops.innermostFirst()) {
      exits.put(loop, measure(loop, exits));
    }
    spread(blocks);
  }

  /**
   * Follows one iteration of a loop, in which each inner loop is known by its exits. Gives the
   * loop's own exits, for one entry into it.
   */
  private List<Exit> measure(Loop loop, IdentityHashMap<Loop, List<Exit>> innerExits) {
    List<Exit> exits = new ArrayList<>();
    frequency[loop.header().id()] = 1;
    for (Block block : loop.outline()) {
      double runs = Math.clamp(frequency[block.id()], LEAST, MOST);
      if (loops.of(block) == loop) {
        for (int s = 0; s < block.successorCount(); s++) {
          Edge edge = block.successor(s);
          send(edge, runs * weight(edge) / totalProbability[block.id()], loop, exits);
        }
      } else {
        for (Exit exit : Objects.requireNonNull(innerExits.remove(loops.of(block)))) {
          send(exit.edge, runs * exit.flow, loop, exits);
        }
      }
    }
    // In the loop around, the header collects what enters this one.
    frequency[loop.header().id()] = 0;
    double leaving = 0;
    for (Exit exit : exits) {
      leaving += exit.flow;
    }
    double expected = leaving * MOST_TRIPS <= 1 ? MOST_TRIPS : Math.max(1, 1 / leaving);
    trips[loop.header().id()] = expected;
    exitScale[loop.header().id()] = 1 / (Math.max(leaving, LEAST) * expected);
    for (int i = 0; i < exits.size(); i++) {
      exits.set(i, new Exit(exits.get(i).edge, exits.get(i).flow / Math.max(leaving, LEAST)));
    }
    return exits;
  }

  private void send(Edge edge, double flow, Loop loop, List<Exit> exits) {
    if (!loops.contains(loop, edge.target())) {
      exits.add(new Exit(edge, flow));
    } else if (place[edge.source().id()] < place[edge.target().id()]) {
      frequency[edge.target().id()] += flow;
    }
  }

  /** Sends one unit of flow from the entry through all the blocks. */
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

  /** How often a reachable block runs. */
  public double of(Block block) {
    return frequency[block.id()];
  }

  /** The flow along an edge, which is scaled for each loop that it leaves. */
  public double of(Edge edge) {
    Block source = edge.source();
    double flow = frequency[source.id()] * weight(edge) / totalProbability[source.id()];
    for (Loop left = loops.of(source);
        left != null && !loops.contains(left, edge.target());
        left = left.parent()) {
      flow *= exitScale[left.header().id()];
    }
    return flow;
  }

  /** The most iterations that are expected of one entry into a loop. */
  public static double mostTrips() {
    return MOST_TRIPS;
  }

  /** How often the loop's header runs for one entry into the loop. */
  public double trips(Loop loop) {
    return trips[loop.header().id()];
  }
}
