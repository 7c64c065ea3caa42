package dev.tenon.target.gcnvalidator;

import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.mir.Cfg;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Sopp;
import dev.tenon.target.gcnisa.op.Trait;
import dev.tenon.target.gcnisa.timing.Counter;
import dev.tenon.target.gcnisa.timing.Queue;
import dev.tenon.target.gcnisa.timing.Wait;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the accesses in flight along the linear CFG, and checks each use of their results. */
final class WaitChecks {
  private static final Wait EVERYTHING = new Wait(0, 0, 0);

  private final Subject subject;
  private final List<InFlight> atEntry = new ArrayList<>();

  /** Whether the counters never hold more than is known here, so that a wait can be called idle. */
  private final boolean countsAreKnown;

  WaitChecks(Subject subject) {
    this.subject = subject;
    countsAreKnown =
        !subject.origin().called()
            && subject.instructions().stream().noneMatch(it -> hides(it) || mayAlsoCount(it));
  }

  void run() {
    int count = subject.blocks().size();
    subject.blocks().forEach(_ -> atEntry.add(new InFlight()));
    BitSet stale = new BitSet();
    stale.set(0, count);
    for (int block = stale.nextSetBit(0); block >= 0; block = stale.nextSetBit(0)) {
      stale.clear(block);
      InFlight atExit = walk(block, false);
      for (int successor : subject.graph(Cfg.LINEAR).successors(block)) {
        if (atEntry.get(successor).merge(atExit)) {
          stale.set(successor);
        }
      }
    }
    for (int block = 0; block < count; block++) {
      walk(block, true);
    }
  }

  private InFlight walk(int block, boolean reporting) {
    InFlight state = new InFlight();
    state.merge(atEntry.get(block));
    for (Instruction instruction : subject.code(block)) {
      if (reporting && !subject.isOpaque(instruction)) {
        check(instruction, state);
      }
      Queue queue = Queue.of(instruction.opcode());
      if (hides(instruction)) {
        state.await(EVERYTHING);
      } else if (instruction.opcode() == Sopp.S_WAITCNT) {
        state.await(waitOf(instruction));
      } else if (queue != null) {
        state.issue(instruction, queue);
      }
    }
    return state;
  }

  private void check(Instruction instruction, InFlight state) {
    for (Operand operand : instruction.operands()) {
      Operand read = operand.isAt(Register.VCCZ) ? Operand.VCC : operand;
      awaited(instruction, read, null, state, " is read");
    }
    for (Operand result : instruction.results()) {
      awaited(instruction, result, Queue.of(instruction.opcode()), state, " is overwritten");
    }
    boolean busy = state.count(Counter.VM) + state.count(Counter.LGKM) > 0;
    if (instruction.opcode() == Sopp.S_BARRIER
        && busy
        && !subject.chip().has(Feature.BARRIER_BACKS_OFF)) {
      subject.report(
          Rule.BARRIER_WAIT,
          instruction,
          "on " + subject.chip() + " it needs s_waitcnt vmcnt(0) lgkmcnt(0)");
    }
    if (instruction.opcode() == Sopp.S_WAITCNT
        && countsAreKnown
        && Stream.of(Counter.values())
            .allMatch(it -> state.count(it) <= waitOf(instruction).of(it))) {
      subject.report(Rule.NEEDLESS_WAIT, instruction, "there is nothing to wait for");
    }
  }

  /** Checks that no load still has to write a register, unless it is ahead in the same queue. */
  private void awaited(
      Instruction instruction, Operand operand, @Nullable Queue own, InFlight state, String how) {
    for (int i = 0; operand.hasRegister() && i < operand.span(); i++) {
      for (Queue queue : Queue.values()) {
        InFlight.Load load = state.loadOf(operand.register().number() + i, queue);
        if (load != null && !(queue == own && queue.isOrdered())) {
          Wait needed =
              Wait.NONE.and(
                  queue.counter(), Math.min(load.age(), queue.counter().max(subject.chip()) - 1));
          subject.report(
              Rule.WAIT_COUNT,
              instruction,
              load.instruction(),
              operand + how + " before its load is over. It needs s_waitcnt " + needed);
        }
      }
    }
  }

  private Wait waitOf(Instruction instruction) {
    return Wait.decode(instruction.get(Modifier.IMM), subject.chip());
  }

  /** A callee waits for everything. An unknown instruction is given the benefit of the doubt. */
  private boolean hides(Instruction instruction) {
    return subject.isOpaque(instruction) || instruction.opcode().has(Trait.JUMPS);
  }

  private static boolean mayAlsoCount(Instruction instruction) {
    return instruction.format() == Format.FLAT
        || (instruction.format().isVmem() && instruction.operands().isEmpty());
  }
}
