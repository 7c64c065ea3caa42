package dev.tenon.ir;

import org.jspecify.annotations.Nullable;

/** An SSA value: a constant, a block's parameter, or an instruction's result. */
public abstract sealed class Value permits Constant, Parameter, Instruction {
  private final int id;
  private Type type;
  private @Nullable Value replacement;

  /** Whether it is a guard or a refinement that passes on its last operand. */
  final boolean refines;

  Value(int id, Type type, boolean refines) {
    this.id = id;
    this.refines = refines;
    this.type = type;
  }

  /** Unique in the function, and below {@link Function#valueCount}. */
  public final int id() {
    return id;
  }

  /** What is known about it. */
  public final Type type() {
    return type;
  }

  /** The kind of its type. */
  public final Kind kind() {
    return type.kind();
  }

  /** Changes what is claimed about the value, everywhere it is visible. The kind must stay. */
  public final void setType(Type changed) {
    if (changed.kind() != type.kind()) {
      throw new IllegalArgumentException(this + " is " + kind() + ", not " + changed.kind());
    }
    type = changed;
  }

  /** Makes every use of this value, in frame states and on edges too, a use of the other. */
  public final void replaceWith(Value other) {
    Value target = other.current();
    if (target == this || target.kind() != kind() || this instanceof Constant) {
      throw new IllegalArgumentException("cannot replace " + this + " with " + target);
    }
    replacement = target;
  }

  /** This value, or the one that has replaced it since it was obtained. */
  public final Value current() {
    return replacement == null ? this : lastFrom(replacement);
  }

  private Value lastFrom(Value first) {
    Value last = first;
    while (last.replacement != null) {
      last = last.replacement;
    }
    replacement = last;
    return last;
  }

  /** The same value at run time, without the guards and refinements that it passed through. */
  public final Value unrefined() {
    return replacement == null && !refines ? this : root();
  }

  private Value root() {
    Value value = current();
    while (value.refines) {
      value = ((Instruction) value).lastOperand();
    }
    return value;
  }

  /** Whether it is the result of an instruction with this op. */
  public final boolean is(Op op) {
    return this instanceof Instruction instruction && instruction.op() == op;
  }

  /** Whether it is this integer constant; true is 1. */
  public final boolean is(long integer) {
    return this instanceof Constant constant && kind().isInteger() && constant.bits() == integer;
  }

  @Override
  public String toString() {
    return "%" + id;
  }

  /** As {@code Arrays.copyOf}, which for references is a call into the VM in C1's code. */
  static Value[] resized(@Nullable Value[] values, int length) {
    Value[] copy = new Value[length];
    System.arraycopy(values, 0, copy, 0, Math.min(length, values.length));
    return copy;
  }
}
