package dev.tenon.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.HexFormat;
import java.util.List;

/** LLVM as a second opinion on machine code. */
public final class Llvm {
  private Llvm() {}

  /**
   * The instructions in the bytes, with single spaces and no comments. All the bytes must be code.
   *
   * @param features as for {@code -mattr}, such as {@code +lse}
   */
  public static List<String> disassemble(byte[] code, String triple, String features) {
    String bytes = HexFormat.ofDelimiter(" ").withPrefix("0x").formatHex(code);
    Tool.Result result =
        Tool.LLVM_MC.attempt(bytes, "-disassemble", "-triple=" + triple, "-mattr=" + features);
    assertEquals(new Tool.Result(0, result.output(), ""), result);
    return result
        .output()
        .lines()
        .map(line -> line.replaceAll("//.*", "").strip().replaceAll("\\s+", " "))
        .filter(line -> !line.isEmpty() && !line.startsWith("."))
        .toList();
  }
}
