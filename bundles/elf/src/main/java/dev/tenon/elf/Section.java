package dev.tenon.elf;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A section under construction, with the relocations of its bytes. */
final class Section {
  static final int PROGBITS = 1;
  static final int SYMTAB = 2;
  static final int STRTAB = 3;
  static final int RELA = 4;
  static final int HASH = 5;
  static final int DYNAMIC = 6;
  static final int NOTE = 7;
  static final int DYNSYM = 11;

  static final int WRITE = 1;
  static final int ALLOC = 2;
  static final int EXECUTE = 4;
  static final int INFO_LINK = 0x40;

  record Relocation(int offset, int type, Symbol symbol, long addend) {}

  final String name;
  final int type;
  final int flags;
  final Bytes bytes = new Bytes();
  final List<Relocation> relocations = new ArrayList<>();

  /** What the bytes from an offset on mean, for a reader. */
  final Map<Integer, String> notes = new HashMap<>();

  int alignment = 1;

  // What only tables have: the section that they refer to, a number, and the size of an entry.
  int link;
  int info;
  int entryBytes;

  Section(String name, int type, int flags) {
    this.name = name;
    this.type = type;
    this.flags = flags;
  }

  /** Pads to a multiple of a power of two, in memory too, and gives the offset reached. */
  int align(int wanted) {
    if (wanted <= 0 || Integer.bitCount(wanted) != 1) {
      throw new IllegalArgumentException("an alignment must be a power of two, not " + wanted);
    }
    alignment = Math.max(alignment, wanted);
    return bytes.align(wanted).size();
  }

  void relocate(int offset, int relocationType, Symbol symbol, long addend) {
    relocations.add(new Relocation(offset, relocationType, symbol, addend));
  }
}
