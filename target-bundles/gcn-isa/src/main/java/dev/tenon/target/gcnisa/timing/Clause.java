package dev.tenon.target.gcnisa.timing;

import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Trait;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run of scalar memory instructions, or of vector memory instructions, with nothing between them.
 * On a chip with {@link Feature#XNACK} a page fault replays the whole run. So once it has more than
 * one instruction, it must not overwrite what it reads, nor store after it has loaded. Any other
 * instruction ends it, {@code s_nop} included.
 */
public final class Clause {
  private Clause() {}

  /** Whether the second instruction continues the clause that the first is in. */
  public static boolean continues(Instruction first, Instruction second) {
    return second.format() == Format.SMEM
        ? first.format() == Format.SMEM
        : second.format().isVmem() && first.format().isVmem();
  }

  /** The member of a clause so far, if any, because of which the next must not join it. */
  public static @Nullable Instruction obstacle(List<Instruction> clause, Instruction next) {
    boolean stores = next.opcode().has(Trait.STORE) || next.opcode().has(Trait.ATOMIC);
    if (clause.stream().noneMatch(Clause::loads)) {
      return null;
    }
    List<Instruction> all = new ArrayList<>(clause);
    all.add(next);
    for (Instruction member : clause) {
      if ((stores && loads(member))
          || all.stream()
              .anyMatch(other -> overwrites(member, other) || overwrites(other, member))) {
        return member;
      }
    }
    return overwrites(next, next) ? clause.getLast() : null;
  }

  private static boolean loads(Instruction instruction) {
    return instruction.results().stream().anyMatch(Operand::hasRegister);
  }

  /** A d16 load reads the register whose other half it keeps. */
  private static boolean overwrites(Instruction writer, Instruction reader) {
    List<Operand> read = new ArrayList<>(reader.operands());
    if (reader.opcode().has(Trait.KEEPS_HALF)) {
      read.addAll(reader.results());
    }
    return writer.results().stream()
        .anyMatch(result -> read.stream().anyMatch(result::sharesRegisterWith));
  }
}
