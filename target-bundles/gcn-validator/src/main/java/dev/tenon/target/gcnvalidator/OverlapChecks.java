package dev.tenon.target.gcnvalidator;

import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Temp;
import dev.tenon.target.gcnvalidator.Placement.Span;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Plays each block through on a register file that knows which value owns each byte. */
final class OverlapChecks {
  private final Subject subject;
  private final Map<Integer, Instruction> definitions;
  private final Liveness liveness;
  private final Origins origins;

  /** Each temporary as it is defined, if that is with a register. */
  private final Map<Integer, Operand> homes = new HashMap<>();

  /** The ids of those that hold their registers now. */
  private final BitSet live = new BitSet();

  OverlapChecks(Subject subject, Map<Integer, Instruction> definitions, Liveness liveness) {
    this.subject = subject;
    this.definitions = definitions;
    this.liveness = liveness;
    origins = new Origins(subject);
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
    live.clear();
    for (int id : liveness.liveIn(block).stream().toArray()) {
      Operand home = homes.get(id);
      if (home == null) {
        continue;
      }
      for (int other : rivalsOf(home)) {
        subject.report(
            Rule.LIVE_OVERLAP,
            Objects.requireNonNull(definitions.get(id)),
            definitions.get(other),
            home + " and " + homes.get(other) + " are both live into b" + block);
      }
      live.set(id);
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
    for (int other : rivalsOf(result)) {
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
      live.set(result.temp().id());
    }
  }

  private Set<Integer> ownersOf(Span span) {
    Set<Integer> ids = new TreeSet<>();
    for (int id = live.nextSetBit(0); id >= 0; id = live.nextSetBit(id + 1)) {
      Span owned = Span.of(home(id));
      if (owned.start() < span.end() && span.start() < owned.end()) {
        ids.add(id);
      }
    }
    return ids;
  }

  /** The live values that lie under one, but for those of which it only repeats the bytes. */
  private Set<Integer> rivalsOf(Operand value) {
    Set<Integer> ids = ownersOf(Span.of(value));
    if (value.isTemp()) {
      Instruction definition = definitions.get(value.temp().id());
      ids.removeIf(id -> definitions.get(id) != definition && origins.agree(value, home(id)));
    }
    return ids;
  }

  private Operand home(int id) {
    return Objects.requireNonNull(homes.get(id));
  }

  private void free(Temp temp) {
    live.clear(temp.id());
  }
}
