package dev.tenon.target.gcn.improve;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Form;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.RegClass;
import dev.tenon.target.gcnisa.mir.Selection;
import dev.tenon.target.gcnisa.op.Ds;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Pseudo;
import dev.tenon.target.gcnisa.op.Trait;
import dev.tenon.target.gcnisa.op.ValueType;
import dev.tenon.target.gcnisa.op.Vmem;
import dev.tenon.target.gcnisa.op.Vop2;
import dev.tenon.target.gcnisa.op.Vop3;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Lets instructions pick bytes and halves by themselves: by SDWA, by opsel, and as d16 accesses,
 * wherever the chip has these. What took the dword apart or put it together then becomes dead.
 */
final class SubDwords {
  /** A byte or a half of a VGPR, extended. */
  private record Field(Operand dword, Selection selection, boolean signed) {}

  private static final List<Modifier> SELECTIONS = List.of(Modifier.SRC0_SEL, Modifier.SRC1_SEL);

  private static final Map<Opcode, Opcode> UNSIGNED_BYTE = new HashMap<>();
  private static final Map<Opcode, Opcode> UNSIGNED_SHORT = new HashMap<>();
  private static final Map<Opcode, Opcode> LOW_HALF = new HashMap<>();
  private static final Map<Opcode, Opcode> HIGH_HALF = new HashMap<>();

  static {
    for (Format format : List.of(Format.FLAT, Format.GLOBAL)) {
      UNSIGNED_BYTE.put(Vmem.LOAD_SBYTE.in(format), Vmem.LOAD_UBYTE.in(format));
      UNSIGNED_SHORT.put(Vmem.LOAD_SSHORT.in(format), Vmem.LOAD_USHORT.in(format));
      LOW_HALF.put(Vmem.LOAD_USHORT.in(format), Vmem.LOAD_SHORT_D16.in(format));
      HIGH_HALF.put(Vmem.LOAD_USHORT.in(format), Vmem.LOAD_SHORT_D16_HI.in(format));
      HIGH_HALF.put(Vmem.LOAD_SSHORT.in(format), Vmem.LOAD_SHORT_D16_HI.in(format));
      HIGH_HALF.put(Vmem.STORE_BYTE.in(format), Vmem.STORE_BYTE_D16_HI.in(format));
      HIGH_HALF.put(Vmem.STORE_SHORT.in(format), Vmem.STORE_SHORT_D16_HI.in(format));
    }
    UNSIGNED_BYTE.put(Ds.DS_READ_I8, Ds.DS_READ_U8);
    UNSIGNED_SHORT.put(Ds.DS_READ_I16, Ds.DS_READ_U16);
    LOW_HALF.put(Ds.DS_READ_U16, Ds.DS_READ_U16_D16);
    HIGH_HALF.put(Ds.DS_READ_U16, Ds.DS_READ_U16_D16_HI);
    HIGH_HALF.put(Ds.DS_READ_I16, Ds.DS_READ_U16_D16_HI);
    HIGH_HALF.put(Ds.DS_WRITE_B8, Ds.DS_WRITE_B8_D16_HI);
    HIGH_HALF.put(Ds.DS_WRITE_B16, Ds.DS_WRITE_B16_D16_HI);
  }

  private final Kernel kernel;
  private final Definitions definitions;

  /** What {@link #finish} puts in the place of an earlier load. */
  private final Map<Instruction, Instruction> changes = new HashMap<>();

  SubDwords(Kernel kernel, Definitions definitions) {
    this.kernel = kernel;
    this.definitions = definitions;
  }

  /** Gives the instruction, which may have changed, or a better one. */
  Instruction improve(Instruction at, Block block) {
    if (at.opcode().has(Trait.STORE)) {
      return storeHighHalf(at, block);
    }
    if (at.opcode() == Vop2.V_AND_B32 && at.operand(1).isConstant()) {
      long mask = at.operand(1).bits();
      Instruction load =
          reload(
              at.operand(0),
              mask == 0xFF ? UNSIGNED_BYTE : mask == 0xFFFF ? UNSIGNED_SHORT : Map.of());
      if (load != null) {
        load.results().set(0, at.result(0));
        replace(at.operand(0), load);
        // The load now has this result, and is what later instructions are to find.
        definitions.define(load, kernel.blocks().get(definitions.block(at.operand(0))));
        return new Instruction(
            Pseudo.P_PARALLEL_COPY, List.of(at.operand(0)), List.of(at.result(0)));
      }
    }
    if (takesSdwa(at)) {
      for (int i = 0; i < at.operands().size(); i++) {
        Field field =
            at.opcode().operands().get(i).type().isFloat() ? null : fieldOf(at.operand(i), block);
        if (field != null) {
          at.operands().set(i, field.dword());
          at.form(Form.SDWA)
              .set(SELECTIONS.get(i), field.selection())
              .set(Modifier.SEXT, at.get(Modifier.SEXT) | (field.signed() ? 1 << i : 0));
        }
      }
    }
    return at;
  }

  /** Whether it can, with no copy of an operand. */
  private boolean takesSdwa(Instruction at) {
    Chip chip = kernel.chip();
    boolean takesScalars = chip.has(Feature.SDWA_SCALARS);
    return at.opcode().takesSdwa(chip)
        && at.results().size() == 1
        && at.result(0).isVgpr()
        && at.operands().stream()
            .allMatch(each -> each.isVgpr() || (takesScalars && !each.isLiteral(ValueType.U32)));
  }

  private @Nullable Field fieldOf(Operand operand, Block block) {
    Instruction at = definitions.of(operand);
    if (at == null || at.form() != Form.NATIVE || definitions.block(operand) != block.index()) {
      return null;
    }
    Opcode opcode = at.opcode();
    if (opcode == Vop2.V_AND_B32 && at.operand(1).isConstant()) {
      long mask = at.operand(1).bits();
      return (mask & (mask + 1)) == 0 ? field(at.operand(0), 0, Long.bitCount(mask), false) : null;
    }
    if ((opcode == Vop2.V_LSHRREV_B32 || opcode == Vop2.V_ASHRREV_I32)
        && at.operand(0).isConstant()) {
      long places = at.operand(0).bits();
      return field(at.operand(1), places, Integer.SIZE - places, opcode == Vop2.V_ASHRREV_I32);
    }
    return opcode == Vop3.V_BFE_U32 || opcode == Vop3.V_BFE_I32
        ? field(at.operand(0), at.operand(1).bits(), at.operand(2).bits(), opcode == Vop3.V_BFE_I32)
        : null;
  }

  private static @Nullable Field field(Operand dword, long offset, long bits, boolean signed) {
    return (bits == Byte.SIZE || bits == Short.SIZE) && offset % bits == 0
        ? new Field(
            dword,
            Selection.of((int) offset / Byte.SIZE, (int) bits / Byte.SIZE).orElseThrow(),
            signed)
        : null;
  }

  private Instruction storeHighHalf(Instruction store, Block block) {
    Opcode high = HIGH_HALF.get(store.opcode());
    Field field = fieldOf(store.operands().getLast(), block);
    if (high == null
        || !high.existsOn(kernel.chip())
        || field == null
        || field.selection().offset() != Short.BYTES
        || field.selection().bytes() < high.operands().getLast().type().bytes()) {
      return store;
    }
    Instruction changed = store.withOpcode(high);
    changed.operands().set(changed.operands().size() - 1, field.dword());
    return changed;
  }

  /**
   * A multiply-add whose factors a product in SDWA form has picked.
   *
   * @return the same by opsel; null unless both factors are halves with the product's signedness
   */
  @Nullable Instruction onHalves(Instruction fused, Instruction product) {
    boolean signed = fused.opcode() == Vop3.V_MAD_I32_I24;
    if ((!signed && fused.opcode() != Vop3.V_MAD_U32_U24) || !kernel.chip().has(Feature.OPSEL)) {
      return null;
    }
    int halves = 0;
    for (int i = 0; i < SELECTIONS.size(); i++) {
      Selection selection = product.selection(SELECTIONS.get(i));
      if (selection.bytes() != Short.BYTES || product.bit(Modifier.SEXT, i) != signed) {
        return null;
      }
      halves |= selection == Selection.WORD_1 ? 1 << i : 0;
    }
    return fused
        .withOpcode(signed ? Vop3.V_MAD_I32_I16 : Vop3.V_MAD_U32_U16)
        .set(Modifier.OPSEL, halves);
  }

  /** For {@code high << 16 | low} of two loads: each loads its half of one register. */
  Instruction loadHalves(Instruction at) {
    if (at.opcode() != Vop3.V_LSHL_OR_B32 || !at.operand(1).equals(Operand.constant(Short.SIZE))) {
      return at;
    }
    Instruction high = reload(at.operand(0), HIGH_HALF);
    Instruction low = reload(at.operand(2), LOW_HALF);
    if (high == null || low == null || !low.opcode().keepsHalf(kernel.chip())) {
      return at;
    }
    high.results().set(0, Operand.of(kernel.newTemp(RegClass.V2B)));
    low.results().set(0, Operand.of(kernel.newTemp(RegClass.V2B)));
    replace(at.operand(0), high);
    replace(at.operand(2), low);
    return Combining.instead(at, Pseudo.P_CREATE_VECTOR, low.result(0), high.result(0));
  }

  /** A copy of the load that gives a value which has one use, with the table's opcode for it. */
  private @Nullable Instruction reload(Operand value, Map<Opcode, Opcode> table) {
    Instruction load = definitions.of(value);
    Opcode other = load == null ? null : table.get(load.opcode());
    return load == null || other == null || definitions.uses(value) > 1
        ? null
        : load.withOpcode(other);
  }

  private void replace(Operand value, Instruction load) {
    changes.put(Objects.requireNonNull(definitions.of(value)), load);
  }

  /** Puts the changed loads in their places. */
  void finish() {
    for (Block block : kernel.blocks()) {
      block.instructions().replaceAll(this::latest);
    }
  }

  private Instruction latest(Instruction at) {
    Instruction changed = changes.get(at);
    return changed == null ? at : latest(changed);
  }
}
