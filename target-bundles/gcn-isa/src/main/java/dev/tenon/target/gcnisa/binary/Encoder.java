package dev.tenon.target.gcnisa.binary;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.mir.Form;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.mir.Selection;
import dev.tenon.target.gcnisa.op.Constants;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Role;
import dev.tenon.target.gcnisa.op.Slot;
import dev.tenon.target.gcnisa.op.ValueType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Turns one hardware instruction with registers into bytes. It refuses what does not fit in the
 * fields. Whether the rest makes sense is for the validator to say.
 */
public final class Encoder {
  private final Instruction instruction;
  private final Opcode opcode;
  private final Layout layout;
  private long word;
  private @Nullable Integer literal;

  private Encoder(Instruction instruction, Chip chip) {
    this.instruction = instruction;
    opcode = instruction.opcode();
    layout = new Layout(opcode, instruction.form(), chip);
  }

  /**
   * The bytes. A branch goes by its {@link Modifier#IMM}; {@link Assembler} sets that.
   *
   * @throws IllegalArgumentException if the chip has no such encoding
   */
  public static byte[] encode(Instruction instruction, Chip chip) {
    return new Encoder(instruction, chip).encode();
  }

  /** SDWA's selection in the register: the modifier's, moved to where the operand starts. */
  static Selection placed(Instruction instruction, Modifier modifier) {
    Operand operand =
        modifier == Modifier.DST_SEL
            ? instruction.result(0)
            : instruction.operand(modifier == Modifier.SRC0_SEL ? 0 : 1);
    Selection selection = instruction.selection(modifier);
    int start = operand.hasRegister() ? operand.register().byteOffset() : 0;
    return Selection.of(start + selection.offset(), selection.bytes())
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "cannot encode " + instruction + ": its " + modifier + " is misaligned"));
  }

  private byte[] encode() {
    require(
        opcode.format() != Format.PSEUDO && opcode.existsOn(layout.chip()), "the chip lacks it");
    require(instruction.form() == Form.NATIVE || opcode.promotable(), "it has no such form");
    require(
        instruction.results().size() == opcode.results().size()
            && instruction.operands().size() == opcode.operands().size(),
        "it has other operands");
    word = layout.frame().naming(opcode, instruction.form()) | layout.filler();
    putModifiers();
    for (int i = 0; i < opcode.results().size(); i++) {
      put(instruction.result(i), opcode.results().get(i), layout.result(i));
    }
    for (int i = 0; i < opcode.operands().size(); i++) {
      put(instruction.operand(i), opcode.operands().get(i), layout.operand(i));
    }
    if (opcode.format() == Format.SCRATCH && layout.chip().has(Feature.ARCHITECTED_SCRATCH)) {
      word |= Layout.SCRATCH_VGPR.with(instruction.operand(0).isAbsent() ? 0 : 1);
    }
    if (literal != null) {
      word |= (long) literal << Integer.SIZE;
    }
    byte[] bytes = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putLong(word).array();
    return Arrays.copyOf(bytes, literal == null ? layout.bytes() : 8);
  }

  private void putModifiers() {
    ModifierFields fields = new ModifierFields(opcode, instruction.form(), layout.chip());
    for (Modifier modifier : Modifier.values()) {
      if (instruction.has(modifier) && !fits(modifier, fields.bits(modifier))) {
        throw failure("it has no room for its " + modifier);
      }
    }
    for (ModifierFields.Entry entry : fields.entries()) {
      int value =
          switch (entry.modifier()) {
            case SRC0_SEL, SRC1_SEL, DST_SEL -> placed(instruction, entry.modifier()).ordinal();
            default -> instruction.get(entry.modifier());
          };
      word |= entry.field().with(value >> entry.firstBit());
    }
  }

  private boolean fits(Modifier modifier, int bits) {
    int value = instruction.get(modifier);
    return switch (modifier) {
      case OFFSET ->
          value >= opcode.minOffset(layout.chip()) && value <= opcode.maxOffset(layout.chip());
      case IMM -> value >= Short.MIN_VALUE && value <= bits && bits != 0;
      default -> (value & ~bits) == 0 && bits != 0;
    };
  }

  private void put(Operand operand, Slot slot, Place place) {
    int code =
        switch (place.coding()) {
          case IMPLIED -> {
            require(slot.role() != Role.MASK || operand.isAt(Register.VCC), "its mask must be vcc");
            yield 0;
          }
          case LITERAL -> literal(operand, slot.type());
          case SOURCE -> source(operand, slot.type());
          case ACCUMULATOR_SOURCE -> Register.FIRST_VGPR + accumulator(operand);
          case ACCUMULATOR -> accumulator(operand);
          case SGPR -> scalar(operand, 1);
          case SGPR_PAIR -> scalar(operand, 2);
          case SGPR_QUAD -> scalar(operand, 4);
          case OPTIONAL_SGPR -> operand.isAbsent() ? place.field().mask() : scalar(operand, 1);
          case VGPR -> operand.isAbsent() ? 0 : vector(operand, place);
          case SDWA_SOURCE ->
              operand.isVgpr()
                  ? vector(operand, Place.IMPLIED)
                  : flagged(place, source(operand, slot.type()));
          case SDWA_MASK -> operand.isAt(Register.VCC) ? 0 : flagged(place, scalar(operand, 1));
          case SMEM_OFFSET -> {
            putScalarOffset(operand);
            yield 0;
          }
        };
    if (place.field().width() > 0 && code > place.field().mask()) {
      throw failure(operand + " does not fit in its field");
    }
    word |= place.field().with(code);
  }

  private void putScalarOffset(Operand offset) {
    if (offset.isAbsent()) {
      word |= Layout.SMEM_IMMEDIATE.with(1);
    } else if (instruction.has(Modifier.OFFSET) || instruction.has(Modifier.SOE)) {
      require(layout.chip().has(Feature.SMEM_SIGNED_OFFSETS), "it has room for one offset");
      word |=
          Layout.SMEM_IMMEDIATE.with(1)
              | Layout.SMEM_BOTH.with(1)
              | Layout.SMEM_SECOND_SGPR.with(scalar(offset, 1));
    } else {
      word |= Layout.SMEM_ONLY_SGPR.with(scalar(offset, 1));
    }
  }

  private int flagged(Place place, int code) {
    word |= place.flag().with(1);
    return code;
  }

  private int source(Operand operand, ValueType type) {
    if (operand.isConstant()) {
      return operand.isLiteral(type)
          ? literal(operand, type)
          : Constants.code(operand.bits(), type);
    }
    return register(operand).number();
  }

  private int literal(Operand operand, ValueType type) {
    require(
        operand.isConstant() && Constants.fitLiteral(operand.bits(), type),
        "no literal has that value");
    int bits = Constants.literal(operand.bits(), type);
    require(
        layout.takesLiteral() && (literal == null || literal == bits),
        "it has no room for a literal");
    literal = bits;
    return Constants.LITERAL;
  }

  private int scalar(Operand operand, int scale) {
    int number = register(operand).number();
    require(number < 128 && number % scale == 0, "it needs an aligned scalar register");
    return number / scale;
  }

  private int vector(Operand operand, Place place) {
    Register register = register(operand);
    require(
        register.isVector() && (!register.isAccumulator() || place.flag().width() > 0),
        "it needs a VGPR");
    return register.isAccumulator() ? flagged(place, register.index()) : register.index();
  }

  private int accumulator(Operand operand) {
    require(register(operand).isAccumulator(), "it needs an accumulator");
    return operand.register().index();
  }

  private Register register(Operand operand) {
    require(operand.hasRegister(), "it needs a register");
    return operand.register();
  }

  private void require(boolean condition, String otherwise) {
    if (!condition) {
      throw failure(otherwise);
    }
  }

  private IllegalArgumentException failure(String reason) {
    return new IllegalArgumentException(
        "cannot encode " + instruction + " for " + layout.chip() + ": " + reason);
  }
}
