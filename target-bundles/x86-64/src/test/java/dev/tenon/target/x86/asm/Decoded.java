package dev.tenon.target.x86.asm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import dev.tenon.code.MachineCode;
import dev.tenon.code.Site;
import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.emit.CodeBuffer;
import dev.tenon.target.x86.Disassembler;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Assertions on what iced-x86 makes of the assembler's output. */
final class Decoded {
  private static final Pattern WIDTH = Pattern.compile("\\w+ \\[");

  private Decoded() {}

  /** Asserts that {@code emit} writes this one instruction and not a byte more. */
  static void check(Consumer<Assembler> emit, String mnemonic, Object... operands) {
    check(false, emit, mnemonic, operands);
  }

  static void check(boolean vex, Consumer<Assembler> emit, String mnemonic, Object... operands) {
    Assembly assembly = new Assembly();
    CodeBuffer code = assembly.code();
    code.keepNotes();
    emit.accept(new Assembler(code, vex));
    StringBuilder expected = new StringBuilder(mnemonic);
    for (int i = 0; i < operands.length; i++) {
      expected.append(i == 0 ? " " : ", ").append(operands[i]);
    }
    MachineCode written = assembly.finish(0, Map.of());
    assertEquals(
        List.of(expected.toString()), List.copyOf(Disassembler.decode(written.bytes()).values()));
    checkNote(expected.toString(), written);
  }

  /** The listing says the same, but may leave out a size in memory. */
  private static void checkNote(String decoded, MachineCode code) {
    Map<Integer, String> notes = new TreeMap<>();
    code.sites().forEach(site -> notes.put(site.offset(), ((Site.Note) site).text()));
    String note = String.join(" ", notes.values());
    boolean patchable = note.equals(decoded.replaceFirst(" [56]$", " (patched)"));
    if (!note.equals(decoded) && !patchable) {
      assertEquals(
          note.contains("word [") || note.contains("byte [")
              ? decoded
              : WIDTH.matcher(decoded).replaceAll("["),
          asDecoded(note));
    }
  }

  /** The decoder has its own way with two instructions. */
  private static String asDecoded(String note) {
    return note.startsWith("test") || note.startsWith("imul")
        ? note.replaceAll("^test (.*), (.*)", "test $2, $1")
            .replaceAll("^imul (.*), \\1,", "imul $1,")
        : note;
  }

  /** The expectation for a row of an encoding table. A row without one fails the test. */
  static <K, V> V expectation(Map<K, V> expectations, K row) {
    V expectation = expectations.get(row);
    assertNotNull(expectation, "no expectation for " + row);
    return expectation;
  }
}
