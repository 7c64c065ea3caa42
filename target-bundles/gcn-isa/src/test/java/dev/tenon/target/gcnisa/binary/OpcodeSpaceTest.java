package dev.tenon.target.gcnisa.binary;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Opcodes;
import dev.tenon.testkit.Tool;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Every opcode number of every format, on every chip. Where LLVM decodes nothing Tenon must say
 * "invalid"; elsewhere it must know the same mnemonic, or say "unknown".
 */
class OpcodeSpaceTest {
  private static final long SEPARATOR = 0xBF807FFFL;
  private static final long V32 = 288;

  /**
   * Some words that differ only in their operands, of which LLVM takes those that fit the opcode.
   */
  private record Probe(int bytes, List<Long> words) {}

  @ParameterizedTest
  @EnumSource
  void llvmAgrees(Chip chip) {
    List<Probe> probes = probes();
    StringBuilder input = new StringBuilder();
    for (Probe probe : probes) {
      probe.words().forEach(word -> input.append(line(word, probe.bytes())));
      input.append(line(SEPARATOR, 4));
    }
    String output =
        Tool.LLVM_MC
            .attempt(
                input.toString(), "-triple=amdgcn-amd-amdhsa", "-mcpu=" + chip, "--disassemble")
            .output();
    String[] answers = output.replace("\t.text\n", "").split("\ts_nop 0x7fff\n", -1);
    assertEquals(probes.size() + 1, answers.length);

    Set<Opcode> seen = new HashSet<>();
    List<String> differences = new ArrayList<>();
    for (int i = 0; i < probes.size(); i++) {
      String theirs = answers[i].strip().split("\\s", 2)[0].replaceAll("_e(32|64)$", "");
      Decoded ours = decode(probes.get(i), chip);
      if (ours instanceof Decoded.Known known) {
        seen.add(known.instruction().opcode());
      }
      boolean agrees =
          switch (ours) {
            case Decoded.Known known -> known.instruction().opcode().mnemonic(chip).equals(theirs);
            case Decoded.Unknown _ -> !theirs.isEmpty();
            case Decoded.Invalid _ -> theirs.isEmpty();
          };
      if (!agrees) {
        differences.add(ours + ", and for LLVM " + theirs);
      }
    }
    assertEquals("", String.join("\n", differences));
    assertEquals(
        List.of(),
        Opcodes.all().stream()
            .filter(it -> it.format() != Format.PSEUDO && it.existsOn(chip) && !seen.contains(it))
            .toList());
  }

  private static Decoded decode(Probe probe, Chip chip) {
    List<Decoded> all =
        probe.words().stream().map(word -> Decoder.decode(bytes(word, 8), 0, chip)).toList();
    return all.stream()
        .filter(it -> it instanceof Decoded.Known)
        .findFirst()
        .orElse(all.getFirst());
  }

  private static List<Probe> probes() {
    List<Probe> all = new ArrayList<>();
    add(all, 4, 0x80000000L, 23, 0, 96, 0x103020, 0x3020);
    add(all, 4, 0xB0000000L, 23, 0, 20, 0x100001);
    add(all, 8, 0xB0000000L, 23, 20, 21, 77777L << 32 | 1);
    add(all, 4, 0xB0000000L, 23, 21, 29, 0x100001);
    add(all, 4, 0xBE800000L, 8, 0, 256, 0x100020, 0x20, 0x100000);
    add(all, 4, 0xBF000000L, 16, 0, 128, 0x820);
    add(all, 4, 0xBF800000L, 16, 0, 128, 1, 0);
    add(all, 8, 0xC0000000L, 18, 0, 256, 4L << 32 | 0x20410, 4L << 32 | 0x20010, 0x400, 0);
    add(all, 8, 0, 25, 0, 62, 0xFFFFFFFFL << 32 | 0x206000 | V32);
    add(all, 4, 0x7E000000L, 9, 0, 256, 0x200000 | V32, 0);
    add(all, 4, 0x7C000000L, 17, 0, 256, 0x6000 | V32);
    long[] sources = {
      V32 | 304 << 9 | 320 << 18, V32 | 304 << 9, V32, V32 | 48 << 9, 32 | 48 << 9, V32 | 3 << 27
    };
    add(
        all,
        8,
        0xD0000010L,
        16,
        448,
        1024,
        Arrays.stream(sources).map(it -> it << 32 | (it >> 27 == 3 ? 0x4000 : 0)).toArray());
    long[] registers = {
      0x10403020, 0x10003020, 0x403020, 0x3020, 0x10000020, 0x20, 0x10000000, 0x3000, 0
    };
    add(
        all,
        8,
        0xD8000000L,
        17,
        0,
        256,
        Arrays.stream(registers)
            .flatMap(it -> Arrays.stream(new long[] {it << 32, it << 32 | 0x10000}))
            .toArray());
    add(all, 8, 0xDC010000L, 18, 0, 128, 0x10003020L << 32);
    add(all, 8, 0xDC014000L, 18, 0, 128, 0x107F3020L << 32);
    add(all, 8, 0xDC018000L, 18, 0, 128, 0x107F3020L << 32);
    add(
        all,
        8,
        0xE0000000L,
        18,
        0,
        128,
        0x30081020L << 32 | 0x1000,
        0,
        0x30080000L << 32 | 0x10000);
    return all;
  }

  private static void add(
      List<Probe> all, int bytes, long base, int shift, int first, int end, long... operands) {
    for (long number = first; number < end; number++) {
      long word = base | number << shift;
      all.add(new Probe(bytes, Arrays.stream(operands).mapToObj(it -> word | it).toList()));
    }
  }

  private static String line(long word, int size) {
    return "[" + HexFormat.ofDelimiter(",").withPrefix("0x").formatHex(bytes(word, size)) + "]\n";
  }

  private static byte[] bytes(long word, int size) {
    return Arrays.copyOf(
        ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putLong(word).array(), size);
  }
}
