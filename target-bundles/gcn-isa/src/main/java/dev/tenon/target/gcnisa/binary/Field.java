package dev.tenon.target.gcnisa.binary;

/** Some bits of an instruction's 64, of which the first dword is the low half. */
record Field(int shift, int width) {
  static final Field NONE = new Field(0, 0);

  static Field bit(int shift) {
    return new Field(shift, 1);
  }

  int of(long word) {
    return (int) (word >>> shift) & mask();
  }

  /** The low bits of a value, in this place. */
  long with(int value) {
    return (long) (value & mask()) << shift;
  }

  int mask() {
    return (1 << width) - 1;
  }
}
