package dev.tenon.target.gcnisa.mir;

import dev.tenon.target.gcnisa.op.Constants;
import dev.tenon.target.gcnisa.op.ValueType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An operand or a result. Before allocation, a temporary that has a register is fixed to it.
 * Immutable.
 */
public final class Operand {
  /** What an operand is. */
  private enum Kind {
    TEMP,
    /** Registers that belong to no temporary: exec, an unused scc result, all in lowered code. */
    REGISTER,
    /** Inline if its slot allows, and else a literal. */
    CONSTANT,
    /** A constant that is a literal even where it could be inline. */
    LITERAL,
    /** Any value will do. */
    UNDEFINED,
    /** An optional address is left out, or an atomic's result. */
    ABSENT
  }

  public static final Operand OFF = new Operand(Kind.ABSENT, RegClass.S1, 0, null, false);
  public static final Operand SCC = of(Register.SCC, RegClass.S1);
  public static final Operand VCC = of(Register.VCC, RegClass.LANE_MASK);
  public static final Operand EXEC = of(Register.EXEC, RegClass.LANE_MASK);
  public static final Operand M0 = of(Register.M0, RegClass.S1);

  private final Kind kind;
  private final RegClass regClass;

  /** A temporary's id, or a constant's bits. */
  private final long value;

  private final @Nullable Register register;
  private final boolean lateKill;

  private Operand(
      Kind kind, RegClass regClass, long value, @Nullable Register register, boolean lateKill) {
    this.kind = kind;
    this.regClass = regClass;
    this.value = value;
    this.register = register;
    this.lateKill = lateKill;
  }

  public static Operand of(Temp temp) {
    return new Operand(Kind.TEMP, temp.regClass(), temp.id(), null, false);
  }

  public static Operand of(Register register, RegClass regClass) {
    return new Operand(Kind.REGISTER, regClass, 0, register, false);
  }

  public static Operand sgpr(int index, int dwords) {
    return of(Register.sgpr(index), RegClass.scalar(dwords));
  }

  public static Operand vgpr(int index, int dwords) {
    return of(Register.vgpr(index), RegClass.vector(dwords));
  }

  /** A constant of 32 bits. */
  public static Operand constant(int bits) {
    return constant(bits, 4);
  }

  /** A constant of 1, 2, 4 or 8 bytes. */
  public static Operand constant(long bits, int bytes) {
    return number(Kind.CONSTANT, bits, bytes);
  }

  public static Operand literal(long bits, int bytes) {
    return number(Kind.LITERAL, bits, bytes);
  }

  public static Operand undefined(RegClass regClass) {
    return new Operand(Kind.UNDEFINED, regClass, 0, null, false);
  }

  private static Operand number(Kind kind, long bits, int bytes) {
    return new Operand(
        kind, new RegClass(false, bytes, true), Constants.signExtend(bits, bytes), null, false);
  }

  /** This temporary or register, in another place. */
  public Operand at(Register place) {
    if (kind != Kind.TEMP && kind != Kind.REGISTER) {
      throw new IllegalStateException(this + " cannot have a register");
    }
    return new Operand(kind, regClass, value, place, lateKill);
  }

  /** This operand, but no result of its instruction may share its registers even if it dies. */
  public Operand killedLate() {
    return new Operand(kind, regClass, value, register, true);
  }

  /** A constant's class is scalar, with the constant's size. */
  public RegClass regClass() {
    return regClass;
  }

  public int bytes() {
    return regClass.bytes();
  }

  public int dwords() {
    return regClass.dwords();
  }

  public boolean isTemp() {
    return kind == Kind.TEMP;
  }

  public boolean isConstant() {
    return kind == Kind.CONSTANT || kind == Kind.LITERAL;
  }

  public boolean isUndefined() {
    return kind == Kind.UNDEFINED;
  }

  public boolean isAbsent() {
    return kind == Kind.ABSENT;
  }

  /** Whether it is a temporary or registers, in the vector file. */
  public boolean isVgpr() {
    return (kind == Kind.TEMP || kind == Kind.REGISTER) && regClass.vector();
  }

  /** Whether it is a temporary or registers, in the scalar file. Special registers count. */
  public boolean isSgpr() {
    return (kind == Kind.TEMP || kind == Kind.REGISTER) && !regClass.vector();
  }

  /** Whether it takes a literal in a slot of this type. */
  public boolean isLiteral(ValueType type) {
    return kind == Kind.LITERAL || (kind == Kind.CONSTANT && !Constants.isInline(value, type));
  }

  public boolean isLateKill() {
    return lateKill;
  }

  public boolean hasRegister() {
    return register != null;
  }

  /** Whether it starts at that register. */
  public boolean isAt(Register place) {
    return place.equals(register);
  }

  public Temp temp() {
    if (kind != Kind.TEMP) {
      throw new IllegalStateException(this + " is no temporary");
    }
    return new Temp((int) value, regClass);
  }

  public Register register() {
    if (register == null) {
      throw new IllegalStateException(this + " has no register");
    }
    return register;
  }

  /** A constant's bits, sign-extended from its size. */
  public long bits() {
    if (!isConstant()) {
      throw new IllegalStateException(this + " is no constant");
    }
    return value;
  }

  /** How many registers it touches, which is one more than its dwords if it straddles. */
  public int span() {
    return Math.ceilDiv((register == null ? 0 : register.byteOffset()) + bytes(), 4);
  }

  /** Whether both have registers, and some dword belongs to both. */
  public boolean sharesRegisterWith(Operand other) {
    return register != null
        && other.register != null
        && register.number() < other.register.number() + other.span()
        && other.register.number() < register.number() + span();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Operand that
        && kind == that.kind
        && value == that.value
        && lateKill == that.lateKill
        && regClass.equals(that.regClass)
        && Objects.equals(register, that.register);
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind, regClass, value, register, lateKill);
  }

  /** As in the text form. */
  @Override
  public String toString() {
    String text =
        switch (kind) {
          case TEMP ->
              "%" + value + ":" + regClass + (register == null ? "" : "@" + place(register));
          case REGISTER -> place(register()) + (nameTellsClass() ? "" : ":" + regClass);
          case CONSTANT -> digits();
          case LITERAL -> "#" + digits();
          case UNDEFINED -> "undef:" + regClass;
          case ABSENT -> "off";
        };
    return lateKill ? text + "!" : text;
  }

  private String place(Register start) {
    return start.name(dwords()) + (start.byteOffset() == 0 ? "" : "." + start.byteOffset());
  }

  private boolean nameTellsClass() {
    Register start = register();
    if (RegisterNames.special(start.number(), dwords()) != null) {
      return RegisterNames.named(start.name(dwords())).orElseThrow().regClass.equals(regClass);
    }
    return regClass.equals(
        start.isVector() ? RegClass.vector(dwords()) : RegClass.scalar(dwords()));
  }

  private String digits() {
    long unsigned = bytes() == 8 ? value : value & ((1L << (bytes() * 8)) - 1);
    String digits = value > -1000 && value < 1000 ? "" + value : "0x" + Long.toHexString(unsigned);
    return bytes() == 4 ? digits : digits + ":b" + bytes() * 8;
  }
}
