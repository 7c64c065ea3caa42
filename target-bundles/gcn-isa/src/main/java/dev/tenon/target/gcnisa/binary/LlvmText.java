package dev.tenon.target.gcnisa.binary;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.mir.Form;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.op.Constants;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Role;
import dev.tenon.target.gcnisa.op.Slot;
import dev.tenon.target.gcnisa.op.Sopk;
import dev.tenon.target.gcnisa.op.Sopp;
import dev.tenon.target.gcnisa.op.Trait;
import dev.tenon.target.gcnisa.op.ValueType;
import dev.tenon.target.gcnisa.timing.Wait;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Prints a hardware instruction with registers as LLVM's assembler reads it. */
public final class LlvmText {
  private static final List<String> OMOD = List.of("", " mul:2", " mul:4", " div:2");
  private static final List<String> UNUSED = List.of("PAD", "SEXT", "PRESERVE", "RESERVED");

  private final Instruction instruction;
  private final Opcode opcode;
  private final Chip chip;
  private final StringBuilder text = new StringBuilder();

  private LlvmText(Instruction instruction, Chip chip) {
    this.instruction = instruction;
    this.chip = chip;
    opcode = instruction.opcode();
  }

  /** The text. A branch has its distance in it, whatever its target block. */
  public static String of(Instruction instruction, Chip chip) {
    return new LlvmText(instruction, chip).print();
  }

  /**
   * Whether the text gives the same bytes. LLVM makes a literal inline if it looks as if it could.
   */
  static boolean isExact(Instruction instruction) {
    for (int i = 0; i < instruction.operands().size(); i++) {
      Operand operand = instruction.operand(i);
      Slot slot = instruction.opcode().operands().get(i);
      ValueType type = slot.type();
      if (slot.role() != Role.LITERAL
          && operand.isLiteral(type)
          && (Constants.isInline(operand.bits(), type)
              || Constants.isInline(
                  Integer.toUnsignedLong(Constants.literal(operand.bits(), type)), type))) {
        return false;
      }
    }
    return true;
  }

  private String print() {
    text.append(opcode.mnemonic(chip));
    if (opcode.promotable()) {
      text.append(
          switch (instruction.form()) {
            case NATIVE -> "_e32";
            case VOP3 -> "_e64";
            case SDWA -> "_sdwa";
            case DPP -> "_dpp";
          });
    }
    List<String> operands = operands();
    text.append(operands.isEmpty() ? "" : " ").append(String.join(", ", operands));
    if (opcode.format().isMemory()) {
      memoryModifiers();
    } else if (opcode.format().isValu()) {
      aluModifiers();
    }
    return text.toString();
  }

  private List<String> operands() {
    List<String> words = new ArrayList<>();
    for (int i = 0; i < opcode.results().size(); i++) {
      Role role = opcode.results().get(i).role();
      boolean inData = opcode.format() == Format.BUFFER && opcode.has(Trait.ATOMIC);
      if ((role == Role.RESULT || role == Role.MASK)
          && !instruction.result(i).isAbsent()
          && !inData) {
        words.add(registers(instruction.result(i)));
      }
    }
    switch (opcode.format()) {
      case FLAT -> add(words, Role.ADDRESS, Role.DATA);
      case GLOBAL, SCRATCH -> add(words, Role.ADDRESS, Role.DATA, Role.BASE);
      case BUFFER -> add(words, Role.DATA, Role.ADDRESS, Role.BASE, Role.SCALAR_OFFSET);
      default -> {
        for (int i = 0; i < opcode.operands().size(); i++) {
          Role role = opcode.operands().get(i).role();
          if (!role.isFixed() && role != Role.TIED) {
            words.add(modified(i));
          }
        }
      }
    }
    if (opcode.format() == Format.SOPK || opcode.has(Trait.IMMEDIATE) || opcode.has(Trait.BRANCH)) {
      boolean first = opcode == Sopk.S_SETREG_B32 || opcode == Sopk.S_SETREG_IMM32_B32;
      words.add(first ? 0 : words.size(), immediate());
    }
    return words;
  }

  private void add(List<String> words, Role... roles) {
    for (Role role : roles) {
      if (opcode.indexOf(role) >= 0) {
        words.add(operand(opcode.indexOf(role)));
      }
    }
  }

  private String immediate() {
    int bits = instruction.get(Modifier.IMM) & 0xFFFF;
    if (opcode == Sopp.S_WAITCNT && Wait.decode(bits, chip).encode(chip) == bits) {
      return Wait.decode(bits, chip).toString();
    }
    return opcode.format() == Format.SOPK ? hex(bits) : "" + bits;
  }

  private String modified(int index) {
    String plain = operand(index);
    if (opcode.has(Trait.PACKED)) {
      return plain;
    }
    // Modifiers count sources, and those come first in every form that has modifiers.
    if (instruction.bit(Modifier.SEXT, index)) {
      return "sext(" + plain + ")";
    }
    boolean abs = instruction.bit(opcode.has(Trait.MIX) ? Modifier.NEG_HI : Modifier.ABS, index);
    String inner = abs ? "|" + plain + "|" : plain;
    if (!instruction.bit(Modifier.NEG, index)) {
      return inner;
    }
    return instruction.operand(index).isConstant() && !abs ? "neg(" + inner + ")" : "-" + inner;
  }

  private String operand(int index) {
    Operand operand = instruction.operand(index);
    Slot slot = opcode.operands().get(index);
    if (operand.isAbsent()) {
      return opcode.format() == Format.SMEM ? hex(instruction.get(Modifier.OFFSET)) : "off";
    }
    if (!operand.isConstant()) {
      return registers(operand);
    }
    if (slot.role() == Role.LITERAL || operand.isLiteral(slot.type())) {
      return "0x" + Integer.toHexString(Constants.literal(operand.bits(), slot.type()));
    }
    int code = Constants.code(operand.bits(), slot.type());
    if (!Constants.isFloatCode(code)) {
      return "" + Constants.inlineBits(code, slot.type());
    }
    double value = Constants.floatOf(code);
    return Constants.bytes(slot.type()) == 8
        ? Double.toString(value)
        : Float.toString((float) value);
  }

  private static String registers(Operand operand) {
    Register first = operand.register();
    return (first.number() >= Register.VCCZ.number() && !first.isVector() ? "src_" : "")
        + first.name(operand.dwords());
  }

  private void memoryModifiers() {
    flag(Modifier.IDXEN, "idxen");
    flag(Modifier.OFFEN, "offen");
    int offset = instruction.get(Modifier.OFFSET);
    if (opcode.format() != Format.SMEM) {
      flag(Modifier.OFFSET, (opcode.has(Trait.TWO_OFFSETS) ? "offset0:" : "offset:") + offset);
      flag(Modifier.OFFSET1, "offset1:" + instruction.get(Modifier.OFFSET1));
    } else if (!instruction.operand(Role.SCALAR_OFFSET).isAbsent()
        && (offset != 0 || instruction.has(Modifier.SOE))) {
      text.append(" offset:").append(hex(offset));
    }
    boolean scopes = chip.has(Feature.CACHE_SCOPES) && opcode.format() != Format.SMEM;
    flag(Modifier.GLC, scopes ? "sc0" : "glc");
    flag(Modifier.SLC, scopes ? "nt" : "slc");
    flag(Modifier.SC1, scopes ? "sc1" : "scc");
  }

  private void aluModifiers() {
    bits(Modifier.OPSEL, "op_sel");
    bits(Modifier.OPSEL_HI, "op_sel_hi");
    if (opcode.has(Trait.PACKED)) {
      bits(Modifier.NEG, "neg_lo");
      bits(Modifier.NEG_HI, "neg_hi");
    }
    flag(Modifier.CLAMP, "clamp");
    text.append(OMOD.get(instruction.get(Modifier.OMOD)));
    if (instruction.form() == Form.SDWA) {
      if (opcode.format() != Format.VOPC) {
        selection(Modifier.DST_SEL);
        text.append(" dst_unused:UNUSED_").append(UNUSED.get(instruction.get(Modifier.DST_UNUSED)));
      }
      selection(Modifier.SRC0_SEL);
      if (opcode.sources() > 1) {
        selection(Modifier.SRC1_SEL);
      }
    } else if (instruction.form() == Form.DPP) {
      int control = instruction.get(Modifier.DPP_CTRL);
      text.append(' ').append(DppControl.text(control, chip).orElse("dpp_ctrl:" + hex(control)));
      text.append(" row_mask:").append(hex(instruction.get(Modifier.ROW_MASK)));
      text.append(" bank_mask:").append(hex(instruction.get(Modifier.BANK_MASK)));
      flag(Modifier.BOUND_CTRL, "bound_ctrl:1");
    }
  }

  private void selection(Modifier modifier) {
    text.append(' ').append(modifier).append(':').append(Encoder.placed(instruction, modifier));
  }

  private void bits(Modifier modifier, String name) {
    StringJoiner list = new StringJoiner(",", name + ":[", "]");
    for (int i = 0; i < opcode.sources(); i++) {
      list.add(instruction.bit(modifier, i) ? "1" : "0");
    }
    if (instruction.isVop3()) {
      list.add(instruction.bit(modifier, 3) ? "1" : "0");
    }
    flag(modifier, list.toString());
  }

  private void flag(Modifier modifier, String spelling) {
    if (instruction.has(modifier)) {
      text.append(' ').append(spelling);
    }
  }

  private static String hex(int value) {
    return (value < 0 ? "-0x" : "0x") + Integer.toHexString(Math.abs(value));
  }
}
