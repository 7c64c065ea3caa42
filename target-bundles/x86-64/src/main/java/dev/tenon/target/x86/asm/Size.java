package dev.tenon.target.x86.asm;

/** The width of an integer operation. */
public enum Size {
  BYTE(1),
  WORD(2),
  DWORD(4),
  QWORD(8);

  private final int bytes;

  Size(int bytes) {
    this.bytes = bytes;
  }

  /** The size that is {@code bytes} wide. */
  public static Size ofBytes(int bytes) {
    return switch (bytes) {
      case 1 -> BYTE;
      case 2 -> WORD;
      case 4 -> DWORD;
      case 8 -> QWORD;
      default -> throw new IllegalArgumentException("no integer operand has " + bytes + " bytes");
    };
  }

  /** The width in bytes. */
  public int bytes() {
    return bytes;
  }

  /** The width in bits. */
  public int bits() {
    return Byte.SIZE * bytes;
  }
}
