package dev.tenon.elf;

import dev.tenon.code.ObjectFormat;
import dev.tenon.code.Relocator;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToLongFunction;
import java.util.function.ToLongFunction;

/**
 * An object that is linked for one address: a jump to each function of the library, and then the
 * sections. Nothing writes to it afterwards.
 */
public final class MemoryImage {
  private static final int JUMP_ALIGNMENT = 16;

  private final Map<Section, Integer> starts = new HashMap<>();
  private final Map<Symbol, Integer> jumps = new HashMap<>();
  private final Map<String, Symbol> symbols;
  private final ByteBuffer image;

  MemoryImage(
      ObjectFormat format,
      List<Section> sections,
      Map<String, Symbol> symbols,
      Relocator relocator,
      IntToLongFunction reserve,
      ToLongFunction<String> library) {
    this.symbols = Map.copyOf(symbols);
    Bytes bytes = new Bytes();
    for (Section section : sections) {
      for (Section.Relocation relocation : section.relocations) {
        Symbol symbol = relocation.symbol();
        if (symbol.section == null && !jumps.containsKey(symbol)) {
          jumps.put(symbol, bytes.align(JUMP_ALIGNMENT).size());
          bytes.add(relocator.jump(library.applyAsLong(symbol.name)));
        }
      }
    }
    for (Section section : sections) {
      starts.put(section, bytes.align(section.alignment).size());
      bytes.add(section.bytes.toArray());
    }
    image = ByteBuffer.wrap(bytes.toArray()).order(ByteOrder.LITTLE_ENDIAN);

    long address = reserve.applyAsLong(image.capacity());
    for (Section section : sections) {
      for (Section.Relocation relocation : section.relocations) {
        int offset = startOf(section) + relocation.offset();
        int target = Math.toIntExact(offsetOf(relocation.symbol()) + relocation.addend());
        if (relocation.type() == format.pointerRelocation()) {
          image.putLong(offset, address + target);
        } else {
          relocator.patch(image, offset, relocation.type(), target);
        }
      }
    }
  }

  /** What belongs at the address that was reserved. */
  public byte[] bytes() {
    return image.array();
  }

  /** Where among those a function or a constant starts. */
  public int offsetOf(String symbol) {
    return offsetOf(Objects.requireNonNull(symbols.get(symbol), symbol));
  }

  private int offsetOf(Symbol symbol) {
    return symbol.section == null
        ? Objects.requireNonNull(jumps.get(symbol))
        : startOf(symbol.section) + symbol.offset;
  }

  private int startOf(Section section) {
    return Objects.requireNonNull(starts.get(section));
  }
}
