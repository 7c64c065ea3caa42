package dev.tenon.target.x86.select;

import dev.tenon.codegen.select.Uses;
import dev.tenon.ir.Access;
import dev.tenon.ir.Compression;
import dev.tenon.ir.Constant;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.target.x86.asm.Address;
import dev.tenon.target.x86.asm.Register;
import dev.tenon.target.x86.emit.Emitter;
import org.jspecify.annotations.Nullable;

/**
 * An address mode, {@code base + (index << shift) + displacement}. Reshaping has sorted an access's
 * terms into base, index and offset; this takes in the shift, the extension and the decompression
 * that are left. It is computed anew by each access.
 */
final class Addressing implements Source {
  private static final int NO_AREA = -1;

  private final Draft draft;
  private @Nullable Value base;
  private @Nullable Value index;
  private int shift;
  private int displacement;
  private int area = NO_AREA;
  private @Nullable Slot baseSlot;
  private @Nullable Slot indexSlot;
  private @Nullable Instruction nullCheck;

  private Addressing(Draft draft, Value base, @Nullable Value index, int displacement) {
    this.draft = draft;
    this.base = base;
    this.index = index;
    this.displacement = displacement;
  }

  /** The address of a memory op, which takes over the null check before it if it can. */
  static Addressing of(Draft draft, Instruction access) {
    int offset = access.attribute(Access.class).offset();
    Addressing address = new Addressing(draft, access.operand(0), access.operand(1), offset);
    address.foldIndex();
    address.foldBase();
    address.addOperands();
    address.nullCheck = draft.absorbNullCheck(access);
    return address;
  }

  /** The sum of two integers of one kind, for {@code lea}. */
  static Addressing sum(Draft draft, Value left, Value right) {
    boolean swap = scaled(draft, left) != null;
    Addressing sum = new Addressing(draft, swap ? right : left, swap ? left : right, 0);
    if (sum.foldConstantIndex()) {
      // The constant has left the index free for a sum that nothing else needs.
      Instruction inner = draft.single(swap ? right : left, Op.ADD);
      if (inner != null
          && !draft.foldsLoad(inner.operand(0))
          && !draft.foldsLoad(inner.operand(1))) {
        sum.takeTermsOf(inner);
      }
    }
    Instruction scaled = sum.index == null ? null : scaled(draft, sum.index);
    if (scaled != null) {
      sum.foldShift(scaled);
      sum.foldConstantBase();
    }
    sum.addOperands();
    return sum;
  }

  @Override
  public Address resolve(Emitter out) {
    if (nullCheck != null) {
      out.faultsInPlaceOf(draft.machine(), nullCheck);
    }
    Register indexRegister = indexSlot == null ? null : indexSlot.register();
    if (area != NO_AREA) {
      return Address.of(Register.RSP, indexRegister, shift, out.areaOffset(area) + displacement);
    }
    Register baseRegister = baseSlot == null ? null : baseSlot.register();
    return Address.of(baseRegister, indexRegister, shift, displacement);
  }

  /** The value as a small left shift that has no other user, or null. */
  private static @Nullable Instruction scaled(Draft draft, Value value) {
    Instruction shift = draft.single(value, Op.SHL);
    return shift != null && fitsShift(shift) ? shift : null;
  }

  private static boolean fitsShift(Instruction shift) {
    return shift.operand(1) instanceof Constant count
        && count.bits() >= 0
        && count.bits() <= Address.MAX_SHIFT;
  }

  private void takeTermsOf(Instruction sum) {
    boolean swap = sum.operand(0).is(Op.SHL);
    base = sum.operand(swap ? 1 : 0);
    index = sum.operand(swap ? 0 : 1);
    shift = 0;
  }

  private void foldShift(Instruction scaled) {
    shift = Draft.immediate(scaled.operand(1));
    index = scaled.operand(0);
  }

  private boolean foldConstantIndex() {
    if (index != null && displace(index, shift)) {
      index = null;
      shift = 0;
      return true;
    }
    return false;
  }

  private void foldConstantBase() {
    if (base != null && displace(base, 0)) {
      base = null;
    }
  }

  private void foldIndex() {
    if (index instanceof Instruction step && step.op() == Op.SHL && fitsShift(step)) {
      foldShift(step);
    }
    if (!foldConstantIndex()
        && index instanceof Instruction step
        && IntegerRules.isZeroExtension(step)) {
      index = step.operand(0); // Its upper half is zero already.
    }
  }

  private void foldBase() {
    foldConstantBase();
    if (base instanceof Instruction frame && frame.op() == Op.FRAME_ADDRESS) {
      area = draft.selection().area(frame.attribute(FrameArea.class));
      base = null;
    } else if (base instanceof Instruction decompress && decompress.op() == Op.DECOMPRESS) {
      foldDecompression(decompress);
    }
  }

  /** If the full reference is needed anyway, using the narrow one would keep both alive. */
  private void foldDecompression(Instruction decompress) {
    Compression compression = decompress.attribute(Compression.class);
    if (compression.base() != 0 || !isFree(decompress)) {
      return;
    }
    if (compression.shift() == 0) {
      base = decompress.operand(0);
    } else if (shift == 0 && compression.shift() <= Address.MAX_SHIFT) {
      base = index;
      index = decompress.operand(0);
      shift = compression.shift();
    }
  }

  /** Whether folding the value spares computing it. */
  private boolean isFree(Value value) {
    Uses uses = draft.selection().uses();
    return uses.isSingle(value) || uses.isOnlyAddress(value);
  }

  /** Adds a term to the displacement if it is a constant and the sum fits. */
  private boolean displace(Value term, int termShift) {
    if (!Draft.isImmediate(term)) {
      return false;
    }
    long sum = displacement + ((long) Draft.immediate(term) << termShift);
    if (sum != (int) sum) {
      return false;
    }
    displacement = (int) sum;
    return true;
  }

  private void addOperands() {
    if (base == null && area == NO_AREA && shift == 0) {
      base = index; // An address without a base always has four bytes of displacement.
      index = null;
    }
    baseSlot = base == null ? null : draft.use(base);
    indexSlot = index == null ? null : draft.use(index);
  }
}
