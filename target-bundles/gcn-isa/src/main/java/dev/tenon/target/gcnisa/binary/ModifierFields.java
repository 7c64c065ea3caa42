package dev.tenon.target.gcnisa.binary;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.mir.Form;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Trait;
import dev.tenon.target.gcnisa.op.Vmem;
import java.util.ArrayList;
import java.util.List;

/** Which modifiers each encoding has room for, and where. */
public final class ModifierFields {
  /** The bits of a modifier from {@code firstBit} on are in the field. */
  record Entry(Modifier modifier, int firstBit, Field field) {}

  private final List<Entry> entries = new ArrayList<>();
  private final Opcode opcode;
  private final Chip chip;

  public ModifierFields(Opcode opcode, Form form, Chip chip) {
    this.opcode = opcode;
    this.chip = chip;
    switch (form) {
      case NATIVE -> addNative();
      case VOP3 -> addVop3();
      case SDWA -> addSdwa();
      case DPP -> addDpp();
    }
  }

  /** The bits of a modifier's value that can be encoded. None, if the encoding lacks it. */
  public int bits(Modifier modifier) {
    int bits = 0;
    for (Entry entry : entries) {
      bits |= entry.modifier() == modifier ? entry.field().mask() << entry.firstBit() : 0;
    }
    return bits;
  }

  List<Entry> entries() {
    return entries;
  }

  private void addNative() {
    switch (opcode.format()) {
      case SOPK -> add(Modifier.IMM, 0, 16);
      case SOPP ->
          add(Modifier.IMM, 0, opcode.has(Trait.IMMEDIATE) || opcode.has(Trait.BRANCH) ? 16 : 0);
      case SMEM -> addSmem();
      case VOP3 -> addVop3();
      case VOP3P -> addVop3p();
      case DS -> addDs();
      case FLAT, GLOBAL, SCRATCH -> addFlat();
      case BUFFER -> addBuffer();
      default -> {}
    }
  }

  private void addVop3() {
    // A carry's register takes the place of abs and opsel.
    if (opcode.format() == Format.VOPC || opcode.results().size() < 2) {
      add(Modifier.ABS, 8, 3);
      add(Modifier.OPSEL, 11, chip.has(Feature.OPSEL) ? 4 : 0);
    }
    add(Modifier.CLAMP, 15, 1);
    add(Modifier.OMOD, 59, 2);
    add(Modifier.NEG, 61, 3);
  }

  private void addVop3p() {
    if (opcode.sources() == 1) {
      return; // A move to or from an accumulator.
    }
    add(Modifier.NEG_HI, 8, 3);
    add(Modifier.OPSEL, 11, 3);
    add(Modifier.CLAMP, 15, 1);
    add(Modifier.OPSEL_HI, 59, 2);
    add(Modifier.NEG, 61, 3);
    if (opcode.sources() == 3) {
      entries.add(new Entry(Modifier.OPSEL_HI, 2, Field.bit(14)));
    }
  }

  private void addSdwa() {
    if (opcode.format() == Format.VOPC) {
      add(Modifier.CLAMP, 45, chip.has(Feature.SDWA_COMPARE_CLAMP) ? 1 : 0);
    } else {
      add(Modifier.DST_SEL, 40, 3);
      add(Modifier.DST_UNUSED, 43, 2);
      add(Modifier.CLAMP, 45, 1);
      add(Modifier.OMOD, 46, chip.has(Feature.SDWA_SCALARS) ? 2 : 0);
    }
    for (int i = 0; i < opcode.sources(); i++) {
      add(i == 0 ? Modifier.SRC0_SEL : Modifier.SRC1_SEL, 48 + i * 8, 3);
      entries.add(new Entry(Modifier.SEXT, i, Field.bit(51 + i * 8)));
      entries.add(new Entry(Modifier.NEG, i, Field.bit(52 + i * 8)));
      entries.add(new Entry(Modifier.ABS, i, Field.bit(53 + i * 8)));
    }
  }

  private void addDpp() {
    add(Modifier.DPP_CTRL, 40, 9);
    add(Modifier.BOUND_CTRL, 51, 1);
    add(Modifier.BANK_MASK, 56, 4);
    add(Modifier.ROW_MASK, 60, 4);
    for (int i = 0; i < opcode.sources(); i++) {
      entries.add(new Entry(Modifier.NEG, i, Field.bit(52 + i * 2)));
      entries.add(new Entry(Modifier.ABS, i, Field.bit(53 + i * 2)));
    }
  }

  private void addSmem() {
    if (!opcode.operands().isEmpty()) {
      boolean signed = chip.has(Feature.SMEM_SIGNED_OFFSETS);
      add(Modifier.SOE, Layout.SMEM_BOTH.shift(), signed ? 1 : 0);
      add(Modifier.GLC, 16, 1);
      add(Modifier.OFFSET, 32, signed ? 21 : 20);
    }
  }

  private void addDs() {
    boolean two = opcode.has(Trait.TWO_OFFSETS);
    add(Modifier.OFFSET, 0, two ? 8 : 16);
    add(Modifier.OFFSET1, 8, two ? 8 : 0);
  }

  private void addFlat() {
    add(Modifier.OFFSET, 0, chip.has(Feature.FLAT_OFFSETS) ? 13 : 0);
    add(Modifier.GLC, 16, 1);
    add(Modifier.SLC, 17, 1);
    add(Modifier.SC1, 25, hasThirdCacheBit() ? 1 : 0);
  }

  private void addBuffer() {
    boolean accesses = !opcode.operands().isEmpty();
    if (accesses) {
      add(Modifier.OFFSET, 0, 12);
      add(Modifier.OFFEN, 12, 1);
      add(Modifier.IDXEN, 13, 1);
      add(Modifier.SLC, 17, 1);
    }
    boolean scoped = opcode == Vmem.WBL2.in(Format.BUFFER) || opcode == Vmem.INV.in(Format.BUFFER);
    if (accesses || (scoped && chip.has(Feature.CACHE_SCOPES))) {
      add(Modifier.GLC, 14, 1);
      add(Modifier.SC1, 15, hasThirdCacheBit() ? 1 : 0);
    }
  }

  /** The float atomics of gfx90a lack it. */
  private boolean hasThirdCacheBit() {
    boolean floats = opcode.has(Trait.ATOMIC) && opcode.results().getFirst().type().isFloat();
    return chip.has(Feature.CACHE_SCOPES) || (chip.has(Feature.SYSTEM_COHERENCE_BIT) && !floats);
  }

  private void add(Modifier modifier, int shift, int width) {
    if (width > 0) {
      entries.add(new Entry(modifier, 0, new Field(shift, width)));
    }
  }
}
