package dev.tenon.elf;

import java.util.List;

/**
 * Writes a shared object that needs no relocation: notes, constants and code, with dynamic symbols.
 * Everything's address is its offset in the file. Sizes are given first, so that addresses are
 * known before the bytes that refer to them are made.
 */
public final class SharedObject {
  /** The header's account of what the file is for. */
  public record Identity(int machine, int flags, int osAbi, int abiVersion) {}

  /** A protected, global symbol: a function in the code or an object among the constants. */
  public record Export(String name, boolean function, int offset, int size) {}

  private static final int PAGE = 4096;
  private static final int HEADER_BYTES = 64;
  private static final int SEGMENT_BYTES = 56;
  private static final int SEGMENTS = 5;
  private static final int SYMBOL_BYTES = 24;
  private static final int CONSTANTS_ALIGNMENT = 64;

  // The sections' indexes.
  private static final int NOTE = 1;
  private static final int DYNSYM = 2;
  private static final int HASH = 3;
  private static final int DYNSTR = 4;
  private static final int RODATA = 5;
  private static final int TEXT = 6;
  private static final int DYNAMIC = 7;
  private static final int SHSTRTAB = 8;

  private final Identity identity;
  private final List<Export> exports;
  private final Bytes note = new Bytes();
  private final Bytes names = new Bytes().int8(0);
  private final Bytes hash = new Bytes();
  private final int[] offsets = new int[SHSTRTAB + 1];

  public SharedObject(
      Identity identity, ElfReader.Note only, List<Export> exports, int constantBytes) {
    this.identity = identity;
    this.exports = List.copyOf(exports);
    note.int32(only.owner().length() + 1).int32(only.content().length).int32(only.type());
    note.string(only.owner()).align(4).add(only.content()).align(4);
    for (Export export : exports) {
      names.string(new Symbol(export.name(), 0).name);
    }
    // One bucket, whose chain has every symbol.
    hash.int32(1).int32(exports.size() + 1).int32(exports.size()).int32(0);
    for (int i = 0; i < exports.size(); i++) {
      hash.int32(i);
    }
    offsets[NOTE] = HEADER_BYTES + SEGMENTS * SEGMENT_BYTES;
    offsets[DYNSYM] = align(offsets[NOTE] + note.size(), Long.BYTES);
    offsets[HASH] = offsets[DYNSYM] + (exports.size() + 1) * SYMBOL_BYTES;
    offsets[DYNSTR] = offsets[HASH] + hash.size();
    offsets[RODATA] = align(offsets[DYNSTR] + names.size(), CONSTANTS_ALIGNMENT);
    offsets[TEXT] = align(offsets[RODATA] + constantBytes, PAGE);
  }

  /** A multiple of 64. */
  public int constantsAddress() {
    return offsets[RODATA];
  }

  /** A multiple of 4096, after the constants. */
  public int codeAddress() {
    return offsets[TEXT];
  }

  /** The file. The constants must have the size that was announced. */
  public byte[] bytes(byte[] constants, byte[] code, int codeAlignment) {
    offsets[DYNAMIC] = align(offsets[TEXT] + code.length, PAGE);
    Bytes dynamic = dynamic();
    offsets[SHSTRTAB] = offsets[DYNAMIC] + dynamic.size();

    Section strings = section(".shstrtab", Section.STRTAB, 0, 1, new byte[1]);
    List<Section> sections =
        List.of(
            section(".note", Section.NOTE, Section.ALLOC, 4, note.toArray()),
            table(
                section(".dynsym", Section.DYNSYM, Section.ALLOC, 8, symbols().toArray()),
                DYNSTR,
                SYMBOL_BYTES),
            table(section(".hash", Section.HASH, Section.ALLOC, 4, hash.toArray()), DYNSYM, 4),
            section(".dynstr", Section.STRTAB, Section.ALLOC, 1, names.toArray()),
            section(".rodata", Section.PROGBITS, Section.ALLOC, CONSTANTS_ALIGNMENT, constants),
            section(
                ".text", Section.PROGBITS, Section.ALLOC | Section.EXECUTE, codeAlignment, code),
            table(
                section(
                    ".dynamic",
                    Section.DYNAMIC,
                    Section.ALLOC | Section.WRITE,
                    8,
                    dynamic.toArray()),
                DYNSTR,
                16),
            strings);
    Bytes headers = sectionHeaders(sections, strings);
    int headersOffset = align(offsets[SHSTRTAB] + strings.bytes.size(), Long.BYTES);

    Bytes file = header(headersOffset);
    segment(file, 1, 4, 0, offsets[RODATA] + constants.length, PAGE); // Loaded: readable,
    segment(file, 1, 5, offsets[TEXT], code.length, PAGE); // executable,
    segment(file, 1, 6, offsets[DYNAMIC], dynamic.size(), PAGE); // and writable.
    segment(file, 2, 6, offsets[DYNAMIC], dynamic.size(), Long.BYTES);
    segment(file, 4, 4, offsets[NOTE], note.size(), 4);
    for (int i = 0; i < sections.size(); i++) {
      file.add(new byte[offsets[i + 1] - file.size()]).add(sections.get(i).bytes.toArray());
    }
    return file.align(Long.BYTES).add(headers.toArray()).toArray();
  }

  private Bytes symbols() {
    Bytes table = new Bytes().add(new byte[SYMBOL_BYTES]);
    int name = 1;
    for (Export export : exports) {
      int section = export.function() ? TEXT : RODATA;
      Symbol.Type type = export.function() ? Symbol.Type.FUNCTION : Symbol.Type.OBJECT;
      table.int32(name).int8(1 << 4 | type.ordinal()).int8(3).int16(section); // Global, protected.
      table.int64((long) offsets[section] + export.offset()).int64(export.size());
      name += new Bytes().string(export.name()).size();
    }
    return table;
  }

  private Bytes dynamic() {
    Bytes tags = new Bytes();
    tags.int64(6).int64(offsets[DYNSYM]).int64(11).int64(SYMBOL_BYTES); // SYMTAB, SYMENT
    tags.int64(5).int64(offsets[DYNSTR]).int64(10).int64(names.size()); // STRTAB, STRSZ
    return tags.int64(4).int64(offsets[HASH]).int64(0).int64(0); // HASH, and the end.
  }

  private Bytes header(int sectionHeaders) {
    Bytes header = new Bytes().add(new byte[] {0x7F, 'E', 'L', 'F', 2, 1, 1});
    header.int8(identity.osAbi()).int8(identity.abiVersion()).align(16);
    header.int16(ElfReader.SHARED).int16(identity.machine()).int32(1);
    header.int64(0).int64(HEADER_BYTES).int64(sectionHeaders).int32(identity.flags());
    header.int16(HEADER_BYTES).int16(SEGMENT_BYTES).int16(SEGMENTS);
    return header.int16(HEADER_BYTES).int16(SHSTRTAB + 1).int16(SHSTRTAB);
  }

  private Bytes sectionHeaders(List<Section> sections, Section strings) {
    Bytes headers = new Bytes().add(new byte[HEADER_BYTES]);
    for (int i = 0; i < sections.size(); i++) {
      Section section = sections.get(i);
      int offset = offsets[i + 1];
      headers.int32(strings.bytes.size()).int32(section.type).int64(section.flags);
      strings.bytes.string(section.name);
      headers.int64(section == strings ? 0 : offset).int64(offset).int64(section.bytes.size());
      headers.int32(section.link).int32(section.type == Section.DYNSYM ? 1 : 0);
      headers.int64(section.alignment).int64(section.entryBytes);
    }
    return headers;
  }

  private static void segment(
      Bytes file, int type, int access, int offset, int size, int alignment) {
    file.int32(type).int32(access).int64(offset).int64(offset).int64(offset);
    file.int64(size).int64(size).int64(alignment);
  }

  private static Section section(String name, int type, int flags, int alignment, byte[] bytes) {
    Section section = new Section(name, type, flags);
    section.align(alignment);
    section.bytes.add(bytes);
    return section;
  }

  private static Section table(Section section, int link, int entryBytes) {
    section.link = link;
    section.entryBytes = entryBytes;
    return section;
  }

  private static int align(int offset, int alignment) {
    return Math.ceilDiv(offset, alignment) * alignment;
  }
}
