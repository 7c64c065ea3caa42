package dev.tenon.target.gcnisa.mir;

import java.util.Optional;
import java.util.stream.Stream;

/** The parts of a dword that SDWA can pick, in the order of their numbers. */
public enum Selection {
  BYTE_0(0, 1),
  BYTE_1(1, 1),
  BYTE_2(2, 1),
  BYTE_3(3, 1),
  WORD_0(0, 2),
  WORD_1(2, 2),
  DWORD(0, 4);

  /** The result's other bytes become zero. */
  public static final int PAD = 0;

  /** The bytes above the result get its sign, and those below become zero. */
  public static final int SIGN_EXTEND = 1;

  /** The result's other bytes are kept. */
  public static final int PRESERVE = 2;

  private final int offset;
  private final int bytes;

  Selection(int offset, int bytes) {
    this.offset = offset;
    this.bytes = bytes;
  }

  /** The selection of these bytes, if they are aligned and within a dword. */
  public static Optional<Selection> of(int offset, int bytes) {
    return Stream.of(values()).filter(it -> it.offset == offset && it.bytes == bytes).findFirst();
  }

  public int offset() {
    return offset;
  }

  public int bytes() {
    return bytes;
  }
}
