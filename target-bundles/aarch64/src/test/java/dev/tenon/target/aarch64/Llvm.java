package dev.tenon.target.aarch64;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.code.MachineCode;
import dev.tenon.code.Site;
import dev.tenon.testkit.Tool;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Holds code to LLVM's assembler, which must make the same bytes of its listing. */
public final class Llvm {
  /** The note before bytes that are no instructions. */
  public static final String DATA = "constants and jump tables";

  private static final Pattern LABEL = Pattern.compile("(?<= )0x\\p{XDigit}+");

  private Llvm() {}

  /** The text of each offset. That of padding stands for all of its nops. */
  public static NavigableMap<Integer, String> listing(MachineCode code) {
    NavigableMap<Integer, String> lines = new TreeMap<>();
    for (Site site : code.sites()) {
      if (site instanceof Site.Note note && note.offset() < code.bytes().length) {
        lines.put(note.offset(), note.text());
      }
    }
    return lines;
  }

  public static void check(List<MachineCode> functions) {
    StringBuilder source = new StringBuilder();
    for (int index = 0; index < functions.size(); index++) {
      MachineCode code = functions.get(index);
      String start = ".Lf" + index;
      source.append(start).append(":\n");
      NavigableMap<Integer, String> lines = listing(code);
      lines.forEach(
          (offset, text) -> {
            int end = end(code, lines, offset);
            if (text.equals("nop")) {
              source.append("nop\n".repeat((end - offset) / Integer.BYTES));
            } else if (!text.equals(DATA)) {
              source.append(LABEL.matcher(text).replaceAll(start + "+$0")).append('\n');
            }
            source.append(".org ").append(start).append('+').append(end).append('\n');
          });
    }
    ByteBuffer made = ByteBuffer.wrap(assemble(source.toString()));
    for (MachineCode code : functions) {
      byte[] ours = code.bytes();
      byte[] theirs = new byte[ours.length];
      made.get(theirs);
      NavigableMap<Integer, String> lines = listing(code);
      assertEquals(0, lines.firstKey());
      lines.forEach(
          (offset, text) -> {
            int end = end(code, lines, offset);
            if (!text.equals(DATA) && !Arrays.equals(theirs, offset, end, ours, offset, end)) {
              HexFormat hex = HexFormat.of();
              assertEquals(
                  hex.formatHex(theirs, offset, end), hex.formatHex(ours, offset, end), text);
            }
          });
    }
  }

  private static int end(MachineCode code, NavigableMap<Integer, String> lines, int offset) {
    return Objects.requireNonNullElse(lines.higherKey(offset), code.bytes().length);
  }

  private static byte[] assemble(String source) {
    try {
      Path object = Files.createTempFile("tenon", ".o");
      try {
        Tool.LLVM_MC.pipe(source, "-triple=aarch64", "-mattr=+lse", "-filetype=obj", "-o", object);
        Tool.llvm("llvm-objcopy").run("-O", "binary", "-j", ".text", object);
        return Files.readAllBytes(object);
      } finally {
        Files.delete(object);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
