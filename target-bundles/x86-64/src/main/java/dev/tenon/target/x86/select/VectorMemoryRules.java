package dev.tenon.target.x86.select;

import static dev.tenon.target.x86.asm.Register.XMM_BYTES;
import static dev.tenon.target.x86.link.X86Linkage.VECTOR_SCRATCH;

import dev.tenon.ir.Access;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.target.x86.asm.Address;
import dev.tenon.target.x86.asm.Masked;
import dev.tenon.target.x86.asm.Packed;
import dev.tenon.target.x86.asm.PackedAssembler;
import dev.tenon.target.x86.asm.Register;
import dev.tenon.target.x86.emit.Emitter;

/**
 * Loads, stores and gathers of vectors. Each touches exactly the bytes of its lanes, and with a
 * mask only those of the lanes that are set: the others cannot fault.
 *
 * <p>A host may have to step over an access to a file that has shrunk. HotSpot can tell the length
 * of {@code movdqu}, but not of {@code movups} without VEX, so floats move as integers do.
 */
final class VectorMemoryRules {
  private VectorMemoryRules() {}

  /** Whether there is an instruction that takes a mask, which it reads from a whole register. */
  static boolean hasMasked(Features features, Op access, Kind kind) {
    if (Term.bytesOf(kind) < XMM_BYTES) {
      return false;
    }
    if (kind.laneBits() < Integer.SIZE) {
      return features.avx512() && (access == Op.VECTOR_LOAD || access == Op.VECTOR_STORE);
    }
    return access == Op.GATHER ? features.avx2() : access != Op.SCATTER && features.avx();
  }

  static void load(Draft draft, Instruction load) {
    int bytes = Term.bytesOf(load.kind());
    Addressing address = Addressing.of(draft, load);
    Value given = load.mask();
    if (given == null) {
      Slot result = draft.def();
      draft.writes(out -> read(out, bytes, result.register(), address.resolve(out)));
      return;
    }
    Slot mask = draft.use(given);
    Slot result = draft.def();
    if (load.kind().laneBits() < Integer.SIZE) {
      Masked narrow =
          load.kind().lane() == Storage.BYTE ? Masked.VMOVDQU8_LOAD : Masked.VMOVDQU16_LOAD;
      draft.writes(
          out ->
              out.asm()
                  .packed(bytes)
                  .masked(narrow, result.register(), address.resolve(out), mask.register()));
      return;
    }
    Packed op =
        load.kind().laneBits() == Long.SIZE ? Packed.VMASKMOVPD_LOAD : Packed.VMASKMOVPS_LOAD;
    draft.writes(
        out ->
            out.asm()
                .packed(bytes)
                .binary(op, result.register(), mask.register(), address.resolve(out)));
  }

  private static void read(Emitter out, int bytes, Register result, Address address) {
    PackedAssembler asm = out.asm().packed(bytes);
    switch (bytes) {
      case Byte.BYTES, Short.BYTES -> {
        asm.binary(Packed.PXOR, result, result, result); // So as not to wait for its old value.
        asm.binary(LaneRules.INSERT.ofWidth(bytes), result, result, address, 0);
      }
      case Integer.BYTES -> asm.unary(Packed.MOVD_LOAD, result, address);
      case Long.BYTES -> asm.unary(Packed.MOVSD_LOAD, result, address);
      default -> asm.unary(Packed.MOVDQU_LOAD, result, address);
    }
  }

  static void store(Terms terms, Instruction store) {
    Kind kind = store.operand(2).kind();
    int bytes = Term.bytesOf(kind);
    int vector = terms.make(Term.of(store.operand(2)));
    Draft draft = terms.draft();
    Addressing address = Addressing.of(draft, store);
    Slot value = draft.use(vector);
    Value given = store.mask();
    if (given == null) {
      draft.writes(out -> write(out, bytes, address.resolve(out), value.register()));
      return;
    }
    Slot mask = draft.use(given);
    if (kind.laneBits() < Integer.SIZE) {
      Masked narrow = kind.lane() == Storage.BYTE ? Masked.VMOVDQU8_STORE : Masked.VMOVDQU16_STORE;
      draft.writes(
          out ->
              out.asm()
                  .packed(bytes)
                  .masked(narrow, address.resolve(out), value.register(), mask.register()));
      return;
    }
    Packed op = kind.laneBits() == Long.SIZE ? Packed.VMASKMOVPD_STORE : Packed.VMASKMOVPS_STORE;
    draft.writes(
        out ->
            out.asm()
                .packed(bytes)
                .maskedStore(op, address.resolve(out), mask.register(), value.register()));
  }

  private static void write(Emitter out, int bytes, Address address, Register value) {
    PackedAssembler asm = out.asm().packed(bytes);
    switch (bytes) {
      case Byte.BYTES, Short.BYTES ->
          asm.extract(LaneRules.EXTRACT.ofWidth(bytes), address, value, 0);
      case Integer.BYTES -> asm.store(Packed.MOVD_STORE, address, value);
      case Long.BYTES -> asm.store(Packed.MOVSD_STORE, address, value);
      default -> asm.store(Packed.MOVDQU_STORE, address, value);
    }
  }

  /** The instruction uses its mask up, so it gets one in the scratch register. */
  static void gather(Draft draft, Instruction gather) {
    Kind kind = gather.kind();
    Packed op = kind.laneBits() == Long.SIZE ? Packed.VPGATHERDQ : Packed.VPGATHERDD;
    int shift = Integer.numberOfTrailingZeros(kind.lane().bytes());
    int offset = gather.attribute(Access.class).offset();
    Slot base = draft.use(gather.operand(0));
    Slot indexes = draft.use(gather.operand(1));
    Value given = gather.mask();
    Slot mask = given == null ? null : draft.use(given);
    Slot result = draft.defEarly();
    draft.writes(
        out -> {
          PackedAssembler asm = out.asm().packed(Term.bytesOf(kind));
          Register lanes = result.register();
          if (mask == null) {
            asm.binary(Packed.PCMPEQD, VECTOR_SCRATCH, VECTOR_SCRATCH, VECTOR_SCRATCH);
          } else {
            asm.unary(Packed.MOVAPS, VECTOR_SCRATCH, mask.register());
          }
          out.asm().packed(XMM_BYTES).binary(Packed.PXOR, lanes, lanes, lanes);
          Address address = Address.of(base.register(), indexes.register(), shift, offset);
          asm.gather(op, lanes, address, VECTOR_SCRATCH);
        });
  }
}
