package dev.tenon.itests.gcn;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.target.gcnisa.Chip;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A code object's kernels as LLVM disassembles them, and then assembles that text again. */
record Listing(Chip chip, Map<String, List<Line>> kernels) {
  private static final Pattern SYMBOL = Pattern.compile("\\p{XDigit}{16} <(.+)>:");
  private static final Pattern ASSEMBLED =
      Pattern.compile(
          "\t(\\S.*?) *; encoding: \\[(.*)]\\s*; <MCInst #\\d+ (\\w+)((?:\\s*; +<MCOperand .*)*)");
  private static final Pattern OPERAND = Pattern.compile("<MCOperand (\\w+:-?\\d+)>");

  /**
   * One instruction.
   *
   * @param opcode LLVM's own name for it, such as {@code V_MOV_B32_e32_vi}
   * @param operands in LLVM's order, such as {@code Reg:487} and {@code Imm:4}
   */
  record Line(String text, byte[] bytes, String opcode, List<String> operands) {}

  static Listing of(Path object, Chip chip) {
    Map<String, List<String>> texts = new LinkedHashMap<>();
    List<String> current = new ArrayList<>();
    for (String line :
        Tools.output("llvm-objdump-19", "--disassemble", "--disassemble-zeroes", object)
            .lines()
            .toList()) {
      Matcher symbol = SYMBOL.matcher(line);
      if (symbol.matches()) {
        current = texts.computeIfAbsent(symbol.group(1), _ -> new ArrayList<>());
      } else if (line.startsWith("\t")) {
        current.add(line.split("//", -1)[0].strip());
      }
    }
    return of(chip, texts);
  }

  static Listing of(Chip chip, Map<String, List<String>> texts) {
    List<Line> lines = assemble(chip, texts.values().stream().flatMap(List::stream).toList());
    Map<String, List<Line>> kernels = new LinkedHashMap<>();
    int start = 0;
    for (Map.Entry<String, List<String>> kernel : texts.entrySet()) {
      kernels.put(kernel.getKey(), lines.subList(start, start + kernel.getValue().size()));
      start += kernel.getValue().size();
    }
    return new Listing(chip, kernels);
  }

  static List<Line> assemble(Chip chip, List<String> texts) {
    Path source = Tools.write("listing.s", String.join("\n", texts) + "\n");
    String output =
        Tools.output("llvm-mc-19", target(chip), "-show-encoding", "-show-inst", source);
    List<Line> lines = new ArrayList<>();
    for (Matcher found = ASSEMBLED.matcher(output); found.find(); ) {
      byte[] bytes = HexFormat.ofDelimiter(",").withPrefix("0x").parseHex(found.group(2));
      List<String> operands =
          OPERAND.matcher(found.group(4)).results().map(operand -> operand.group(1)).toList();
      lines.add(new Line(found.group(1), bytes, found.group(3), operands));
    }
    assertEquals(
        texts.size(), lines.size(), () -> "some lines of " + source + " are no instructions");
    return lines;
  }

  static List<String> target(Chip chip) {
    return List.of("-triple=amdgcn-amd-amdhsa", "-mcpu=" + chip);
  }

  /** The bytes of a file's section. */
  static byte[] section(Path file, String name) {
    Path bytes = Tools.WORK.resolve("section.bin");
    Tools.output(
        "llvm-objcopy-19", "--output-target=binary", "--only-section=" + name, file, bytes);
    return Tools.read(bytes);
  }

  byte[] bytes() {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    kernels.values().forEach(lines -> lines.forEach(line -> all.writeBytes(line.bytes())));
    return all.toByteArray();
  }
}
