package dev.tenon.target.gcnvalidator;

import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.mir.Temp;
import dev.tenon.target.gcnvalidator.Placement.Span;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Plays each block through on a register file that knows which value owns each byte. */
final class OverlapChecks {
  private static final int FREE = -1;

  private final Subject subject;
  private final Map<Integer, Instruction> definitions;
  private final Liveness liveness;

  /** Each temporary as it is defined, if that is with a register. */
  private final Map<Integer, Operand> homes = new HashMap<>();

  private final int[] owners = new int[Register.COUNT * 4];

  OverlapChecks(Subject subject, Map<Integer, Instruction> definitions, Liveness liveness) {
    this.subject = subject;
    this.definitions = definitions;
    this.liveness = liveness;
  }

  void run() {
    for (Instruction instruction : subject.instructions()) {
      for (Operand result : instruction.results()) {
        if (result.isTemp() && result.hasRegister()) {
          homes.putIfAbsent(result.temp().id(), result);
        }
      }
    }
    for (int block = 0; block < subject.blocks().size(); block++) {
      enter(block);
      subject.code(block).forEach(this::execute);
    }
  }

  private void enter(int block) {
    Arrays.fill(owners, FREE);
    for (int id : liveness.liveIn(block).stream().toArray()) {
      Operand home = homes.get(id);
      if (home == null) {
        continue;
      }
      for (int other : ownersOf(Span.of(home))) {
        subject.report(
            Rule.LIVE_OVERLAP,
            Objects.requireNonNull(definitions.get(id)),
            definitions.get(other),
            home + " and " + homes.get(other) + " are both live into b" + block);
      }
      take(home);
    }
  }

  private void execute(Instruction instruction) {
    List<Temp> dying = liveness.dyingAt(instruction);
    for (Temp temp : dying) {
      if (instruction.operands().stream()
          .noneMatch(it -> it.isLateKill() && it.isTemp() && it.temp().equals(temp))) {
        free(temp);
      }
    }
    for (Operand result : instruction.results()) {
      if (result.hasRegister()) {
        place(instruction, result);
      }
    }
    dying.forEach(this::free);
  }

  private void place(Instruction instruction, Operand result) {
    Set<Integer> overlapped = ownersOf(Span.of(result));
    for (int other : overlapped) {
      subject.report(
          Rule.RESULT_OVERLAP,
          instruction,
          definitions.get(other),
          result + " lands on " + homes.get(other) + ", which is live");
    }
    if (!subject.isOpaque(instruction)) {
      for (int other : ownersOf(Placement.written(instruction, result, subject.chip()))) {
        if (!overlapped.contains(other)) {
          subject.report(
              Rule.CLOBBERED_BYTES,
              instruction,
              definitions.get(other),
              "on "
                  + subject.chip()
                  + ", writing "
                  + result
                  + " also destroys "
                  + homes.get(other)
                  + ", which is live");
        }
      }
    }
    if (result.isTemp()) {
      take(result);
    }
  }

  private Set<Integer> ownersOf(Span span) {
    Set<Integer> ids = new TreeSet<>();
    for (int address = span.start(); address < span.end(); address++) {
      if (owners[address] != FREE) {
        ids.add(owners[address]);
      }
    }
    return ids;
  }

  private void take(Operand value) {
    Span span = Span.of(value);
    Arrays.fill(owners, span.start(), span.end(), value.temp().id());
  }

  private void free(Temp temp) {
    Operand home = homes.get(temp.id());
    Span span = home == null ? new Span(0, 0) : Span.of(home);
    for (int address = span.start(); address < span.end(); address++) {
      if (owners[address] == temp.id()) {
        owners[address] = FREE;
      }
    }
  }
}
