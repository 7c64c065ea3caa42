package dev.tenon.elf;

import dev.tenon.code.MachineCode;
import dev.tenon.code.ObjectFormat;
import dev.tenon.code.Site;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Writes {@code .eh_frame}: one common entry, which describes a frame just after its call, and one
 * entry for each function, with what changes from one {@link Site.Unwind} to the next.
 */
final class UnwindTable {
  // DWARF's call frame instructions. The first three have an operand in their low six bits.
  private static final int ADVANCE = 0x40;
  private static final int SAVED = 0x80;
  private static final int RESTORED = 0xC0;
  private static final int SMALL = 0x40;
  private static final int ADVANCE_8 = 0x02;
  private static final int ADVANCE_16 = 0x03;
  private static final int ADVANCE_32 = 0x04;
  private static final int SAVED_EXTENDED = 0x05;
  private static final int RESTORED_EXTENDED = 0x06;
  private static final int FRAME_ADDRESS = 0x0C;
  private static final int FRAME_BYTES = 0x0E;

  /** In signed LEB128, -8: saved registers are counted in words, downwards. */
  private static final int MINUS_WORD = 0x78;

  /** An address is written as its distance from where it stands, in four bytes with a sign. */
  private static final int RELATIVE_32 = 0x1B;

  private final ObjectFormat format;
  private final Section section;

  UnwindTable(ObjectFormat format, Section section) {
    this.format = format;
    this.section = section;
    section.align(Long.BYTES);
    Bytes common = new Bytes().int32(0).int8(1).string("zR");
    common.varying(1).int8(MINUS_WORD).int8(format.returnAddress()).varying(1).int8(RELATIVE_32);
    common.int8(FRAME_ADDRESS).varying(format.stackPointer()).varying(format.pushedBytes());
    if (format.pushedBytes() > 0) {
      saved(common, format.returnAddress(), format.pushedBytes());
    }
    append(common);
  }

  /** Describes the code at an offset from a local symbol. */
  void add(Symbol base, int offset, MachineCode code) {
    int start = section.bytes.size();
    section.relocate(start + 2 * Integer.BYTES, format.distanceRelocation(), base, offset);
    // The distance back to the common entry, the address, the size, and no further data.
    Bytes entry = new Bytes().int32(start + Integer.BYTES).int32(0).int32(code.bytes().length);
    entry.varying(0);
    Site.Unwind last = new Site.Unwind(0, format.pushedBytes(), Map.of());
    for (Site site : code.sites()) {
      if (site instanceof Site.Unwind next
          && next.offset() < code.bytes().length
          && (next.frameBytes() != last.frameBytes() || !next.saved().equals(last.saved()))) {
        advance(entry, next.offset() - last.offset());
        change(entry, last, next);
        last = next;
      }
    }
    append(entry);
  }

  private static void advance(Bytes out, int bytes) {
    if (bytes < SMALL) {
      out.int8(ADVANCE | bytes);
    } else if (bytes < 1 << Byte.SIZE) {
      out.int8(ADVANCE_8).int8(bytes);
    } else if (bytes < 1 << Short.SIZE) {
      out.int8(ADVANCE_16).int16(bytes);
    } else {
      out.int8(ADVANCE_32).int32(bytes);
    }
  }

  private static void change(Bytes out, Site.Unwind from, Site.Unwind to) {
    if (to.frameBytes() != from.frameBytes()) {
      out.int8(FRAME_BYTES).varying(to.frameBytes());
    }
    for (int register : new TreeSet<>(from.saved().keySet())) {
      if (!to.saved().containsKey(register)) {
        name(out, RESTORED, RESTORED_EXTENDED, register);
      }
    }
    new TreeMap<>(to.saved())
        .forEach(
            (register, depth) -> {
              if (!depth.equals(from.saved().get(register))) {
                saved(out, register, depth);
              }
            });
  }

  private static void saved(Bytes out, int register, int depth) {
    if (depth <= 0 || depth % Long.BYTES != 0) {
      throw new IllegalArgumentException(
          "register %d is saved %d bytes into its frame, where no word starts"
              .formatted(register, depth));
    }
    name(out, SAVED, SAVED_EXTENDED, register);
    out.varying(depth / Long.BYTES);
  }

  private static void name(Bytes out, int instruction, int extended, int register) {
    if (register < SMALL) {
      out.int8(instruction | register);
    } else {
      out.int8(extended).varying(register);
    }
  }

  /** An entry follows its length. Its padding is zeros, which are instructions to do nothing. */
  private void append(Bytes entry) {
    entry.add(new byte[-(Integer.BYTES + entry.size()) & (Long.BYTES - 1)]);
    section.bytes.int32(entry.size()).add(entry.toArray());
  }
}
