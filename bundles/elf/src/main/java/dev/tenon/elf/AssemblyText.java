package dev.tenon.elf;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * Sections as text for the GNU assembler or LLVM's. It uses directives alone, so it serves any
 * machine and gives the very same bytes. A note, such as an instruction's name, is a comment.
 */
final class AssemblyText {
  private static final int BYTES_IN_LINE = 16;

  private final StringBuilder out = new StringBuilder();
  private final Map<Integer, String> relocationNames;

  AssemblyText(Map<Integer, String> relocationNames) {
    this.relocationNames = relocationNames;
  }

  void add(Section section, List<Symbol> symbols) {
    String flags =
        ((section.flags & Section.ALLOC) == 0 ? "" : "a")
            + ((section.flags & Section.WRITE) == 0 ? "" : "w")
            + ((section.flags & Section.EXECUTE) == 0 ? "" : "x");
    out.append("\n  .section %s, \"%s\", @progbits\n".formatted(section.name, flags));
    out.append("  .balign ").append(section.alignment).append('\n');

    // What stands above the bytes at an offset. Each such offset starts a line.
    TreeMap<Integer, List<String>> above = new TreeMap<>();
    section.notes.keySet().forEach(offset -> above.put(offset, new ArrayList<>()));
    for (Symbol symbol : symbols) {
      if (symbol.section == section) {
        above.computeIfAbsent(symbol.offset, _ -> new ArrayList<>()).add(definition(symbol));
      }
    }
    byte[] bytes = section.bytes.toArray();
    above.putIfAbsent(0, new ArrayList<>());
    above.putIfAbsent(bytes.length, new ArrayList<>());
    for (Section.Relocation relocation : section.relocations) {
      Map.Entry<Integer, List<String>> line = above.floorEntry(relocation.offset());
      line.getValue().add(directive(relocation, relocation.offset() - line.getKey()));
    }
    above.forEach(
        (offset, lines) -> {
          lines.forEach(out::append);
          Integer next = above.higherKey(offset);
          bytes(
              bytes, offset, next == null ? offset : next, section.notes.getOrDefault(offset, ""));
        });
  }

  @Override
  public String toString() {
    return out.substring(1);
  }

  private void bytes(byte[] bytes, int from, int to, String note) {
    for (int start = from; start < to; start += BYTES_IN_LINE) {
      StringJoiner line = new StringJoiner(",", ".byte ", "\n");
      for (int i = start; i < Math.min(to, start + BYTES_IN_LINE); i++) {
        line.add("0x%02x".formatted(bytes[i]));
      }
      out.append("  ");
      if (start == from && !note.isEmpty()) {
        out.append("/* %-50s */ ".formatted(note.replaceAll("\\*/|\\p{Cntrl}", "?")));
      }
      out.append(line);
    }
  }

  private String directive(Section.Relocation relocation, int distance) {
    String type = relocationNames.get(relocation.type());
    if (type == null) {
      throw new IllegalArgumentException("relocation type " + relocation.type() + " has no name");
    }
    return "  .reloc .+%d, %s, %s%+d\n"
        .formatted(distance, type, spelling(relocation.symbol()), relocation.addend());
  }

  private static String definition(Symbol symbol) {
    String name = spelling(symbol);
    if (symbol.type == Symbol.Type.NONE || symbol.type == Symbol.Type.SECTION) {
      return name + ":\n";
    }
    String type = symbol.type == Symbol.Type.FUNCTION ? "function" : "object";
    return (symbol.global ? "\n  .globl " + name : "")
        + "\n  .type %s, @%s\n  .size %s, %d\n%s:\n".formatted(name, type, name, symbol.size, name);
  }

  /** Labels repeat from one function to the next, so they go by their numbers. */
  private static String spelling(Symbol symbol) {
    if (symbol.section != null && symbol.type == Symbol.Type.SECTION) {
      return ".L" + symbol.section.name;
    }
    if (symbol.section != null && symbol.type == Symbol.Type.NONE) {
      return "tenon.mark." + symbol.number; // With .L, gas would relocate against the section.
    }
    // The assemblers do not agree on escapes, so what would need one is spelt out.
    StringBuilder name = new StringBuilder("\"");
    for (char letter : symbol.name.toCharArray()) {
      boolean plain = letter >= ' ' && letter != '"' && letter != '\\' && letter != '@';
      name.append(plain ? String.valueOf(letter) : "$%02x".formatted((int) letter));
    }
    return name.append('"').toString();
  }
}
