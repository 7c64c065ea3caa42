package dev.tenon.model;

/** How a value is kept in a field, an array element or raw memory. */
public enum Storage {
  BOOLEAN('Z', 1),
  BYTE('B', 1),
  CHAR('C', 2),
  SHORT('S', 2),
  INT('I', 4),
  LONG('J', 8),
  FLOAT('F', 4),
  DOUBLE('D', 8),
  /** A reference: the host's choice of width in Java ops, a full pointer in loads and stores. */
  REF('L', 8),
  /** A compressed reference. Only hosts introduce it. */
  NARROW('N', 4),
  VOID('V', 0);

  private static final Storage[] ALL = values();
  private final char letter;
  private final int bytes;

  Storage(char letter, int bytes) {
    this.letter = letter;
    this.bytes = bytes;
  }

  /** The storage of the type whose descriptor starts with the given letter. */
  public static Storage of(char descriptor) {
    for (Storage storage : ALL) {
      if (storage.letter == (descriptor == '[' ? 'L' : descriptor)) {
        return storage;
      }
    }
    throw new IllegalArgumentException("no descriptor starts with '" + descriptor + "'");
  }

  /** The letter that stands for it in a descriptor. */
  public char letter() {
    return letter;
  }

  /** How much memory one value takes. */
  public int bytes() {
    return bytes;
  }

  /** How many locals or operand stack slots a value takes. */
  public int slots() {
    return switch (this) {
      case VOID -> 0;
      case LONG, DOUBLE -> 2;
      default -> 1;
    };
  }
}
