package dev.tenon.target.gcnisa.binary;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.binary.Place.Coding;
import dev.tenon.target.gcnisa.mir.Form;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Role;
import dev.tenon.target.gcnisa.op.Slot;
import dev.tenon.target.gcnisa.op.Trait;
import dev.tenon.target.gcnisa.op.Vop1;
import dev.tenon.target.gcnisa.op.Vop3p;

/** Where the operands of an opcode go, in one form and on one chip. */
record Layout(Opcode opcode, Form form, Chip chip) {
  /** SMEM has an immediate offset. Without it, that field holds the number of an SGPR. */
  static final Field SMEM_IMMEDIATE = Field.bit(17);

  /** SMEM also has an SGPR offset, in a field of its own. */
  static final Field SMEM_BOTH = Field.bit(14);

  static final Field SMEM_ONLY_SGPR = new Field(32, 7);
  static final Field SMEM_SECOND_SGPR = new Field(57, 7);

  /** With architected scratch: the instruction has an address in a VGPR. */
  static final Field SCRATCH_VGPR = Field.bit(13);

  Frame frame() {
    return Frame.of(opcode.format(), form);
  }

  /** Its size without a literal. */
  int bytes() {
    return form == Form.SDWA || form == Form.DPP ? 8 : frame().bytes;
  }

  /** Whether a literal may follow. */
  boolean takesLiteral() {
    return bytes() == 4;
  }

  Place result(int index) {
    return switch (opcode.results().get(index).role()) {
      case RESULT -> mainResult();
      case MASK -> maskResult();
      default -> Place.IMPLIED;
    };
  }

  Place operand(int index) {
    Role role = opcode.operands().get(index).role();
    int nth = 0;
    for (Slot earlier : opcode.operands().subList(0, index)) {
      nth += earlier.role() == role ? 1 : 0;
    }
    return switch (role) {
      case SOURCE -> source(nth);
      case LITERAL -> Place.LITERAL;
      case MASK -> form == Form.VOP3 ? source(2) : Place.IMPLIED;
      case ADDRESS -> Place.of(Coding.VGPR, 32, 8);
      case BASE -> base();
      case SCALAR_OFFSET ->
          frame() == Frame.SMEM
              ? Place.of(Coding.SMEM_OFFSET, 0, 0)
              : Place.of(Coding.SOURCE, 56, 8);
      case DATA -> data(40 + nth * 8);
      default -> Place.IMPLIED;
    };
  }

  /** Bits that nothing reads, but that LLVM sets. */
  long filler() {
    if (frame() != Frame.VOP3P || opcode.sources() == 3) {
      return 0;
    }
    return 1L << 14 | (opcode.sources() == 1 ? 3L << 59 : 0); // The absent sources' opsel_hi.
  }

  /** The bits for what Tenon does not model: GDS, loads into LDS, texture faults, volatility. */
  long unmodelledBits() {
    long top = chip.has(Feature.ACCUMULATORS) ? 0 : 1L << 55;
    return switch (frame()) {
      case SMEM -> 1L << 15;
      case DS -> 1L << 16;
      case FLAT -> top | (chip.has(Feature.ARCHITECTED_SCRATCH) ? 0 : 1L << 13);
      case BUFFER -> top | 1L << 16;
      default -> 0;
    };
  }

  private Place mainResult() {
    boolean accumulator = opcode == Vop3p.V_ACCVGPR_WRITE_B32 || opcode == Vop1.V_ACCVGPR_MOV_B32;
    Coding vector =
        opcode.has(Trait.READS_LANE) ? Coding.SGPR : accumulator ? Coding.ACCUMULATOR : Coding.VGPR;
    return switch (frame()) {
      case SOP1, SOP2, SOPK -> Place.of(Coding.SGPR, 16, 7);
      case SMEM -> Place.of(Coding.SGPR, 6, 7);
      case VOP1, VOP2 -> Place.of(vector, 17, 8);
      case VOP3, VOP3P -> Place.of(vector, 0, 8);
      case BUFFER -> data(40);
      default -> data(56);
    };
  }

  private Place maskResult() {
    boolean compares = opcode.format() == Format.VOPC;
    if (frame() == Frame.VOP3) {
      return compares ? Place.of(Coding.SGPR, 0, 8) : Place.of(Coding.SGPR, 8, 7);
    }
    return compares && form == Form.SDWA && chip.has(Feature.SDWA_SCALARS)
        ? Place.of(Coding.SDWA_MASK, 40, 7).flagged(Field.bit(47))
        : Place.IMPLIED;
  }

  private Place source(int nth) {
    boolean accumulator = opcode == Vop3p.V_ACCVGPR_READ_B32 || opcode == Vop1.V_ACCVGPR_MOV_B32;
    Coding any = accumulator ? Coding.ACCUMULATOR_SOURCE : Coding.SOURCE;
    return switch (frame()) {
      case SOP1, SOP2, SOPC -> Place.of(Coding.SOURCE, nth * 8, 8);
      case SOPK -> Place.of(Coding.SGPR, 16, 7);
      case VOP3, VOP3P -> Place.of(any, 32 + nth * 9, 9);
      default -> {
        int shift = nth == 0 ? 32 : 9;
        if (form == Form.SDWA && chip.has(Feature.SDWA_SCALARS)) {
          yield Place.of(Coding.SDWA_SOURCE, shift, 8).flagged(Field.bit(55 + nth * 8));
        }
        yield nth == 0 && form == Form.NATIVE
            ? Place.of(any, 0, 9)
            : Place.of(Coding.VGPR, shift, 8);
      }
    };
  }

  private Place base() {
    return switch (opcode.format()) {
      case SMEM -> Place.of(Coding.SGPR_PAIR, 0, 6);
      case BUFFER -> Place.of(Coding.SGPR_QUAD, 48, 5);
      case FLAT -> Place.IMPLIED;
      default -> Place.of(Coding.OPTIONAL_SGPR, 48, 7);
    };
  }

  private Place data(int shift) {
    Place place = Place.of(Coding.VGPR, shift, 8);
    return chip.has(Feature.ACCUMULATORS)
        ? place.flagged(Field.bit(frame() == Frame.DS ? 25 : 55))
        : place;
  }
}
