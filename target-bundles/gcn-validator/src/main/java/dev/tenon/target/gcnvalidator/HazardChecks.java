package dev.tenon.target.gcnvalidator;

import dev.tenon.target.gcnisa.mir.Cfg;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.timing.Clause;
import dev.tenon.target.gcnisa.timing.Hazard;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Looks back from each instruction, along every path, as far as a hazard or a clause can reach. */
final class HazardChecks {
  /** The point before an instruction of a block, so many wait states before the one checked. */
  private record Point(int block, int index, int elapsed) {}

  /** How many instructions LLVM looks back for a clause. */
  private static final int LLVMS_REACH = 5;

  private final Subject subject;

  HazardChecks(Subject subject) {
    this.subject = subject;
  }

  void run() {
    List<Instruction> clause = new ArrayList<>();
    for (Instruction instruction : subject.instructions()) {
      if (subject.isOpaque(instruction)) {
        clause.clear();
        continue;
      }
      lookBack(instruction);
      if (!clause.isEmpty() && !Clause.continues(clause.getLast(), instruction)) {
        clause.clear();
      }
      Instruction obstacle = subject.origin().xnack() ? Clause.obstacle(clause, instruction) : null;
      if (obstacle != null) {
        subject.report(
            isBeyondLlvm(instruction, clause) ? Rule.DISTANT_CLAUSE : Rule.CLAUSE,
            instruction,
            obstacle,
            "a replay of this clause would go wrong. It needs s_nop before it");
        clause.clear();
      }
      clause.add(instruction);
    }
  }

  /** Whether it is decoded code, and the last members of its clause alone would let it join. */
  private boolean isBeyondLlvm(Instruction next, List<Instruction> clause) {
    int first = Math.max(0, clause.size() - LLVMS_REACH);
    return subject.origin().offsets().containsKey(next)
        && Clause.obstacle(clause.subList(first, clause.size()), next) == null;
  }

  private void lookBack(Instruction later) {
    Set<Point> seen = new HashSet<>();
    Deque<Point> pending = new ArrayDeque<>();
    pending.add(new Point(subject.blockOf(later), subject.indexOf(later), 0));
    while (!pending.isEmpty()) {
      Point point = pending.remove();
      if (point.elapsed() >= Hazard.MAX_WAIT_STATES) {
        continue;
      }
      if (point.index() == 0) {
        for (int block : subject.graph(Cfg.LINEAR).predecessors(point.block())) {
          Point end = new Point(block, subject.code(block).size(), point.elapsed());
          if (seen.add(end)) {
            pending.add(end);
          }
        }
        continue;
      }
      Instruction earlier = subject.code(point.block()).get(point.index() - 1);
      if (!subject.isOpaque(earlier)) {
        check(earlier, later, point.elapsed());
        pending.add(
            new Point(point.block(), point.index() - 1, point.elapsed() + Hazard.elapsed(earlier)));
      }
    }
  }

  private void check(Instruction earlier, Instruction later, int elapsed) {
    Hazard hazard = Hazard.between(subject.chip(), earlier, later);
    if (hazard != null && elapsed < hazard.waitStates()) {
      subject.report(
          Rule.HAZARD,
          later,
          earlier,
          hazard.summary()
              + ": that needs "
              + hazard.waitStates()
              + " wait states, and has "
              + elapsed);
    }
  }
}
