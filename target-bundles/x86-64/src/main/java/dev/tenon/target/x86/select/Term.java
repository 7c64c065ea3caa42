package dev.tenon.target.x86.select;

import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.target.x86.asm.Packed;
import dev.tenon.target.x86.asm.Register;
import org.jspecify.annotations.Nullable;

/**
 * An expression of packed instructions. A rule for vectors builds one, and {@link Terms} makes a
 * machine instruction of each step, so the allocator sees every intermediate result.
 *
 * <pre>Term.of(a).apply(PSLLD_IMMEDIATE, 3).commute(POR, Term.foldable(b))</pre>
 *
 * <p>An instruction works on registers as wide as the term that it is applied to. Beyond the bytes
 * of a narrow vector, a register may hold anything.
 */
final class Term {
  /** The machine value of a term that has none yet. */
  static final int UNMADE = -1;

  private static final Term[] NO_INPUTS = {};

  /** The width of the register: 16 or 32. */
  final int bytes;

  /** Null for a leaf, and for the view of a single input at another width. */
  final @Nullable Packed op;

  final Term[] inputs;
  int immediate;
  boolean commutes;

  // A leaf has a value of the IR, a constant, or only a machine value.
  @Nullable Value value;
  @Nullable Lanes constant;
  int machineValue = UNMADE;

  /** How many bytes the leaf's user would read of it in memory; zero if it must not. */
  int bytesRead;

  private Term(int bytes, @Nullable Packed op, Term... inputs) {
    this.bytes = Math.max(bytes, Register.XMM_BYTES);
    this.op = op;
    this.inputs = inputs;
  }

  /** The size of a value of this kind. */
  static int bytesOf(Kind kind) {
    return kind.bits() / Byte.SIZE;
  }

  /** A vector or a scalar. */
  static Term of(Value value) {
    return foldable(value, 0);
  }

  /** A value that the rule uses once, and whose load may become the operand of that instruction. */
  static Term foldable(Value value) {
    return foldable(value, Math.max(bytesOf(value.kind()), Register.XMM_BYTES));
  }

  /** As {@link #foldable(Value)}, for an instruction that reads only so many bytes. */
  static Term foldable(Value value, int bytesRead) {
    Term leaf = new Term(bytesOf(value.kind()), null, NO_INPUTS);
    leaf.value = value;
    leaf.bytesRead = bytesRead;
    return leaf;
  }

  static Term of(Lanes constant) {
    Term leaf = new Term(bytesOf(constant.kind()), null, NO_INPUTS);
    leaf.constant = constant;
    return leaf;
  }

  /** A constant with these lanes. */
  static Term of(Storage lane, long... lanes) {
    return of(Lanes.of(Kind.vector(lane, lanes.length), lanes));
  }

  /** A vector that a rule has defined by itself. */
  static Term made(int machineValue, int bytes) {
    Term leaf = new Term(bytes, null, NO_INPUTS);
    leaf.machineValue = machineValue;
    return leaf;
  }

  /** A constant as wide as this term, with the same bits in every such lane. */
  Term all(Storage lane, long bits) {
    return of(Lanes.all(Kind.vector(lane, bytes / lane.bytes()), bits));
  }

  Term zero() {
    return all(Storage.LONG, 0);
  }

  /** The same register, for instructions on so many bytes. */
  Term at(int width) {
    return new Term(width, null, this);
  }

  /** The lower or the upper 16 bytes. */
  Term half(int index) {
    return (index == 0 ? this : apply(Packed.VEXTRACTI128, 1)).at(Register.XMM_BYTES);
  }

  /** The instruction on this term and the others, in Intel's order. */
  Term apply(Packed instruction, Term... others) {
    Term[] all = new Term[1 + others.length];
    all[0] = this;
    System.arraycopy(others, 0, all, 1, others.length);
    return new Term(bytes, instruction, all);
  }

  Term apply(Packed instruction, int immediateByte) {
    Term term = new Term(bytes, instruction, this);
    term.immediate = immediateByte;
    return term;
  }

  Term apply(Packed instruction, Term second, int immediateByte) {
    Term term = new Term(bytes, instruction, this, second);
    term.immediate = immediateByte;
    return term;
  }

  Term apply(Packed instruction, Term second, Term third, int immediateByte) {
    Term term = new Term(bytes, instruction, this, second, third);
    term.immediate = immediateByte;
    return term;
  }

  /** An instruction whose two inputs may be exchanged. */
  Term commute(Packed instruction, Term second) {
    Term term = new Term(bytes, instruction, this, second);
    term.commutes = true;
    return term;
  }

  /** The term that this one is a view of, or else this one. */
  Term viewed() {
    Term term = this;
    while (term.op == null && term.inputs.length > 0) {
      term = term.inputs[0];
    }
    return term;
  }
}
