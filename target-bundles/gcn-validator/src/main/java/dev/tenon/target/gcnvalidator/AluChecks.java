package dev.tenon.target.gcnvalidator;

import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.mir.Form;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.RegClass;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.op.Constants;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Role;
import dev.tenon.target.gcnisa.op.Slot;
import dev.tenon.target.gcnisa.op.Sop1;
import dev.tenon.target.gcnisa.op.Trait;
import dev.tenon.target.gcnisa.op.Vop1;
import dev.tenon.target.gcnisa.op.Vop3;
import dev.tenon.target.gcnisa.op.Vop3p;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Where the operands of scalar and vector arithmetic may come from. */
final class AluChecks extends InstructionChecks {
  AluChecks(Subject subject, Instruction instruction) {
    super(subject, instruction);
  }

  void run() {
    int literals = literals();
    if (opcode.format().isSalu()) {
      boolean takesConstants =
          opcode.format() == Format.SOPK
              ? opcode.indexOf(Role.LITERAL) >= 0
              : opcode != Sop1.S_SETPC_B64;
      for (Operand operand : mentions(instruction)) {
        require(
            !operand.isVgpr() && (takesConstants || !operand.isConstant()),
            Rule.SALU_OPERAND,
            "%s is no SGPR",
            operand);
      }
      return;
    }
    results();
    if (opcode.has(Trait.READS_LANE)) {
      require(
          instruction.operand(0).isVgpr(), Rule.LANE_READ, "%s is no VGPR", instruction.operand(0));
      require(
          opcode.sources() == 1 || !instruction.operand(1).isVgpr(),
          Rule.LANE_READ,
          "the lane is in a VGPR");
    } else if (opcode == Vop3.V_WRITELANE_B32) {
      laneWrite();
    } else {
      sources();
      constantBus(literals);
    }
    if (opcode == Vop3.V_DIV_SCALE_F32 || opcode == Vop3.V_DIV_SCALE_F64) {
      Operand scaled = instruction.operand(0);
      require(
          isSame(scaled, instruction.operand(1)) || isSame(scaled, instruction.operand(2)),
          Rule.DIV_SCALE,
          "%s is neither the denominator nor the numerator",
          scaled);
    }
  }

  /** Gives the number of distinct literals. */
  private int literals() {
    boolean hasRoom =
        instruction.form() == Form.NATIVE
            && (opcode.format().isSalu() || opcode.format().isShortValu());
    Set<Integer> values = new HashSet<>();
    for (int i = 0; i < opcode.operands().size(); i++) {
      Operand operand = instruction.operand(i);
      Slot slot = opcode.operands().get(i);
      boolean literal =
          slot.role() == Role.LITERAL
              ? require(operand.isConstant(), Rule.LITERAL_FORM, "%s must be a constant", operand)
              : operand.isLiteral(slot.type());
      if (literal) {
        require(
            hasRoom,
            Rule.LITERAL_FORM,
            "%s needs a literal, for which this encoding has no room",
            operand);
        require(
            Constants.fitLiteral(operand.bits(), slot.type()),
            Rule.LITERAL_VALUE,
            "no literal gives %s as %s",
            operand,
            slot.type());
        values.add(Constants.literal(operand.bits(), slot.type()));
      }
    }
    require(values.size() <= 1, Rule.LITERAL_VALUE, "it has %d different literals", values.size());
    return values.size();
  }

  private void results() {
    for (int i = 0; i < opcode.results().size(); i++) {
      Operand result = instruction.result(i);
      Role role = opcode.results().get(i).role();
      boolean scalar = role == Role.MASK || role.isFixed() || opcode.has(Trait.READS_LANE);
      require(
          result.isVgpr() != scalar,
          Rule.VALU_RESULT,
          "%s must be in %s",
          result,
          scalar ? "SGPRs" : "VGPRs");
      if (role == Role.MASK) {
        mask(result, instruction.form() == Form.SDWA && opcode.format() == Format.VOPC);
      }
    }
  }

  private void mask(Operand mask, boolean anyPair) {
    // VOP3 has a whole source field for a mask, which so may be a constant.
    boolean constant = mask.isConstant() && instruction.isVop3();
    require(
        constant || (mask.isSgpr() && mask.regClass().equals(RegClass.LANE_MASK)),
        Rule.LANE_MASK,
        "%s is no SGPR pair",
        mask);
    require(
        anyPair || instruction.isVop3() || !mask.hasRegister() || mask.isAt(Register.VCC),
        Rule.LANE_MASK,
        "outside VOP3, %s must be vcc",
        mask);
  }

  private void sources() {
    for (int i = 0; i < opcode.operands().size(); i++) {
      Operand operand = instruction.operand(i);
      Role role = opcode.operands().get(i).role();
      if (role == Role.MASK) {
        mask(operand, false);
      } else if (role == Role.SOURCE || role == Role.TIED) {
        boolean scalar = operand.isSgpr() || operand.isConstant();
        require(
            !scalar || (role == Role.SOURCE && takesScalar(i)),
            Rule.SCALAR_SOURCE,
            "%s must be in a VGPR",
            operand);
      }
    }
  }

  private boolean takesScalar(int source) {
    if (opcode == Vop1.V_SWAP_B32
        || opcode == Vop1.V_ACCVGPR_MOV_B32
        || opcode == Vop3p.V_ACCVGPR_READ_B32) {
      return false;
    }
    return switch (instruction.form()) {
      case NATIVE -> source == 0 || !opcode.format().isShortValu();
      case VOP3 -> true;
      case SDWA -> chip.has(Feature.SDWA_SCALARS);
      case DPP -> false;
    };
  }

  private void constantBus(int literals) {
    List<Operand> scalars = new ArrayList<>();
    for (Operand operand : instruction.operands()) {
      if (operand.isSgpr() && scalars.stream().noneMatch(seen -> isSame(seen, operand))) {
        scalars.add(operand);
      }
    }
    require(
        scalars.size() + literals <= 1,
        Rule.CONSTANT_BUS,
        "the constant bus carries one value, and it reads %s%s",
        scalars,
        literals > 0 ? " and a literal" : "");
  }

  private void laneWrite() {
    Operand value = instruction.operand(0);
    Operand lane = instruction.operand(1);
    Operand old = instruction.operand(2);
    require(
        !value.isVgpr() && !lane.isVgpr(),
        Rule.LANE_WRITE,
        "the value and the lane must be scalar");
    require(old.isVgpr() || old.isUndefined(), Rule.LANE_WRITE, "%s is no VGPR", old);
    require(
        !value.isSgpr()
            || !lane.isSgpr()
            || isSame(value, lane)
            || lane.isAt(Register.M0)
            || value.isAt(Register.M0),
        Rule.LANE_WRITE,
        "neither %s nor %s is m0",
        value,
        lane);
  }
}
