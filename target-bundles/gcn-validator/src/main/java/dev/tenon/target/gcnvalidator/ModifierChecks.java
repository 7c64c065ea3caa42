package dev.tenon.target.gcnvalidator;

import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.binary.DppControl;
import dev.tenon.target.gcnisa.binary.ModifierFields;
import dev.tenon.target.gcnisa.mir.Form;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.mir.Selection;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Role;
import dev.tenon.target.gcnisa.op.Trait;
import dev.tenon.target.gcnisa.op.Vop2;
import dev.tenon.target.gcnisa.op.Vopc;

/** The modifiers of a hardware instruction, with SDWA, DPP and opsel. */
final class ModifierChecks extends InstructionChecks {
  private static final int RESULT_BIT = 3;

  ModifierChecks(Subject subject, Instruction instruction) {
    super(subject, instruction);
  }

  void run() {
    room();
    if (!opcode.format().isValu()) {
      return;
    }
    types();
    opsel();
    if (instruction.form() == Form.SDWA) {
      sdwa();
    } else if (instruction.form() == Form.DPP) {
      int control = instruction.get(Modifier.DPP_CTRL);
      require(opcode.takesDpp(), Rule.DPP, "%s works on more than dwords", opcode.mnemonic());
      require(
          DppControl.text(control, chip).isPresent(),
          Rule.DPP,
          "%s has no control 0x%x",
          chip,
          control);
    }
    if (opcode.format() == Format.VOP3P) {
      int bytes = instruction.result(0).bytes();
      require(
          bytes % 4 == 0 || (bytes == 2 && opcode.has(Trait.KEEPS_HALF)),
          Rule.PACKED_RESULT,
          "its result cannot have %d bytes",
          bytes);
    }
  }

  private void room() {
    ModifierFields fields = new ModifierFields(opcode, instruction.form(), chip);
    for (Modifier modifier : Modifier.values()) {
      if (!instruction.has(modifier) || hasOwnRule(modifier)) {
        continue;
      }
      int value = instruction.get(modifier);
      int bits = fields.bits(modifier);
      boolean fits =
          switch (modifier) {
            case IMM -> value >= Short.MIN_VALUE && value <= bits;
            case DST_UNUSED -> value >= 0 && value <= Selection.PRESERVE;
            default -> (value & ~bits) == 0;
          };
      require(
          bits != 0 && fits,
          Rule.MODIFIER,
          "on %s, this encoding has no %s(%d)",
          chip,
          modifier,
          value);
    }
  }

  private boolean hasOwnRule(Modifier modifier) {
    return switch (modifier) {
      case OFFSET, OFFSET1 -> opcode.format().isMemory();
      case OPSEL -> opcode.format().isValu();
      case CLAMP -> instruction.form() == Form.SDWA && opcode.format() == Format.VOPC;
      default -> false;
    };
  }

  private void types() {
    boolean givesFloat =
        !opcode.results().isEmpty() && opcode.results().getFirst().type().isFloat();
    boolean takesFloat = false;
    for (int i = 0; i < 3; i++) {
      boolean present = i < opcode.sources();
      boolean isFloat = present && opcode.operands().get(i).type().isFloat();
      boolean signs =
          instruction.bit(Modifier.NEG, i)
              || instruction.bit(Modifier.ABS, i)
              || instruction.bit(Modifier.NEG_HI, i);
      require(
          !signs || isFloat || (present && opcode.has(Trait.PACKED)),
          Rule.MODIFIER_TYPE,
          "source %d is no float, so it takes no neg or abs",
          i);
      require(
          !instruction.bit(Modifier.SEXT, i) || !isFloat,
          Rule.MODIFIER_TYPE,
          "source %d is a float, so it takes no sext",
          i);
      takesFloat |= isFloat;
    }
    boolean saturates =
        opcode.has(Trait.SATURATES) || opcode.has(Trait.PACKED) || instruction.form() == Form.SDWA;
    boolean classifies = opcode instanceof Vopc compare && compare.test() == Vopc.Test.CLASS;
    boolean clamps =
        (givesFloat || (takesFloat && opcode != Vop2.V_CNDMASK_B32) || saturates) && !classifies;
    require(
        !instruction.has(Modifier.CLAMP) || clamps,
        Rule.MODIFIER_TYPE,
        "%s does not clamp",
        opcode.mnemonic());
    require(
        !instruction.has(Modifier.OMOD) || givesFloat,
        Rule.MODIFIER_TYPE,
        "%s takes no omod",
        opcode.mnemonic());
  }

  private void opsel() {
    boolean packed = opcode.has(Trait.PACKED);
    int opsel = instruction.get(Modifier.OPSEL);
    boolean honoured =
        chip.has(Feature.OPSEL) && (opcode.has(Trait.OPSEL) || packed || opcode.has(Trait.MIX));
    if (!require(
            opsel == 0 || honoured,
            Rule.OPSEL_OPCODE,
            "on %s, %s has no opsel",
            chip,
            opcode.mnemonic())
        || !honoured) {
      return;
    }
    boolean halfResult = opcode.format() == Format.VOP3 && opcode.has(Trait.KEEPS_HALF);
    int present = (1 << opcode.sources()) - 1 | (halfResult ? 1 << RESULT_BIT : 0);
    require(
        (opsel & ~present) == 0,
        Rule.OPSEL_OPERAND,
        "opsel(%d) names a half that is not there",
        opsel);
    for (int i = 0; i < opcode.sources(); i++) {
      unplaced(
          instruction.operand(i),
          instruction.bit(Modifier.OPSEL, i) || (packed && instruction.bit(Modifier.OPSEL_HI, i)));
    }
    unplaced(instruction.result(0), instruction.bit(Modifier.OPSEL, RESULT_BIT));
  }

  private void unplaced(Operand operand, boolean high) {
    require(
        !high || !operand.isTemp() || operand.hasRegister() || operand.bytes() > 2,
        Rule.OPSEL_OPERAND,
        "%s has no high half, and no register yet",
        operand);
  }

  private void sdwa() {
    require(
        opcode.takesSdwa(chip),
        Rule.SDWA_OPCODE,
        "on %s, %s takes no SDWA",
        chip,
        opcode.mnemonic());
    for (int i = 0; i < opcode.sources(); i++) {
      Operand operand = instruction.operand(i);
      Selection selection = instruction.selection(i == 0 ? Modifier.SRC0_SEL : Modifier.SRC1_SEL);
      require(
          operand.isConstant() || selection.offset() + selection.bytes() <= operand.bytes(),
          Rule.SDWA_SELECTION,
          "%s is not inside %s",
          selection,
          operand);
    }
    Operand result = instruction.result(0);
    if (opcode.format() == Format.VOPC) {
      int clamp = instruction.get(Modifier.CLAMP);
      require(
          clamp == 0 || (clamp == 1 && chip.has(Feature.SDWA_COMPARE_CLAMP)),
          Rule.SDWA_COMPARE,
          "on %s it cannot clamp",
          chip);
      require(
          chip.has(Feature.SDWA_SCALARS) || !result.hasRegister() || result.isAt(Register.VCC),
          Rule.SDWA_COMPARE,
          "on %s it must write vcc",
          chip);
      return;
    }
    Selection selection = instruction.selection(Modifier.DST_SEL);
    require(
        result.bytes() >= 4 || (selection.offset() == 0 && selection.bytes() == result.bytes()),
        Rule.SDWA_SELECTION,
        "%s is not the whole of %s",
        selection,
        result);
    require(
        opcode.indexOf(Role.TIED) < 0 || selection == Selection.DWORD,
        Rule.SDWA_SELECTION,
        "v_mac writes a whole dword");
  }
}
