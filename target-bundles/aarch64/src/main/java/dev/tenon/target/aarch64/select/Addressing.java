package dev.tenon.target.aarch64.select;

import static dev.tenon.target.aarch64.link.A64Linkage.SCRATCH;
import static dev.tenon.target.aarch64.select.Draft.distance;
import static dev.tenon.target.aarch64.select.Draft.operand;

import dev.tenon.codegen.select.Uses;
import dev.tenon.ir.Access;
import dev.tenon.ir.Compression;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.target.aarch64.asm.Address;
import dev.tenon.target.aarch64.asm.Alu;
import dev.tenon.target.aarch64.asm.Extend;
import dev.tenon.target.aarch64.asm.Register;
import dev.tenon.target.aarch64.asm.Size;
import dev.tenon.target.aarch64.emit.Emitter;
import org.jspecify.annotations.Nullable;

/**
 * The address of an access. Reshaping has left it an index or an offset; this takes in the shift
 * and the extension of the index. What one instruction cannot hold is summed up in the scratch
 * register.
 */
final class Addressing {
  private static final int NO_AREA = -1;

  private final Draft draft;
  private final Size size;
  private final int offset;
  private final int area;
  private final Source base;
  private final @Nullable Slot index;
  private final Extend extend;
  private final boolean scaled;
  private final @Nullable Instruction nullCheck;

  /** The address of a memory op, which takes over the null check before it if it can. */
  Addressing(Draft draft, Instruction access) {
    this.draft = draft;
    size = sizeOf(access);
    offset = access.attribute(Access.class).offset();
    nullCheck = draft.absorbNullCheck(access);
    Value start = access.operand(0);
    if (start instanceof Instruction frame && frame.op() == Op.FRAME_ADDRESS) {
      area = draft.selection().area(frame.attribute(FrameArea.class));
      base = () -> Register.SP;
    } else {
      area = NO_AREA;
      base = draft.read(isNarrowBase(start) ? operand(start, 0) : start);
    }
    Value term = access.operand(1);
    scaled = size != Size.BYTE && distance(term, Op.SHL) == size.shift();
    term = scaled ? operand(term, 0) : term;
    extend = term.is(Op.SEXT) ? Extend.SXTW : Extend.UXTX;
    if (term.is(0)) {
      index = null;
    } else {
      index = draft.read(extend == Extend.SXTW ? operand(term, 0) : term);
    }
  }

  /** How many bytes an access touches. */
  static Size sizeOf(Instruction access) {
    return Size.ofBytes(
        switch (access.op()) {
          case VECTOR_LOAD -> Vectors.bytesOf(access);
          case VECTOR_STORE -> Vectors.bytesOf(access.operand(2));
          default -> access.attribute(Access.class).storage().bytes();
        });
  }

  Size size() {
    return size;
  }

  /** The operand of a load or a store, which must be the very next instruction. */
  Address resolve(Emitter out) {
    Address address;
    if (index != null && displacement(out) == 0) {
      address = new Address.Indexed(base.register(), index.register(), extend, scaled);
    } else {
      address = out.asm().reach(size, Address.of(indexedBase(out), displacement(out)));
    }
    beforeAccess(out);
    return address;
  }

  /** As {@link #resolve}, for a pair that starts so many bytes from this access. */
  Address resolvePair(Emitter out, int distance) {
    Address address = Address.of(base.register(), displacement(out) + distance);
    if (!Address.reachesPair(size, displacement(out) + distance)) {
      out.asm().addAny(SCRATCH, base.register(), displacement(out) + distance);
      address = Address.of(SCRATCH, 0);
    }
    beforeAccess(out);
    return address;
  }

  /** The whole address in one register. Call {@link #beforeAccess} afterwards. */
  Register sum(Emitter out) {
    Register start = indexedBase(out);
    if (displacement(out) == 0) {
      return start;
    }
    out.asm().addAny(SCRATCH, start, displacement(out));
    return SCRATCH;
  }

  /** If the access stands in for a null check, records that it comes next. */
  void beforeAccess(Emitter out) {
    if (nullCheck != null) {
      out.faultsInPlaceOf(draft.machine(), nullCheck);
    }
  }

  private Register indexedBase(Emitter out) {
    if (index == null) {
      return base.register();
    }
    int shift = scaled ? size.shift() : 0;
    out.asm().alu(Alu.ADD, Size.DOUBLE, SCRATCH, base.register(), index.register(), extend, shift);
    return SCRATCH;
  }

  private int displacement(Emitter out) {
    return area == NO_AREA ? offset : out.areaOffset(area) + offset;
  }

  /** If the full reference is needed anyway, using the narrow one would keep both alive. */
  private boolean isNarrowBase(Value value) {
    Uses uses = draft.selection().uses();
    return value instanceof Instruction decompress
        && decompress.op() == Op.DECOMPRESS
        && MemoryRules.isIdentity(decompress.attribute(Compression.class))
        && (uses.isSingle(value) || uses.isOnlyAddress(value));
  }
}
