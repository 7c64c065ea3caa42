package dev.tenon.phase.parser.flow;

import dev.tenon.model.Profile;
import java.lang.classfile.Opcode;
import java.util.Arrays;
import java.util.List;

/**
 * How likely each way out of a block is: from the profile, or else from the shape of the code. No
 * way gets a probability of zero.
 */
public final class Odds {
  /** Fewer runs than this do not show that a way is never taken. */
  private static final int TELLING_COUNT = 20;

  private static final double THROW = 0.01;
  private static final double MAX_TRIPS = 10_000;

  private final Code code;
  private final Profile profile;

  public Odds(Code code, Profile profile) {
    this.code = code;
    this.profile = profile;
  }

  /** The probability that the conditional branch that ends the block jumps. */
  public double taken(Node block) {
    double seen = profile.taken(block.last);
    if (seen > 0 && seen < 1) {
      return seen;
    }
    if (seen >= 0) {
      return seen == 0 ? unseen(block) : 1 - unseen(block);
    }
    double jump = weight(block, block.successors[0]);
    return jump / (jump + weight(block, block.successors[1]));
  }

  /** The probability of each successor of the switch that ends the block. */
  public double[] cases(Node block) {
    double[] seen = profile.cases(block.last);
    double[] odds = new double[block.successors.length];
    double unseen = unseen(block) / odds.length;
    double total = 0;
    for (int i = 0; i < odds.length; i++) {
      odds[i] = seen == null ? weight(block, block.successors[i]) : Math.max(seen[i], unseen);
      total += odds[i];
    }
    for (int i = 0; i < odds.length; i++) {
      odds[i] /= total;
    }
    return odds;
  }

  /** Whether the block's branch or switch ran often enough to bet against ways never taken. */
  public boolean isTelling(Node block) {
    long count = profile.count(block.last);
    return (count < 0 || count >= TELLING_COUNT) && profile.isMature();
  }

  /** The probability of something that has not happened yet: the rule of succession. */
  private double unseen(Node block) {
    long count = profile.count(block.last);
    return count < 0 ? THROW : Math.max(1.0 / (count + 2), 1e-9);
  }

  private double weight(Node block, Node successor) {
    if (successor.last >= 0 && code.opcode(successor.last) == Opcode.ATHROW) {
      return THROW;
    }
    return successor.loopDepth < block.loopDepth ? 1 / profile.usualTrips() : 1;
  }

  /** Gives each loop its {@link Loop#trips}, from the probability of coming round again. */
  public void estimateTrips(List<Node> order) {
    for (int i = order.size() - 1; i >= 0; i--) {
      Loop loop = order.get(i).loop;
      if (loop != null) {
        loop.trips = 1 / Math.max(1 - comingRound(loop, i, order), 1 / MAX_TRIPS);
      }
    }
  }

  private double comingRound(Loop loop, int header, List<Node> order) {
    double[] reaching = new double[order.size()];
    reaching[header] = 1;
    double round = 0;
    for (int member = header; member >= 0; member = loop.nextMember(member + 1)) {
      Node node = order.get(member);
      if (node.isDispatch()) {
        continue;
      }
      double runs = reaching[member] * (node.loop == null ? 1 : node.loop.trips);
      double[] odds = ofSuccessors(node);
      for (int i = 0; i < odds.length; i++) {
        int target = node.successors[i].order;
        if (target == header) {
          round += runs * odds[i];
        } else if (target > member) {
          reaching[target] += runs * odds[i];
        }
      }
    }
    return round;
  }

  private double[] ofSuccessors(Node block) {
    int count = block.successors.length;
    if (count > 1 && code.opcode(block.last).kind() == Opcode.Kind.BRANCH) {
      double taken = taken(block);
      return new double[] {taken, 1 - taken};
    }
    if (count > 1 && code.opcode(block.last) != Opcode.RET) {
      return cases(block);
    }
    double[] even = new double[count];
    Arrays.fill(even, 1.0 / count);
    return even;
  }
}
