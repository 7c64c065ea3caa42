package dev.tenon.target.x86.asm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import dev.tenon.codegen.emit.CodeBuffer;
import dev.tenon.target.x86.Disassembler;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Assertions on what iced-x86 makes of the assembler's output. */
final class Decoded {
  private Decoded() {}

  /** Asserts that {@code emit} writes this one instruction and not a byte more. */
  static void check(Consumer<Assembler> emit, String mnemonic, Object... operands) {
    check(false, emit, mnemonic, operands);
  }

  static void check(boolean vex, Consumer<Assembler> emit, String mnemonic, Object... operands) {
    CodeBuffer code = new CodeBuffer();
    emit.accept(new Assembler(code, vex));
    StringBuilder expected = new StringBuilder(mnemonic);
    for (int i = 0; i < operands.length; i++) {
      expected.append(i == 0 ? " " : ", ").append(operands[i]);
    }
    assertEquals(
        List.of(expected.toString()), List.copyOf(Disassembler.decode(code.finish()).values()));
  }

  /** The expectation for a row of an encoding table. A row without one fails the test. */
  static <K, V> V expectation(Map<K, V> expectations, K row) {
    V expectation = expectations.get(row);
    assertNotNull(expectation, "no expectation for " + row);
    return expectation;
  }
}
