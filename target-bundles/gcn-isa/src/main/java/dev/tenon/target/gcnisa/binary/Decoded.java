package dev.tenon.target.gcnisa.binary;

import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Modifier;

/** What some bytes of code turned out to be. */
public sealed interface Decoded {
  /** How many bytes it takes, literal included. For invalid ones that is a guess. */
  int bytes();

  /**
   * An instruction, which may still break the validator's rules. A branch has no target block: it
   * goes {@link Modifier#IMM} dwords from its own end, and that is signed.
   */
  record Known(Instruction instruction, int bytes) implements Decoded {}

  /** Something that the chip has and Tenon does not model, such as an image instruction. */
  record Unknown(String what, int bytes) implements Decoded {}

  /** Bits that mean nothing on this chip. */
  record Invalid(String reason, int bytes) implements Decoded {}
}
