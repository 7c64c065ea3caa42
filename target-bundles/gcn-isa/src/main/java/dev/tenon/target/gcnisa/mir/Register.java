package dev.tenon.target.gcnisa.mir;

import dev.tenon.target.gcnisa.Chip;
import java.util.Optional;

/**
 * A byte of the register files, where a value starts.
 *
 * @param number as in a source field: SGPRs from 0, VGPRs from 256. Accumulators follow from 512.
 */
public record Register(int number, int byteOffset) {
  public static final int FIRST_VGPR = 256;
  public static final int FIRST_ACCUMULATOR = 512;

  /** All numbers are below this. */
  public static final int COUNT = 768;

  public static final Register FLAT_SCRATCH = numbered(102);
  public static final Register XNACK_MASK = numbered(104);
  public static final Register VCC = numbered(106);
  public static final Register M0 = numbered(124);
  public static final Register EXEC = numbered(126);
  public static final Register VCCZ = numbered(251);
  public static final Register EXECZ = numbered(252);
  public static final Register SCC = numbered(253);

  public Register {
    if (number < 0 || number >= COUNT || byteOffset < 0 || byteOffset > 3) {
      throw new IllegalArgumentException(
          "there is no byte " + byteOffset + " of register " + number);
    }
  }

  public static Register numbered(int number) {
    return new Register(number, 0);
  }

  public static Register sgpr(int index) {
    return numbered(index);
  }

  public static Register vgpr(int index) {
    return numbered(FIRST_VGPR + index);
  }

  /** The byte with an {@link #address}. */
  public static Register atAddress(int address) {
    return new Register(address / 4, address % 4);
  }

  /** Numbers the bytes of all files in one run. */
  public int address() {
    return number * 4 + byteOffset;
  }

  public Register plusBytes(int bytes) {
    return atAddress(address() + bytes);
  }

  /** Whether it is one of s0 to s101. */
  public boolean isNumberedSgpr() {
    return number < Chip.SGPRS;
  }

  /** Whether it is a VGPR or an accumulator. */
  public boolean isVector() {
    return number >= FIRST_VGPR;
  }

  public boolean isAccumulator() {
    return number >= FIRST_ACCUMULATOR;
  }

  /** Its number within its file: 3 for v3. */
  public int index() {
    return number % FIRST_VGPR;
  }

  /**
   * LLVM's name for so many registers from this one on, such as {@code s[4:5]} or {@code vcc_lo}.
   */
  public String name(int dwords) {
    String special = RegisterNames.special(number, dwords);
    if (special != null) {
      return special;
    }
    String file = isAccumulator() ? "a" : isVector() ? "v" : "s";
    return file + (dwords == 1 ? "" + index() : "[" + index() + ":" + (index() + dwords - 1) + "]");
  }

  /** Whether the number is that of a register which Tenon knows. */
  public static boolean isKnown(int number) {
    return number < Chip.SGPRS || number >= FIRST_VGPR || RegisterNames.special(number, 1) != null;
  }

  /** The special register with a {@link #name}, as an operand of the size that the name implies. */
  public static Optional<Operand> special(String name) {
    return RegisterNames.named(name);
  }

  @Override
  public String toString() {
    return name(1) + (byteOffset == 0 ? "" : "." + byteOffset);
  }
}
