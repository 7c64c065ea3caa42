package dev.tenon.target.gcnisa.binary;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.RegClass;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.mir.Selection;
import dev.tenon.target.gcnisa.op.Constants;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Role;
import dev.tenon.target.gcnisa.op.Slot;
import dev.tenon.target.gcnisa.op.Trait;
import dev.tenon.target.gcnisa.op.ValueType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the modifiers and operands of one instruction, whose opcode and form are known. */
final class FieldReader {
  private static final int FIRST_TRAP_REGISTER = 108;
  private static final int LAST_TRAP_REGISTER = 123;
  private static final int FIRST_APERTURE = 235;
  private static final int EXITING_WAVE = 239;
  private static final int LDS_DIRECT = 254;

  private final long word;
  private final Layout layout;
  private final Opcode opcode;
  private final Instruction instruction;
  private boolean literal;
  private @Nullable String invalid;
  private @Nullable String unknown;

  FieldReader(long word, Layout layout) {
    this.word = word;
    this.layout = layout;
    opcode = layout.opcode();
    instruction = new Instruction(opcode, List.of(), List.of()).form(layout.form());
  }

  Decoded read() {
    readModifiers();
    for (int i = 0; i < opcode.results().size(); i++) {
      Slot slot = opcode.results().get(i);
      boolean returns =
          !(opcode.format().isVmem() && opcode.has(Trait.ATOMIC)) || instruction.has(Modifier.GLC);
      instruction.results().add(returns ? operand(slot, layout.result(i)) : Operand.OFF);
    }
    for (int i = 0; i < opcode.operands().size(); i++) {
      Slot slot = opcode.operands().get(i);
      instruction
          .operands()
          .add(
              slot.role() == Role.ADDRESS
                  ? address(layout.operand(i))
                  : operand(slot, layout.operand(i)));
    }
    int bytes = literal ? 8 : layout.bytes();
    if (invalid != null) {
      return new Decoded.Invalid(opcode.mnemonic(layout.chip()) + " " + invalid, bytes);
    }
    return unknown == null
        ? new Decoded.Known(instruction, bytes)
        : new Decoded.Unknown(opcode.mnemonic(layout.chip()) + " " + unknown, bytes);
  }

  private void readModifiers() {
    List<ModifierFields.Entry> entries =
        new ModifierFields(opcode, layout.form(), layout.chip()).entries();
    entries.forEach(entry -> instruction.set(entry.modifier(), 0));
    for (ModifierFields.Entry entry : entries) {
      Modifier modifier = entry.modifier();
      int value = entry.field().of(word);
      boolean signed =
          modifier == Modifier.OFFSET
              ? opcode.minOffset(layout.chip()) < 0
              : modifier == Modifier.IMM && opcode.has(Trait.BRANCH);
      int unused = signed ? Integer.SIZE - entry.field().width() : 0;
      instruction.set(
          modifier, instruction.get(modifier) | (value << unused >> unused) << entry.firstBit());
    }
    for (Modifier modifier : List.of(Modifier.SRC0_SEL, Modifier.SRC1_SEL, Modifier.DST_SEL)) {
      if (instruction.get(modifier) > Selection.DWORD.ordinal()) {
        invalid = "has a reserved " + modifier;
      }
    }
    if (opcode.format() == Format.FLAT
        && !layout.chip().has(Feature.FLAT_OFFSETS)
        && new Field(0, 13).of(word) != 0) {
      invalid = "has an offset, which " + layout.chip() + " lacks";
    }
  }

  private Operand operand(Slot slot, Place place) {
    ValueType type = slot.type();
    int code = place.field().of(word);
    boolean flag = place.flag().of(word) != 0;
    return switch (place.coding()) {
      case IMPLIED -> implied(slot);
      case LITERAL -> literal(type);
      case SOURCE -> source(code, type);
      case ACCUMULATOR_SOURCE ->
          code < Register.FIRST_VGPR
              ? reject("needs an accumulator")
              : vector(code - Register.FIRST_VGPR, 1, true);
      case ACCUMULATOR -> vector(code, 1, true);
      case SGPR -> scalar(code, type.dwords());
      case SGPR_PAIR -> scalar(code * 2, type.dwords());
      case SGPR_QUAD -> scalar(code * 4, type.dwords());
      case OPTIONAL_SGPR ->
          code == place.field().mask() ? Operand.OFF : scalar(code, type.dwords());
      case VGPR -> vector(code, type.dwords(), flag);
      case SDWA_SOURCE -> flag ? source(code, type) : vector(code, type.dwords(), false);
      case SDWA_MASK -> flag ? scalar(code, 2) : Operand.VCC;
      case SMEM_OFFSET -> scalarOffset();
    };
  }

  private Operand implied(Slot slot) {
    return switch (slot.role()) {
      case MASK -> Operand.VCC;
      case TIED -> instruction.result(0);
      case OTHER -> operand(slot, layout.operand(0));
      case BASE -> Operand.OFF;
      default -> Instruction.fixed(slot.role());
    };
  }

  private Operand address(Place place) {
    Place base = opcode.format().isFlatLike() ? layout.operand(1) : Place.IMPLIED;
    boolean based = base.field().of(word) != base.field().mask();
    int dwords =
        switch (opcode.format()) {
          case BUFFER -> instruction.get(Modifier.OFFEN) + instruction.get(Modifier.IDXEN);
          case FLAT, GLOBAL -> based ? 1 : 2;
          case SCRATCH ->
              layout.chip().has(Feature.ARCHITECTED_SCRATCH)
                  ? Layout.SCRATCH_VGPR.of(word)
                  : based ? 0 : 1;
          default -> 1;
        };
    return dwords == 0 ? Operand.OFF : vector(place.field().of(word), dwords, false);
  }

  private Operand scalarOffset() {
    boolean immediate = Layout.SMEM_IMMEDIATE.of(word) != 0;
    boolean both = instruction.has(Modifier.SOE);
    if (!immediate) {
      instruction.set(Modifier.OFFSET, 0);
    }
    instruction.set(Modifier.SOE, immediate && both && !instruction.has(Modifier.OFFSET) ? 1 : 0);
    if (both) {
      return scalar(Layout.SMEM_SECOND_SGPR.of(word), 1);
    }
    return immediate ? Operand.OFF : scalar(Layout.SMEM_ONLY_SGPR.of(word), 1);
  }

  private Operand source(int code, ValueType type) {
    if (code >= Register.FIRST_VGPR) {
      return vector(code - Register.FIRST_VGPR, type.dwords(), false);
    }
    if (code == Constants.LITERAL) {
      return literal(type);
    }
    if (!Constants.isInlineCode(code)) {
      return scalar(code, type.dwords());
    }
    long bits = Constants.inlineBits(code, type);
    if (Constants.code(bits, type) != code) {
      unknown = "with a float constant for a 16-bit integer";
    }
    return Operand.constant(bits, Constants.bytes(type));
  }

  private Operand literal(ValueType type) {
    if (!layout.takesLiteral()) {
      return reject("cannot have a literal in this encoding");
    }
    literal = true;
    long bits = Constants.literalBits((int) (word >>> Integer.SIZE), type);
    return Constants.isInline(bits, type)
        ? Operand.literal(bits, Constants.bytes(type))
        : Operand.constant(bits, Constants.bytes(type));
  }

  private Operand scalar(int code, int dwords) {
    if ((code >= FIRST_TRAP_REGISTER && code <= LAST_TRAP_REGISTER)
        || code == EXITING_WAVE
        || code == LDS_DIRECT) {
      unknown = "with the special register " + code;
      return Operand.OFF;
    }
    boolean aperture = code >= FIRST_APERTURE && code < EXITING_WAVE;
    if (!Register.isKnown(code) || (aperture && layout.chip() == Chip.GFX803)) {
      return reject("names register " + code + ", which is reserved");
    }
    boolean fits =
        code < Chip.SGPRS
            ? code + dwords <= Chip.SGPRS
            : dwords == 1
                || (dwords == 2
                    && (code >= FIRST_APERTURE || (code % 2 == 0 && code != Register.M0.number())));
    return fits
        ? Operand.of(Register.numbered(code), RegClass.scalar(dwords))
        : reject("names " + dwords + " registers from " + Register.numbered(code) + " on");
  }

  private Operand vector(int index, int dwords, boolean accumulator) {
    Register first =
        Register.numbered(index + (accumulator ? Register.FIRST_ACCUMULATOR : Register.FIRST_VGPR));
    return index + dwords <= Chip.VGPRS
        ? Operand.of(first, RegClass.vector(dwords))
        : reject("names " + dwords + " registers from " + first + " on");
  }

  private Operand reject(String reason) {
    invalid = reason;
    return Operand.OFF;
  }
}
