package dev.tenon.elf;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The sections, symbols and notes of anybody's 64-bit, little-endian ELF file. Every method throws
 * {@link BadFileException} if what it reads is damaged.
 */
public final class ElfReader {
  /** The type of a file that is linked. */
  public static final int SHARED = 3;

  private static final int HEADER_BYTES = 64;
  private static final int SYMBOL_BYTES = 24;
  private static final int NO_BITS = 8;

  /** A section. One that starts as zeros has a size, and no bytes. */
  public record Part(int type, long flags, long address, long size, int link, ByteBuffer bytes) {
    public boolean isLoaded() {
      return (flags & Section.ALLOC) != 0;
    }

    public boolean isExecutable() {
      return (flags & Section.EXECUTE) != 0;
    }
  }

  /** A symbol that a section of the file defines, at an offset from that section's start. */
  public record Definition(String name, boolean function, int section, long offset, long size) {}

  /** One entry of a section of notes. */
  public record Note(String owner, int type, byte[] content) {}

  private final ByteBuffer file;
  private final List<Part> sections = new ArrayList<>();

  public ElfReader(byte[] bytes) {
    file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    if (!isElf(bytes)) {
      throw new BadFileException(bytes.length == 0 ? "the file is empty" : "not an ELF file");
    }
    slice(file, 0, HEADER_BYTES, "the ELF header");
    if (bytes[4] != 2 || bytes[5] != 1) {
      throw new BadFileException("an ELF file, but not a 64-bit, little-endian one");
    }
    int count = file.getChar(60);
    ByteBuffer headers =
        slice(file, file.getLong(40), (long) count * HEADER_BYTES, "the table of sections");
    for (int i = 0; i < count; i++) {
      int at = i * HEADER_BYTES;
      int type = headers.getInt(at + 4);
      long size = headers.getLong(at + 32);
      ByteBuffer content =
          type == NO_BITS || i == 0
              ? ByteBuffer.allocate(0)
              : slice(file, headers.getLong(at + 24), size, "section " + i);
      sections.add(
          new Part(
              type,
              headers.getLong(at + 8),
              headers.getLong(at + 16),
              size,
              headers.getInt(at + 40),
              content));
    }
  }

  /** Whether the bytes start as an ELF file does, as far as they go. */
  public static boolean isElf(byte[] bytes) {
    int length = Math.min(bytes.length, 4);
    return length > 0
        && Arrays.equals(bytes, 0, length, new byte[] {0x7F, 'E', 'L', 'F'}, 0, length);
  }

  public SharedObject.Identity identity() {
    return new SharedObject.Identity(
        file.getChar(18), file.getInt(48), file.get(7) & 0xFF, file.get(8) & 0xFF);
  }

  public boolean isLinked() {
    return file.getChar(16) == SHARED;
  }

  /** By index. */
  public List<Part> sections() {
    return Collections.unmodifiableList(sections);
  }

  /** Those of the static and the dynamic table, each once. */
  public List<Definition> definitions() {
    Set<Definition> all = new LinkedHashSet<>();
    for (Part table : sections) {
      if (table.type() != Section.SYMTAB && table.type() != Section.DYNSYM) {
        continue;
      }
      if (table.link() <= 0 || table.link() >= sections.size()) {
        throw new BadFileException("damaged: a table of symbols has no names");
      }
      ByteBuffer entries = table.bytes();
      for (int at = 0; at + SYMBOL_BYTES <= entries.limit(); at += SYMBOL_BYTES) {
        int section = entries.getChar(at + 6);
        if (section > 0 && section < sections.size()) {
          String name = string(sections.get(table.link()).bytes(), entries.getInt(at));
          boolean function = (entries.get(at + 4) & 0xF) == Symbol.Type.FUNCTION.ordinal();
          long offset = entries.getLong(at + 8) - sections.get(section).address();
          all.add(new Definition(name, function, section, offset, entries.getLong(at + 16)));
        }
      }
    }
    return List.copyOf(all);
  }

  public List<Note> notes() {
    List<Note> notes = new ArrayList<>();
    for (Part section : sections) {
      long at = 0;
      while (section.type() == Section.NOTE && at < section.size()) {
        ByteBuffer head = slice(section.bytes(), at, 12, "a note");
        ByteBuffer owner = slice(section.bytes(), at + 12, head.getInt(0), "a note");
        at += 12 + Math.ceilDiv(owner.limit(), 4) * 4L;
        byte[] content = copy(section, at, head.getInt(4), "a note");
        at += Math.ceilDiv(content.length, 4) * 4L;
        notes.add(new Note(owner.limit() == 0 ? "" : string(owner, 0), head.getInt(8), content));
      }
    }
    return notes;
  }

  /**
   * Some bytes of a section.
   *
   * @param what names them in the error, if they are not all there
   */
  public static byte[] copy(Part section, long offset, long size, String what) {
    ByteBuffer part = slice(section.bytes(), offset, size, what);
    byte[] bytes = new byte[part.limit()];
    part.get(bytes);
    return bytes;
  }

  private static ByteBuffer slice(ByteBuffer whole, long offset, long size, String what) {
    if (offset < 0 || size < 0 || offset > whole.limit() || size > whole.limit() - offset) {
      throw new BadFileException(
          "truncated or damaged: "
              + what
              + " needs "
              + Long.toUnsignedString(size)
              + " bytes from offset "
              + Long.toUnsignedString(offset)
              + ", and there are "
              + whole.limit()
              + " in all");
    }
    return whole.slice((int) offset, (int) size).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static String string(ByteBuffer table, int start) {
    for (int end = start; end >= 0 && end < table.limit(); end++) {
      if (table.get(end) == 0) {
        return StandardCharsets.UTF_8.decode(table.slice(start, end - start)).toString();
      }
    }
    throw new BadFileException("damaged: a name lies outside its table");
  }
}
