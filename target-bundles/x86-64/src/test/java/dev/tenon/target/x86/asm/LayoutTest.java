package dev.tenon.target.x86.asm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.codegen.emit.CodeBuffer;
import dev.tenon.codegen.emit.Label;
import dev.tenon.target.x86.Disassembler;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The encodings that depend on where things end up: jumps, padding and rip-relative operands. */
final class LayoutTest {
  private final CodeBuffer code = new CodeBuffer();
  private final Assembler assembler = new Assembler(code, true);

  @ParameterizedTest
  @CsvSource({"127, 2", "128, 5"})
  void aForwardJumpIsShortIfThatReaches(int gap, int size) {
    Label target = new Label();
    assembler.jump(target);
    assembler.nop(gap);
    code.bind(target);
    assertEquals("jmp " + (gap + size), Disassembler.decode(code.finish()).get(0));
  }

  @ParameterizedTest
  @CsvSource({"126, 2", "127, 6"})
  void aBackwardJumpIsShortIfThatReaches(int gap, int size) {
    Label target = code.here();
    assembler.nop(gap);
    assembler.jumpIf(Condition.LESS, target);
    byte[] bytes = code.finish();
    assertEquals(gap + size, bytes.length);
    assertEquals("jl 0", Disassembler.decode(bytes).get(gap));
  }

  @ParameterizedTest
  @CsvSource({"48, 16, 48", "48, 17, 64", "16, 64, 64", "16, 65, 16", "64, 64, 64"})
  void aLoopIsMovedOnlyIfItThenFitsALine(int before, int length, int place) {
    Label start = new Label();
    Label end = new Label();
    assembler.nop(before);
    assembler.keepWithinLine(start, end, 64);
    code.bind(start);
    assembler.nop(length - 2);
    assembler.jumpIf(Condition.values()[0], start);
    code.bind(end);

    assertEquals(place + length, code.finish().length);
    assertEquals(place, start.offset());
  }

  @Test
  void jumpsReachTheirLabelsAmongPaddingAndOtherJumps() {
    Random random = new Random(1);
    List<Label> places = new ArrayList<>();
    for (int i = 0; i < 2000; i++) {
      places.add(new Label());
    }
    List<Label> targets = new ArrayList<>();
    List<Condition> conditions = new ArrayList<>();
    for (int i = 0; i < places.size(); i++) {
      targets.add(places.get(Math.clamp(i + random.nextInt(-30, 30), 0, places.size() - 1)));
      conditions.add(List.of(Condition.values()).get(random.nextInt(16)));
      assembler.align(i % 5 == 0 ? 16 : 1, 3);
      code.bind(places.get(i));
      assembler.jumpIf(conditions.get(i), targets.get(i));
      assembler.nop(random.nextInt(4));
    }
    Map<Integer, String> lines = Disassembler.decode(code.finish());
    for (int i = 0; i < places.size(); i++) {
      String mnemonic = "j" + IntegerEncodingTest.SUFFIXES.get(conditions.get(i));
      assertEquals(mnemonic + " " + targets.get(i).offset(), lines.get(places.get(i).offset()));
      assertTrue(i % 5 != 0 || (places.get(i).offset() + 3) % 16 == 0);
    }
  }

  @Test
  void aLabelIsReachedFromTheEndOfTheInstruction() {
    Label data = new Label();
    Address address = Address.of(data);
    assembler.compute(Compute.LEA, Size.QWORD, Register.R10, address);
    assembler.alu(Alu.CMP, Size.DWORD, address, 1);
    assembler.alu(Alu.CMP, Size.WORD, address, 1000);
    assembler.alu(Alu.MOV, Size.QWORD, address, 1000);
    assembler.shift(Shift.SHL, Size.BYTE, address, 3);
    assembler.multiply(Size.DWORD, Register.RAX, address, 3);
    assembler.multiply(Size.DWORD, Register.RAX, address, 300);
    assembler.rotateRight(Size.DWORD, Register.RAX, address, 3);
    assembler.sse(Sse.ROUNDSD, Register.XMM9, Register.XMM1, address, 1);
    code.bind(data);
    Map<Integer, String> lines = Disassembler.decode(code.finish());
    assertEquals(9, lines.size());
    lines.values().forEach(line -> assertTrue(line.contains("[" + data.offset() + "]"), line));
  }

  @Test
  void upToNineBytesMakeOneNop() {
    List<Integer> starts = new ArrayList<>();
    for (int size = 1, start = 0; size <= 9; start += size, size++) {
      starts.add(start);
      assembler.nop(size);
    }
    Map<Integer, String> lines = Disassembler.decode(code.finish());
    assertEquals(starts, List.copyOf(lines.keySet()));
    lines.values().forEach(line -> assertTrue(line.matches("nop.*|xchg ax, ax"), line));
  }

  @Test
  void aLabelThatIsNeverBoundIsAnError() {
    assembler.jump(new Label());
    assertThrows(IllegalStateException.class, code::finish);
  }
}
