package dev.tenon.elf;

import static dev.tenon.elf.Section.ALLOC;
import static dev.tenon.elf.Section.EXECUTE;
import static dev.tenon.elf.Section.PROGBITS;
import static dev.tenon.elf.Section.WRITE;

import dev.tenon.code.MachineCode;
import dev.tenon.code.ObjectFormat;
import dev.tenon.code.Relocator;
import dev.tenon.code.Site;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.function.ToLongFunction;

/**
 * Collects functions and constants into a relocatable object, which links into a program or a
 * shared library. A symbol may be used before it is added; one that never is, is left to the
 * linker. The same calls give the same bytes.
 *
 * <p>Each method throws {@link IllegalArgumentException} for what no object can say.
 */
public final class ObjectBuilder {
  /** Eight bytes of a constant that are to hold the address of a symbol, plus an addend. */
  public record Pointer(int offset, String symbol, long addend) {}

  private final ObjectFormat format;
  private final ElfFile file;
  private final Section text;
  private final Section constants;

  /** Constants with pointers, which the loader writes before it protects them. */
  private final Section relocatedConstants;

  private final UnwindTable unwinding;
  private final Symbol textStart;
  private final Map<String, Symbol> symbols = new HashMap<>();

  public ObjectBuilder(ObjectFormat format) {
    this.format = format;
    file = new ElfFile(format.machine(), format.flags());
    text = file.section(".text", PROGBITS, ALLOC | EXECUTE);
    constants = file.section(".rodata", PROGBITS, ALLOC);
    relocatedConstants = file.section(".data.rel.ro", PROGBITS, ALLOC | WRITE);
    unwinding = new UnwindTable(format, file.section(".eh_frame", PROGBITS, ALLOC));
    // Without this one, linkers take the code to need a stack that it can execute.
    file.section(".note.GNU-stack", PROGBITS, 0);
    textStart = file.symbol("").define(Symbol.Type.SECTION, text, 0, 0);
  }

  /**
   * Adds a function, with its relocations and its unwind table.
   *
   * @param exported whether other files can call it
   */
  public void function(String symbol, boolean exported, MachineCode code) {
    int size = code.bytes().length;
    int start = text.align(format.codeAlignment());
    named(symbol).define(Symbol.Type.FUNCTION, text, start, size).global = exported;
    text.bytes.add(code.bytes());
    unwinding.add(textStart, start, code);

    Map<String, Integer> marks = new HashMap<>();
    for (Site site : code.sites()) {
      if (site instanceof Site.Mark mark) {
        marks.put(mark.name(), mark.offset());
      } else if (site instanceof Site.Note note) {
        text.notes.put(start + note.offset(), "%4x  %s".formatted(note.offset(), note.text()));
      }
    }
    for (Site site : code.sites()) {
      if (site instanceof Site.Relocation relocation) {
        requireInside(symbol, site.offset(), 1, size);
        Integer mark = marks.get(relocation.symbol());
        Symbol target =
            mark == null
                ? named(relocation.symbol())
                : file.symbol(relocation.symbol()).define(Symbol.Type.NONE, text, start + mark, 0);
        text.relocate(start + site.offset(), relocation.type(), target, relocation.addend());
      } else if (site instanceof Site.Reference reference) {
        throw new IllegalArgumentException(
            symbol + " has the address of " + reference.constant() + " with no relocation");
      }
    }
  }

  /** Adds bytes that the program cannot change, and that only this object can name. */
  public void data(String symbol, byte[] bytes, int alignment, List<Pointer> pointers) {
    Section section = pointers.isEmpty() ? constants : relocatedConstants;
    int start = section.align(alignment);
    named(symbol).define(Symbol.Type.OBJECT, section, start, bytes.length);
    // Even an empty constant has an address of its own.
    section.bytes.add(bytes.length == 0 ? new byte[1] : bytes);
    for (Pointer pointer : pointers) {
      requireInside(symbol, pointer.offset(), Long.BYTES, bytes.length);
      section.relocate(
          start + pointer.offset(),
          format.pointerRelocation(),
          named(pointer.symbol()),
          pointer.addend());
    }
  }

  /** The file, with all that has been added so far. */
  public byte[] bytes() {
    return file.bytes();
  }

  /** Text that the GNU assembler or LLVM's turns into the same code, data and symbols. */
  public String assembly() {
    return file.assembly(format.relocationNames());
  }

  /**
   * Links the same for this process. A symbol that was never added must be a function.
   *
   * @param reserve gives the address for so many bytes, at the start of a page
   * @param library gives the address of such a function
   */
  public MemoryImage image(
      Relocator relocator, IntToLongFunction reserve, ToLongFunction<String> library) {
    List<Section> loaded = List.of(text, constants, relocatedConstants);
    return new MemoryImage(format, loaded, symbols, relocator, reserve, library);
  }

  private Symbol named(String name) {
    if (name.isEmpty()) {
      throw new IllegalArgumentException("a symbol needs a name");
    }
    return symbols.computeIfAbsent(name, file::symbol);
  }

  private static void requireInside(String symbol, int offset, int bytes, int size) {
    if (offset < 0 || offset > size - bytes) {
      throw new IllegalArgumentException(
          "a relocation at %d is outside the %d bytes of %s".formatted(offset, size, symbol));
    }
  }
}
