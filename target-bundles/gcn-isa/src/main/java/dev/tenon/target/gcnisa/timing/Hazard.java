package dev.tenon.target.gcnisa.timing;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Chips;
import dev.tenon.target.gcnisa.mir.Form;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.mir.Selection;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Role;
import dev.tenon.target.gcnisa.op.Sopk;
import dev.tenon.target.gcnisa.op.Sopp;
import dev.tenon.target.gcnisa.op.Trait;
import dev.tenon.target.gcnisa.op.Vop3;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The pairs of instructions that need wait states between them, because the hardware has no
 * interlock. Every instruction is one wait state, and {@code s_nop N} is N + 1. The distance counts
 * along every path of the linear CFG. Instructions must have their registers.
 */
@SuppressWarnings("ImmutableEnumChecker")
public enum Hazard {
  SGPR_TO_VMEM(
      Chips.ALL,
      5,
      "a VALU writes an SGPR or exec, and vector memory reads it",
      Hazard::valuScalars,
      Hazard::vmemReads),
  VGPR_TO_DPP(
      Chips.ALL, 2, "a VGPR is written, and DPP uses it", Hazard::vectorResults, Hazard::dppUses),
  EXEC_TO_DPP(
      Chips.ALL,
      5,
      "a VALU writes exec, and DPP follows",
      Hazard::valuScalars,
      it -> when(it.form() == Form.DPP, Operand.EXEC)),
  VCC_TO_DIV_FMAS(
      Chips.ALL,
      4,
      "a VALU writes vcc, and v_div_fmas follows",
      Hazard::valuScalars,
      it -> when(it.format() == Format.VOP3, it.operand(Role.VCC))),
  SGPR_TO_LANE_SELECT(
      Chips.ALL,
      4,
      "a VALU writes an SGPR, which then picks the lane to read or write",
      Hazard::valuScalars,
      Hazard::laneSelect),
  MASK_TO_ZERO_FLAG(
      Chips.ALL,
      5,
      "a VALU writes vcc or exec, and a VALU reads vccz or execz",
      Hazard::valuScalars,
      Hazard::zeroFlags),
  SETREG(
      Chips.ALL,
      2,
      "s_setreg, and then another access to that hardware register",
      it -> hardwareRegister(it, false),
      it -> hardwareRegister(it, true)),
  STORE_DATA(
      Chips.UNTIL_GFX90A,
      1,
      "vector memory stores over 8 bytes, and a VALU overwrites them",
      Hazard::wideStoreData,
      Hazard::valuVectors),
  STORE_DATA_GFX942(
      Chips.ONLY_GFX942,
      2,
      "vector memory stores over 8 bytes, and a VALU overwrites them",
      Hazard::wideStoreData,
      Hazard::valuVectors),
  TRANSCENDENTAL_RESULT(
      Chips.ONLY_GFX942,
      1,
      "another kind of VALU reads the result of a transcendental one",
      it -> it.opcode().has(Trait.TRANSCENDENTAL) ? it.results() : List.of(),
      it -> it.opcode().has(Trait.TRANSCENDENTAL) ? List.of() : valuReads(it)),
  PARTIAL_RESULT(
      Chips.ONLY_GFX942,
      1,
      "a VALU reads a result that SDWA or opsel placed, or a packed one",
      Hazard::shiftedResult,
      Hazard::valuReads),
  SGPR_TO_VALU(
      Chips.ONLY_GFX942,
      2,
      "a VALU writes an SGPR, and a VALU reads it",
      Hazard::valuScalars,
      Hazard::valuReads),
  VGPR_TO_READLANE(
      Chips.ONLY_GFX942,
      1,
      "a VALU writes a VGPR, and a lane of it is read",
      Hazard::valuVectors,
      it -> it.opcode().has(Trait.READS_LANE) ? it.operands() : List.of()),
  EXEC_TO_LANE_ACCESS(
      Chips.ONLY_GFX942,
      4,
      "a VALU writes exec, and a lane is read or written",
      Hazard::valuScalars,
      it ->
          when(
              it.opcode().has(Trait.READS_LANE) || it.opcode() == Vop3.V_WRITELANE_B32,
              Operand.EXEC));

  /** No hazard needs more wait states. */
  public static final int MAX_WAIT_STATES = 5;

  private static final Hazard[] ALL = values();

  private final Chips chips;
  private final int waitStates;
  private final String summary;

  /** The pair is a hazard if what these give for its two instructions shares a register. */
  private final Function<Instruction, List<Operand>> earlier;

  private final Function<Instruction, List<Operand>> later;

  Hazard(
      Chips chips,
      int waitStates,
      String summary,
      Function<Instruction, List<Operand>> earlier,
      Function<Instruction, List<Operand>> later) {
    this.chips = chips;
    this.waitStates = waitStates;
    this.summary = summary;
    this.earlier = earlier;
    this.later = later;
  }

  /** The hazard between two instructions that needs the most wait states. */
  public static @Nullable Hazard between(Chip chip, Instruction first, Instruction second) {
    Hazard worst = null;
    for (Hazard hazard : ALL) {
      if (hazard.chips.contains(chip)
          && (worst == null || hazard.waitStates > worst.waitStates)
          && hazard.links(first, second)) {
        worst = hazard;
      }
    }
    return worst;
  }

  /** How many wait states pass with an instruction. */
  public static int elapsed(Instruction instruction) {
    return instruction.opcode() == Sopp.S_NOP ? (instruction.get(Modifier.IMM) & 7) + 1 : 1;
  }

  public Chips chips() {
    return chips;
  }

  public int waitStates() {
    return waitStates;
  }

  public String summary() {
    return summary;
  }

  private boolean links(Instruction first, Instruction second) {
    for (Operand written : earlier.apply(first)) {
      for (Operand used : later.apply(second)) {
        if (written.sharesRegisterWith(used)) {
          return true;
        }
      }
    }
    return false;
  }

  private static List<Operand> valuScalars(Instruction it) {
    return it.format().isValu()
        ? it.results().stream().filter(Operand::isSgpr).toList()
        : List.of();
  }

  private static List<Operand> valuVectors(Instruction it) {
    return it.format().isValu() ? vectorResults(it) : List.of();
  }

  private static List<Operand> vectorResults(Instruction it) {
    return it.results().stream().filter(Operand::isVgpr).toList();
  }

  /** A result whose other bytes are kept is read too. */
  private static List<Operand> valuReads(Instruction it) {
    if (!it.format().isValu()) {
      return List.of();
    }
    boolean merges =
        it.get(Modifier.DST_UNUSED) == Selection.PRESERVE
            || (it.opcode().has(Trait.KEEPS_HALF) && it.opcode().has(Trait.MIX));
    return merges ? both(it.operands(), vectorResults(it)) : it.operands();
  }

  private static List<Operand> vmemReads(Instruction it) {
    return it.format().isVmem() ? both(it.operands(), List.of(Operand.EXEC)) : List.of();
  }

  /** The lanes that DPP leaves out keep the old result. */
  private static List<Operand> dppUses(Instruction it) {
    return it.form() == Form.DPP ? both(it.operands(), it.results()) : List.of();
  }

  private static List<Operand> laneSelect(Instruction it) {
    boolean selects = it.opcode() == Vop3.V_READLANE_B32 || it.opcode() == Vop3.V_WRITELANE_B32;
    return selects ? List.of(it.operand(1)) : List.of();
  }

  private static List<Operand> zeroFlags(Instruction it) {
    return valuReads(it).stream()
        .filter(operand -> operand.isAt(Register.VCCZ) || operand.isAt(Register.EXECZ))
        .map(flag -> flag.isAt(Register.VCCZ) ? Operand.VCC : Operand.EXEC)
        .toList();
  }

  /** Stands in for the hardware register by the SGPR of the same number. */
  private static List<Operand> hardwareRegister(Instruction it, boolean readsToo) {
    boolean sets = it.opcode() == Sopk.S_SETREG_B32 || it.opcode() == Sopk.S_SETREG_IMM32_B32;
    return sets || (readsToo && it.opcode() == Sopk.S_GETREG_B32)
        ? List.of(Operand.sgpr(it.get(Modifier.IMM) & 63, 1))
        : List.of();
  }

  private static List<Operand> wideStoreData(Instruction it) {
    Operand data = it.operand(Role.DATA);
    return when(
        it.format().isVmem() && data.bytes() > 8 && !it.operand(Role.SCALAR_OFFSET).isSgpr(), data);
  }

  /**
   * LLVM counts a VOP3P whose first source has opsel_hi as one of these, and so does this table.
   */
  private static List<Operand> shiftedResult(Instruction it) {
    boolean shifted =
        it.has(Modifier.DST_SEL) || it.bit(Modifier.OPSEL, 3) || it.bit(Modifier.OPSEL_HI, 0);
    return shifted ? vectorResults(it) : List.of();
  }

  private static List<Operand> when(boolean condition, Operand operand) {
    return condition ? List.of(operand) : List.of();
  }

  private static List<Operand> both(List<Operand> some, List<Operand> more) {
    return Stream.concat(some.stream(), more.stream()).toList();
  }
}
