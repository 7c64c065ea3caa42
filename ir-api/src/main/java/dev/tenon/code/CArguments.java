package dev.tenon.code;

import dev.tenon.ir.Kind;
import java.util.ArrayList;
import java.util.List;

/**
 * A C function's arguments, structs included, as the scalars that lie in the same places.
 *
 * <p>A linkage goes through the parameters and says where each piece of one goes. The host gives
 * its function the {@link #pieces} as parameters. They are ordered and padded so that the rule for
 * scalars, "the next free register of its class, or else the next eight bytes of stack", finds
 * each. So no target knows of structs.
 */
public final class CArguments {
  /**
   * A register or a word of stack, whose lowest bytes are those of a parameter from an offset on.
   * Its other bytes may hold anything.
   *
   * @param parameter the index of the C parameter; -1 for a register that is skipped
   * @param indirect whether it holds the address of these bytes instead
   */
  public record Piece(Kind kind, int parameter, int offset, int bytes, boolean indirect) {
    /** Whether it has the byte at this offset of a parameter. */
    public boolean holds(int index, int at) {
      return index == parameter && at >= offset && at < offset + bytes;
    }
  }

  private static final Piece SKIPPED = new Piece(Kind.I64, -1, 0, 0, false);

  private final int generalRegisters;
  private final int floatRegisters;
  private final List<Piece> general = new ArrayList<>();
  private final List<Piece> floating = new ArrayList<>();
  private final List<Piece> stack = new ArrayList<>();

  /** Starts with this many argument registers of each class free. */
  public CArguments(int generalRegisters, int floatRegisters) {
    this.generalRegisters = generalRegisters;
    this.floatRegisters = floatRegisters;
  }

  /** How many general argument registers are left. */
  public int freeGeneral() {
    return generalRegisters - general.size();
  }

  /** How many floating-point argument registers are left. */
  public int freeFloat() {
    return floatRegisters - floating.size();
  }

  /** Up to eight bytes go in the next general register or, if there is none, on the stack. */
  public void inGeneral(int parameter, int offset, int bytes) {
    (freeGeneral() > 0 ? general : stack).add(word(parameter, offset, bytes));
  }

  /** Four or eight bytes go in the next floating-point register, which must be free. */
  public void inFloat(int parameter, int offset, int bytes) {
    if (freeFloat() == 0) {
      throw new IllegalStateException("no floating-point register is left for an argument");
    }
    Kind kind = bytes <= Float.BYTES ? Kind.F32 : Kind.F64;
    floating.add(new Piece(kind, parameter, offset, bytes, false));
  }

  /** Each word of a parameter goes {@link #inGeneral}. */
  public void inWords(int parameter, CType type) {
    for (int offset = 0; offset < type.bytes(); offset += Long.BYTES) {
      inGeneral(parameter, offset, type.bytes() - offset);
    }
  }

  /** A whole parameter goes on the stack, whatever registers are free. */
  public void onStack(int parameter, CType type) {
    for (int offset = 0; offset < type.bytes(); offset += Long.BYTES) {
      stack.add(word(parameter, offset, type.bytes() - offset));
    }
  }

  /** The caller makes a copy of a parameter, whose address goes {@link #inGeneral}. */
  public void byReference(int parameter, CType type) {
    (freeGeneral() > 0 ? general : stack)
        .add(new Piece(Kind.I64, parameter, 0, type.bytes(), true));
  }

  /** No later argument goes in a general register. */
  public void skipGeneral() {
    while (freeGeneral() > 0) {
      general.add(SKIPPED);
    }
  }

  /** The parameters of the function that C calls, in their order. */
  public List<Piece> pieces() {
    List<Piece> all = new ArrayList<>(general);
    while (!stack.isEmpty() && all.size() < generalRegisters) {
      all.add(SKIPPED);
    }
    all.addAll(stack);
    all.addAll(floating);
    return all;
  }

  private static Piece word(int parameter, int offset, int bytes) {
    Kind kind = bytes <= Integer.BYTES ? Kind.I32 : Kind.I64;
    return new Piece(kind, parameter, offset, Math.min(bytes, Long.BYTES), false);
  }
}
