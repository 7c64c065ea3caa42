package dev.tenon.target.gcnemulator;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.tenon.platform.Emulator;
import dev.tenon.target.gcnemulator.Snippets.Snippet;
import dev.tenon.target.gcnemulator.alu.Operations;
import dev.tenon.target.gcnemulator.wave.Fault;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Opcodes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the cases in {@code src/test/cases}. A line in brackets lists the chips of the cases below
 * it. A case is {@code CODE => REGISTER VALUE}, or {@code CODE => REGISTER LANE:VALUE...}, or
 * {@code CODE =>} a part of a fault's message.
 */
class InstructionsTest {
  private static final long LIMIT = 1000;

  @TempDir Path directory;

  private record Case(String code, String outcome) {
    boolean faults() {
      return !outcome.matches("\\w+( (\\d+:)?(0x)?\\p{XDigit}+)+");
    }

    Snippet snippet() {
      return new Snippet(code, faults() ? "0" : outcome.split(" ", -1)[0]);
    }
  }

  @TestFactory
  List<DynamicTest> cases() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (Chip chip : Chip.values()) {
      List<Case> cases = casesFor(chip);
      if (!cases.isEmpty()) {
        byte[] object =
            Snippets.assemble(
                chip, Chip.LANES, cases.stream().map(Case::snippet).toList(), directory);
        for (int i = 0; i < cases.size(); i++) {
          Case each = cases.get(i);
          String name = "k" + i;
          tests.add(
              dynamicTest(
                  chip + ": " + each.code(),
                  () -> check(each, new GcnEmulator().load(object, name))));
        }
      }
    }
    return tests;
  }

  /** Each wave reads what the next one wrote, so one of them runs before its writer. */
  @Test
  void onlyABarrierMakesWavesWaitForEachOther() throws IOException {
    String code =
        "ds_write_b32 v4, v0; s_waitcnt lgkmcnt(0); %s; v_xor_b32 v1, 256, v4; ds_read_b32 v1, v1; s_waitcnt lgkmcnt(0)";
    List<Snippet> snippets =
        List.of(
            new Snippet(code.formatted("s_barrier"), "v1"),
            new Snippet(code.formatted("s_nop 0"), "v1"));
    byte[] object = Snippets.assemble(Chip.GFX900, 128, snippets, directory);
    IntBuffer expected = IntBuffer.wrap(IntStream.range(0, 128).map(item -> item ^ 64).toArray());
    assertEquals(expected, run(new GcnEmulator().load(object, "k0"), 128));
    assertNotEquals(expected, run(new GcnEmulator().load(object, "k1"), 128));
  }

  @Test
  void everyOpcodeOfTheAlusHasAMeaning() {
    List<String> lacking =
        Opcodes.all().stream()
            .filter(opcode -> opcode.format().isValu() || opcode.format().isSalu())
            .filter(opcode -> opcode.format() != Format.SOPP)
            .filter(opcode -> Operations.value(opcode) == null && Operations.flag(opcode) == null)
            .map(Opcode::mnemonic)
            .filter(
                name ->
                    !name.matches(
                        "s_(getpc|setpc|swappc|call|[gs]etreg)_.*|v_(nop|swap_b32|\\w+lane_b32|pk_mov_b32)"))
            .toList();
    assertEquals(List.of(), lacking);
  }

  private static List<Case> casesFor(Chip chip) throws IOException {
    List<Case> cases = new ArrayList<>();
    boolean applies = false;
    for (String file : List.of("scalar", "vector", "lanes", "memory", "faults")) {
      for (String line : Files.readAllLines(Path.of("src/test/cases", file + ".txt"))) {
        if (line.startsWith("[")) {
          applies = line.contains(chip.toString());
        } else if (applies && !line.startsWith("#")) {
          String[] parts = line.split(" => ", -1);
          cases.add(new Case(parts[0], parts[1]));
        }
      }
    }
    return cases;
  }

  private static void check(Case each, Emulator.Kernel kernel) {
    if (each.faults()) {
      String message = assertThrows(Fault.class, () -> run(kernel, Chip.LANES)).getMessage();
      assertTrue(message.contains(each.outcome()), message);
      return;
    }
    IntBuffer lanes = run(kernel, Chip.LANES);
    String[] words = each.outcome().split(" ", -1);
    for (int i = 1; i < words.length; i++) {
      String[] parts = words[i].split(":", -1);
      String expected = Integer.toHexString(Long.decode(parts[parts.length - 1]).intValue());
      (parts.length == 1
              ? IntStream.range(0, Chip.LANES)
              : IntStream.of(Integer.parseInt(parts[0])))
          .forEach(
              lane -> assertEquals(expected, Integer.toHexString(lanes.get(lane)), "lane " + lane));
    }
  }

  private static IntBuffer run(Emulator.Kernel kernel, int items) {
    byte[] counting = new byte[512];
    for (int i = 0; i < counting.length; i++) {
      counting[i] = (byte) i;
    }
    byte[] lanes = new byte[Integer.BYTES * items];
    kernel.run(items, List.of(counting, lanes), LIMIT);
    return ByteBuffer.wrap(lanes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
  }
}
