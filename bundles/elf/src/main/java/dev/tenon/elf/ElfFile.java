package dev.tenon.elf;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Sections and symbols, and their layout as a relocatable file: the header, each section's bytes,
 * then the section headers. The tables of symbols, relocations and names are derived here.
 */
final class ElfFile {
  /** The magic number, then: 64 bits, little-endian, version 1. */
  private static final byte[] IDENTITY = {0x7F, 'E', 'L', 'F', 2, 1, 1};

  private static final int IDENTITY_BYTES = 16;
  private static final int RELOCATABLE = 1;
  private static final int VERSION = 1;
  private static final int HEADER_BYTES = 64;
  private static final int SECTION_HEADER_BYTES = 64;
  private static final int SYMBOL_BYTES = 24;
  private static final int RELOCATION_BYTES = 24;
  private static final int GLOBAL = 1 << 4;

  private final int machine;
  private final int flags;
  private final List<Section> sections = new ArrayList<>();
  private final List<Symbol> symbols = new ArrayList<>();

  ElfFile(int machine, int flags) {
    this.machine = machine;
    this.flags = flags;
  }

  Section section(String name, int type, int sectionFlags) {
    sections.add(new Section(name, type, sectionFlags));
    return sections.getLast();
  }

  Symbol symbol(String name) {
    symbols.add(new Symbol(name, symbols.size()));
    return symbols.getLast();
  }

  String assembly(Map<Integer, String> relocationNames) {
    AssemblyText text = new AssemblyText(relocationNames);
    sections.forEach(section -> text.add(section, symbols));
    return text.toString();
  }

  byte[] bytes() {
    // Entry zero of each table stands for none, so indexes count from one.
    List<Section> all = new ArrayList<>(sections);
    Section names = new Section(".strtab", Section.STRTAB, 0);
    names.bytes.int8(0);
    all.add(names);
    int namesIndex = all.size();

    Map<Symbol, Integer> indexes = new HashMap<>();
    all.add(symbolTable(names, indexes));
    all.getLast().link = namesIndex;
    int symbolsIndex = all.size();
    for (Section section : sections) {
      if (!section.relocations.isEmpty()) {
        all.add(relocationTable(section, indexes));
        all.getLast().link = symbolsIndex;
      }
    }
    return layOut(all, names, namesIndex);
  }

  private Section symbolTable(Section names, Map<Symbol, Integer> indexes) {
    Section table = table(".symtab", Section.SYMTAB, 0, SYMBOL_BYTES);
    table.bytes.add(new byte[SYMBOL_BYTES]);
    table.info = 1; // The index of the first global symbol.
    List<Symbol> localsFirst = new ArrayList<>(symbols);
    localsFirst.sort(Comparator.comparing(symbol -> symbol.global));
    for (Symbol symbol : localsFirst) {
      indexes.put(symbol, indexes.size() + 1);
      table.info += symbol.global ? 0 : 1;
      table
          .bytes
          .int32(addName(names, symbol.name))
          .int8((symbol.global ? GLOBAL : 0) | symbol.type.ordinal())
          .int8(0)
          .int16(sections.indexOf(symbol.section) + 1)
          .int64(symbol.offset)
          .int64(symbol.size);
    }
    return table;
  }

  private Section relocationTable(Section section, Map<Symbol, Integer> indexes) {
    Section table =
        table(".rela" + section.name, Section.RELA, Section.INFO_LINK, RELOCATION_BYTES);
    table.info = sections.indexOf(section) + 1;
    for (Section.Relocation relocation : section.relocations) {
      table
          .bytes
          .int64(relocation.offset())
          .int32(relocation.type())
          .int32(indexes.getOrDefault(relocation.symbol(), 0))
          .int64(relocation.addend());
    }
    return table;
  }

  private byte[] layOut(List<Section> all, Section names, int namesIndex) {
    int[] nameOffsets = all.stream().mapToInt(section -> addName(names, section.name)).toArray();
    Bytes body = new Bytes().add(new byte[HEADER_BYTES]);
    Bytes headers = new Bytes().add(new byte[SECTION_HEADER_BYTES]);
    for (int i = 0; i < nameOffsets.length; i++) {
      Section section = all.get(i);
      headers
          .int32(nameOffsets[i])
          .int32(section.type)
          .int64(section.flags)
          .int64(0) // It has no address before it is linked.
          .int64(body.align(section.alignment).size())
          .int64(section.bytes.size())
          .int32(section.link)
          .int32(section.info)
          .int64(section.alignment)
          .int64(section.entryBytes);
      body.add(section.bytes.toArray());
    }
    byte[] header = header(body.align(Long.BYTES).size(), all.size() + 1, namesIndex);
    byte[] file = body.add(headers.toArray()).toArray();
    System.arraycopy(header, 0, file, 0, HEADER_BYTES);
    return file;
  }

  private byte[] header(int sectionHeaders, int sectionCount, int namesIndex) {
    return new Bytes()
        .add(IDENTITY)
        .align(IDENTITY_BYTES)
        .int16(RELOCATABLE)
        .int16(machine)
        .int32(VERSION)
        .int64(0) // No entry point,
        .int64(0) // and no segments.
        .int64(sectionHeaders)
        .int32(flags)
        .int16(HEADER_BYTES)
        .int16(0)
        .int16(0)
        .int16(SECTION_HEADER_BYTES)
        .int16(sectionCount)
        .int16(namesIndex)
        .toArray();
  }

  private static Section table(String name, int type, int tableFlags, int entryBytes) {
    Section table = new Section(name, type, tableFlags);
    table.align(Long.BYTES);
    table.entryBytes = entryBytes;
    return table;
  }

  private static int addName(Section names, String name) {
    if (name.isEmpty()) {
      return 0;
    }
    int offset = names.bytes.size();
    names.bytes.string(name);
    return offset;
  }
}
