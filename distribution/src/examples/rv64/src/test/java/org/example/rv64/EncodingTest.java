package org.example.rv64;

import static org.example.rv64.Register.*;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.code.MachineCode;
import dev.tenon.code.Site;
import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.emit.Label;
import dev.tenon.testkit.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** LLVM must assemble the text of each instruction to the bytes that the assembler wrote. */
class EncodingTest {
  private static final List<Register> GENERAL = List.of(ZERO, RA, A0, S5, T6);
  private static final List<Register> FLOAT = List.of(FT0, FT1, FA0, FS5, FT11);

  @TempDir Path directory;
  private final Assembly assembly = new Assembly();
  private final Assembler asm = new Assembler(assembly.code());

  @Test
  void everyInstruction() throws IOException {
    assembly.code().keepNotes();
    for (Opcode op : Opcode.values()) {
      for (int turn = 0; turn < GENERAL.size(); turn++) {
        write(op, turn);
      }
    }
    asm.fence();
    MachineCode code = assembly.finish(0, Map.of());
    List<String> lines = code.sites().stream().map(site -> ((Site.Note) site).text()).toList();
    // A branch's note has its target's offset, and each of these goes to itself.
    String text = String.join("\n", lines).replaceAll("(?m)^(b.*, )\\w+$", "$1.");
    assertAssembled(text, code.bytes());
  }

  /** Both ends of the reach of each form, forwards and back. */
  @ParameterizedTest
  @ValueSource(ints = {4, 4088, 4092, 4096, 4100, 0xFFFF4, 0xFFFF8, 0xFFFFC, 0x100000, 0x100800})
  void jumpsGrowUntilTheyReach(int gap) throws IOException {
    for (boolean forwards : List.of(true, false)) {
      for (boolean conditional : List.of(true, false)) {
        Assembly code = new Assembly();
        Assembler out = new Assembler(code.code());
        Label target = forwards ? new Label() : code.code().here();
        Runnable jump =
            conditional ? () -> out.branch(Opcode.BLT, A0, A1, target) : () -> out.jump(target);
        if (forwards) {
          jump.run();
        }
        for (int left = gap; left > 0; left--) {
          code.code().int8(0);
        }
        if (forwards) {
          code.code().bind(target);
        } else {
          jump.run();
        }
        String written = shortest(conditional, forwards, gap);
        String space = "\n.zero " + gap + "\n";
        String text = forwards ? written + space + "target:" : "target:" + space + written;
        assertAssembled(text, code.finish(0, Map.of()).bytes());
      }
    }
  }

  private static String shortest(boolean conditional, boolean forwards, int gap) {
    if (conditional && (forwards ? gap + 4 < 1 << 12 : gap <= 1 << 12)) {
      return "blt a0, a1, target";
    }
    boolean near = forwards ? gap + 4 < 1 << 20 : gap + (conditional ? 4 : 0) <= 1 << 20;
    String jump =
        near ? "j target" : "2: auipc t5, %pcrel_hi(target)\njalr zero, %pcrel_lo(2b)(t5)";
    return conditional ? "bge a0, a1, 1f\n" + jump + "\n1:" : jump;
  }

  private void write(Opcode op, int turn) {
    String name = op.name();
    boolean floats = name.startsWith("F");
    boolean givesInteger = name.matches("F(EQ|LT|LE)_.|FCVT_[WL]_.|FMV_X_.");
    boolean takesInteger = name.matches("FCVT_._[WL]|FMV_._X");
    Register to = (floats && !givesInteger ? FLOAT : GENERAL).get(turn);
    List<Register> sources = floats && !takesInteger ? FLOAT : GENERAL;
    Register first = sources.get((turn + 1) % 5);
    Register second = sources.get((turn + 2) % 5);
    int small = new int[] {0, 1, -1, 2047, -2048}[turn];
    int mask = name.matches("S..I") ? 63 : name.matches("S..IW") ? 31 : -1;
    switch (op.format) {
      case UNARY -> asm.op(op, to, first);
      case BINARY -> asm.op(op, to, first, second);
      case TERNARY -> asm.op(op, to, first, second, sources.get((turn + 3) % 5));
      case IMMEDIATE -> asm.immediate(op, to, first, small & mask);
      case UPPER -> asm.upper(op, to, small << 12);
      case LOAD, STORE -> asm.access(op, to, GENERAL.get((turn + 1) % 5), small);
      case BRANCH -> asm.branch(op, first, second, assembly.code().here());
    }
  }

  private void assertAssembled(String text, byte[] actual) throws IOException {
    Path object = directory.resolve("text.o");
    Path bytes = directory.resolve("text.bin");
    Tool.LLVM_MC.pipe(
        text + "\n", "-triple=riscv64", "-mattr=+m,+d,+zbb", "-filetype=obj", "-o", object);
    Tool.llvm("llvm-objcopy").run("-O", "binary", "-j", ".text", object, bytes);
    int difference = Arrays.mismatch(Files.readAllBytes(bytes), actual);
    assertEquals(
        -1, difference, () -> "instruction " + (difference / 4 + 1) + " differs in\n" + text);
  }
}
