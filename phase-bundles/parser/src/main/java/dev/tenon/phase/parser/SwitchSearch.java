package dev.tenon.phase.parser;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.phase.parser.SwitchRanges.Range;
import java.util.ArrayDeque;
import java.util.List;

/**
 * Builds the tests that take a key to its range's target: a jump table where ranges are many and
 * dense, and elsewhere a binary search that halves the probability at each step.
 */
final class SwitchSearch {
  /** Fewer ranges than this are found faster by comparing. */
  private static final int MIN_TABLE_RANGES = 5;

  private static final int MAX_ENTRIES_PER_RANGE = 6;

  /** A range with more than this share is tested for ahead of a table. */
  private static final double DOMINANT = 0.6;

  /** A block that is reached by the keys of the ranges from first to last inclusive. */
  private record Span(Block block, int first, int last) {}

  private final Builder builder;
  private final Value key;
  private final List<Range> ranges;
  private final Block[] targets;
  private final double[] weights;
  private final ArrayDeque<Span> work = new ArrayDeque<>();

  private SwitchSearch(Builder builder, Value key, List<Range> ranges, Block[] targets) {
    this.builder = builder;
    this.key = key;
    this.ranges = ranges;
    this.targets = targets;
    this.weights = new double[ranges.size()];
    for (int i = 0; i < weights.length; i++) {
      weights[i] = ranges.get(i).probability();
    }
  }

  /** Ends the builder's block with the search among at least two ranges. */
  static void build(Builder builder, Value key, List<Range> ranges, Block[] targets) {
    SwitchSearch search = new SwitchSearch(builder, key, ranges, targets);
    search.decide(0, ranges.size() - 1);
    while (!search.work.isEmpty()) {
      Span span = search.work.pop();
      builder.at(span.block);
      search.decide(span.first, span.last);
    }
  }

  private void decide(int first, int last) {
    double total = weight(first, last);
    if (last - first == 2 && target(first) == target(last)) {
      double share = weights[first + 1] / total;
      builder.branch(
          isIn(first + 1, first + 1),
          new Edge(target(first + 1), share),
          new Edge(target(first), 1 - share));
      return;
    }
    // The outermost ranges are often huge. If they lead to one place, one test covers both.
    boolean bounded = last - first > 2 && target(first) == target(last);
    if (isDense(first, last)) {
      testDominant(first, last);
      table(first, last);
    } else if (bounded && isDense(first + 1, last - 1)) {
      testDominant(first, last);
      double outside = (weights[first] + weights[last]) / weight(first, last);
      Block inside = builder.function().newBlock();
      builder.branch(
          isIn(first + 1, last - 1),
          new Edge(inside, 1 - outside),
          new Edge(target(first), outside));
      builder.at(inside);
      table(first + 1, last - 1);
    } else {
      split(first, last, total);
    }
  }

  private void split(int first, int last, double total) {
    int heaviest = heaviest(first, last);
    if (heaviest > first && heaviest < last && testDominant(first, last)) {
      decide(first, last);
      return;
    }
    int middle = first;
    double below = weights[first];
    // Cutting off an end that is all that stands in the way of a table comes before balance.
    if (isDense(first, last - 1)) {
      middle = last - 1;
      below = weight(first, middle);
    } else if (!isDense(first + 1, last - 1) && !isDense(first + 1, last)) {
      while (middle + 1 < last && below + weights[middle + 1] / 2 < total / 2) {
        below += weights[++middle];
      }
    }
    builder.branch(
        builder.compare(Condition.LE, key, ranges.get(middle).high()),
        new Edge(blockFor(first, middle), below / total),
        new Edge(blockFor(middle + 1, last), weight(middle + 1, last) / total));
  }

  /** Takes the keys of a dominant range out of the search, if there is one. */
  private boolean testDominant(int first, int last) {
    int heaviest = heaviest(first, last);
    double total = weight(first, last);
    double share = weights[heaviest] / total;
    // Among ranges that hardly ever come up, none is worth a test of its own.
    if (share <= DOMINANT || weights[heaviest] < 0.2) {
      return false;
    }
    builder.leaveIf(isIn(heaviest, heaviest), share, target(heaviest));
    weights[heaviest] = (total - weights[heaviest]) * Builder.RARE + Double.MIN_NORMAL;
    return true;
  }

  private void table(int first, int last) {
    long low = ranges.get(first).low();
    Edge[] edges = new Edge[(int) (ranges.get(last).high() - low + 1)];
    double total = weight(first, last);
    for (int i = first; i <= last; i++) {
      Range range = ranges.get(i);
      for (long value = range.low(); value <= range.high(); value++) {
        edges[(int) (value - low)] =
            new Edge(target(i), weights[i] / total / (double) range.size());
      }
    }
    Value index = builder.refine(offset(low), Type.range(Kind.I32, 0, edges.length - 1));
    builder.terminate(Op.TABLE, null, null, new Value[] {index}, edges);
  }

  private boolean isDense(int first, int last) {
    long count = last - first + 1L;
    return count >= MIN_TABLE_RANGES
        && ranges.get(last).high() - ranges.get(first).low() < count * MAX_ENTRIES_PER_RANGE;
  }

  private Value isIn(int first, int last) {
    long low = ranges.get(first).low();
    long high = ranges.get(last).high();
    return low == high
        ? builder.compare(Condition.EQ, key, low)
        : builder.compare(Condition.ULE, offset(low), high - low);
  }

  private Value offset(long low) {
    return builder.op(Op.SUB, key, low);
  }

  private Block blockFor(int first, int last) {
    if (first == last) {
      return target(first);
    }
    Block block = builder.function().newBlock();
    work.push(new Span(block, first, last));
    return block;
  }

  private Block target(int range) {
    return targets[ranges.get(range).target()];
  }

  private int heaviest(int first, int last) {
    int heaviest = first;
    for (int i = first + 1; i <= last; i++) {
      heaviest = weights[i] > weights[heaviest] ? i : heaviest;
    }
    return heaviest;
  }

  private double weight(int first, int last) {
    double sum = 0;
    for (int i = first; i <= last; i++) {
      sum += weights[i];
    }
    return sum;
  }
}
