package dev.tenon.phase.parser;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Value;
import dev.tenon.model.HeapObject;
import dev.tenon.phase.parser.SwitchRanges.Range;
import dev.tenon.phase.parser.flow.Node;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * {@code tableswitch} and {@code lookupswitch}. The successors that a mature profile never saw
 * share one deoptimization, which runs the switch again.
 */
final class Switches {
  /** The number of the target that deoptimizes. The others are the ways out, from one on. */
  private static final int UNREACHED = 0;

  private Switches() {}

  static void build(Parse parse) {
    Node node = parse.node;
    int[] keys = new int[node.successorCount() - 1];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = parse.code.caseKey(parse.bci(), i);
    }
    Value key = parse.frame.peek(1);
    double[] seen = parse.profile.cases(parse.bci());
    boolean varies = key.type().min() < key.type().max();
    boolean telling = seen != null && varies && parse.odds.isTelling(node);
    Trap bet = telling ? parse.bet(Trap.Reason.UNREACHED) : null;

    HeapObject cells = parse.counting.cellsOfSwitch(parse, keys);
    BitSet reached = new BitSet();
    for (int i = 0; i <= keys.length; i++) {
      if (bet == null || seen == null || seen[i] > 0) {
        reached.set(node.successor(i).order());
      }
    }
    int[] ways = new int[keys.length + 1];
    BitSet open = new BitSet();
    for (int i = 0; i < ways.length; i++) {
      ways[i] = wayOf(node, i, cells != null);
      open.set(ways[i], reached.get(node.successor(i).order()));
    }
    int[] numbers = new int[open.length()];
    int count = 0;
    for (int way = open.nextSetBit(0); way >= 0; way = open.nextSetBit(way + 1)) {
      numbers[way] = ++count;
    }
    int[] targets = new int[ways.length];
    int[] lastCases = new int[count + 1];
    for (int i = 0; i < ways.length; i++) {
      targets[i] = open.get(ways[i]) ? numbers[ways[i]] : UNREACHED;
      lastCases[targets[i]] = i;
    }
    List<Range> ranges = SwitchRanges.of(keys, targets, parse.odds.cases(node), key.type());
    connect(parse, ranges, lastCases, bet, cells);
  }

  /**
   * Cases that lead to one place share a way. Counted ones keep apart, unless they lead to the
   * default, as the gaps of a table do.
   */
  private static int wayOf(Node node, int index, boolean counted) {
    Node successor = node.successor(index);
    if (!counted) {
      return successor.order();
    }
    int last = node.successorCount() - 1;
    return successor == node.successor(last) ? last : index;
  }

  /** Each target has the last case that leads to it, which stands for the others. */
  private static void connect(
      Parse parse,
      List<Range> ranges,
      int[] lastCases,
      @Nullable Trap bet,
      @Nullable HeapObject cells) {
    Builder builder = parse.builder;
    Block[] blocks = new Block[lastCases.length];
    double[] shares = new double[blocks.length];
    double total = 0;
    for (Range range : ranges) {
      if (shares[range.target()] == 0) {
        blocks[range.target()] =
            ranges.size() == 1 ? builder.leave() : builder.function().newBlock();
      }
      shares[range.target()] += range.probability();
      total += range.probability();
    }
    if (ranges.size() > 1) {
      SwitchSearch.build(builder, parse.frame.peek(1), ranges, blocks);
    }
    for (int i = 0; i < blocks.length; i++) {
      if (shares[i] == 0 || (ranges.size() > 1 && blocks[i].predecessorCount() == 0)) {
        continue;
      }
      builder.at(blocks[i]);
      if (i == UNREACHED) {
        builder.deoptimize(Objects.requireNonNull(bet), parse.state());
      } else {
        if (cells != null) {
          Counting.count(builder, cells, builder.i32(lastCases[i]));
        }
        Frame frame = parse.frame.copy();
        frame.drop(1);
        parse.flowTo(parse.node.successor(lastCases[i]), frame, shares[i] / total);
      }
    }
  }
}
