package dev.tenon.elf;

import org.jspecify.annotations.Nullable;

/** An entry of the symbol table. Until it is defined, it stands for something in another file. */
final class Symbol {
  /** In the order of their numbers. */
  enum Type {
    NONE,
    OBJECT,
    FUNCTION,
    SECTION
  }

  final String name;

  /** Tells it from the file's other symbols, which a name may not. */
  final int number;

  @Nullable Section section;
  Type type = Type.NONE;
  boolean global = true;
  int offset;
  int size;

  Symbol(String name, int number) {
    if (name.indexOf(0) >= 0) {
      throw new IllegalArgumentException(
          "the symbol " + name.replace("\0", "\\0") + " has a zero byte, which ELF cannot hold");
    }
    this.name = name;
    this.number = number;
  }

  /** Gives it a place, and makes it local. */
  Symbol define(Type as, Section in, int at, int bytes) {
    if (section != null) {
      throw new IllegalArgumentException("the symbol " + name + " is defined twice");
    }
    type = as;
    section = in;
    offset = at;
    size = bytes;
    global = false;
    return this;
  }
}
