package dev.tenon.target.gcn.timing;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Cfg;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Stage;
import dev.tenon.target.gcnisa.op.Sopp;
import dev.tenon.target.gcnisa.timing.Clause;
import dev.tenon.target.gcnisa.timing.Hazard;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Puts {@code s_nop} where the two instructions of a {@link Hazard} are too close, and where a
 * {@link Clause} could not be replayed. A no-op only adds distance, so one walk in the order of the
 * code will do for loops too.
 */
public final class NoOps {
  /** The place before an instruction of a block, so many wait states before the one in question. */
  private record Point(Block block, int index, int elapsed) {}

  private final Chip chip;
  private final List<Instruction> clause = new ArrayList<>();

  private NoOps(Chip chip) {
    this.chip = chip;
  }

  /** The kernel must have its waits, which count as wait states. It is then {@link Stage#FINAL}. */
  public static void insert(Kernel kernel) {
    NoOps noOps = new NoOps(kernel.chip());
    kernel.blocks().forEach(noOps::visit);
    kernel.stage(Stage.FINAL);
  }

  private void visit(Block block) {
    List<Instruction> code = block.instructions();
    for (int i = 0; i < code.size(); i++) {
      Instruction at = code.get(i);
      if (!clause.isEmpty() && !Clause.continues(clause.getLast(), at)) {
        clause.clear();
      }
      boolean breaks = chip.has(Feature.XNACK) && Clause.obstacle(clause, at) != null;
      int missing = Math.max(missing(at, new Point(block, i, 0)), breaks ? 1 : 0);
      if (missing > 0) {
        code.add(i++, Instruction.of(Sopp.S_NOP).set(Modifier.IMM, missing - 1));
        clause.clear();
      }
      clause.add(at);
    }
  }

  /** The most wait states that an instruction lacks on any path to a point. */
  private int missing(Instruction later, Point start) {
    int missing = 0;
    Set<Point> seen = new HashSet<>();
    Deque<Point> points = new ArrayDeque<>(List.of(start));
    while (!points.isEmpty()) {
      Point point = points.pop();
      if (point.elapsed() >= Hazard.MAX_WAIT_STATES || !seen.add(point)) {
        continue;
      }
      if (point.index() == 0) {
        for (Block from : point.block().predecessors(Cfg.LINEAR)) {
          points.push(new Point(from, from.instructions().size(), point.elapsed()));
        }
      } else {
        Instruction earlier = point.block().instructions().get(point.index() - 1);
        Hazard hazard = Hazard.between(chip, earlier, later);
        if (hazard != null) {
          missing = Math.max(missing, hazard.waitStates() - point.elapsed());
        }
        points.push(
            new Point(point.block(), point.index() - 1, point.elapsed() + Hazard.elapsed(earlier)));
      }
    }
    return missing;
  }
}
