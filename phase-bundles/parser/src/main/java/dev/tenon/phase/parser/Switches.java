package dev.tenon.phase.parser;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Value;
import dev.tenon.phase.parser.SwitchRanges.Range;
import dev.tenon.phase.parser.flow.Node;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * {@code tableswitch} and {@code lookupswitch}. The successors that a mature profile never saw
 * share one deoptimization, which runs the switch again.
 */
final class Switches {
  /** The number of the target that deoptimizes. The others are distinct successors. */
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

    // A successor's number is its order plus one.
    int[] targets = new int[keys.length + 1];
    BitSet reached = new BitSet();
    for (int i = 0; i < targets.length; i++) {
      targets[i] = node.successor(i).order() + 1;
      if (bet == null || seen == null || seen[i] > 0) {
        reached.set(targets[i]);
      }
    }
    List<Node> successors = new ArrayList<>();
    int[] numbers = new int[reached.length()];
    for (int i = reached.nextSetBit(0); i >= 0; i = reached.nextSetBit(i + 1)) {
      successors.add(parse.graph.order().get(i - 1));
      numbers[i] = successors.size();
    }
    for (int i = 0; i < targets.length; i++) {
      targets[i] = reached.get(targets[i]) ? numbers[targets[i]] : UNREACHED;
    }
    List<Range> ranges = SwitchRanges.of(keys, targets, parse.odds.cases(node), key.type());
    connect(parse, ranges, successors, bet);
  }

  private static void connect(
      Parse parse, List<Range> ranges, List<Node> successors, @Nullable Trap bet) {
    Builder builder = parse.builder;
    Block[] blocks = new Block[successors.size() + 1];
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
        Frame frame = parse.frame.copy();
        frame.drop(1);
        parse.flowTo(successors.get(i - 1), frame, shares[i] / total);
      }
    }
  }
}
