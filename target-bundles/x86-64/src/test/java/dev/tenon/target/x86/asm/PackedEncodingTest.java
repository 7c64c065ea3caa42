package dev.tenon.target.x86.asm;

import static dev.tenon.target.x86.asm.Decoded.check;
import static dev.tenon.target.x86.asm.Register.R13;
import static dev.tenon.target.x86.asm.Register.R9;
import static dev.tenon.target.x86.asm.Register.RAX;
import static dev.tenon.target.x86.asm.Register.RSI;
import static dev.tenon.target.x86.asm.Register.RSP;
import static dev.tenon.target.x86.asm.Register.XMM0;
import static dev.tenon.target.x86.asm.Register.XMM1;
import static dev.tenon.target.x86.asm.Register.XMM12;
import static dev.tenon.target.x86.asm.Register.XMM15;
import static dev.tenon.target.x86.asm.Register.XMM4;
import static dev.tenon.target.x86.asm.Register.XMM9;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.emit.CodeBuffer;
import dev.tenon.target.x86.Disassembler;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every row of the packed table: in SSE, and with VEX at both lengths. */
final class PackedEncodingTest {
  /**
   * Rows, then for 128 and for 256 bits what ModRM.reg names, what ModRM.rm names and its width in
   * memory. A dash stands for what does not exist. The first line that matches counts.
   */
  private static final String OPERANDS =
      """
      MOVD_.*|P(INSR|EXTR)D xmm r32 dword - - -
      MOVQ_.*|P(INSR|EXTR)Q xmm r64 qword - - -
      P(INSR|EXTR)W xmm r32 word - - -
      P(INSR|EXTR)B xmm r32 byte - - -
      INSERTPS xmm xmm dword - - -
      MOVSD_.* xmm - qword - - -
      VMASKMOV.* xmm - xmmword ymm - ymmword
      VPGATHERDD xmm xmm dword ymm ymm dword
      VPGATHERDQ xmm xmm qword ymm xmm qword
      .*_IMMEDIATE|PS[RL]LDQ xmm xmm - ymm ymm -
      V?PS(LL|RL|RA). xmm xmm xmmword ymm xmm xmmword
      CVT.*2PD|VCVTP.*|PMOV.X(BW|WD|DQ) xmm xmm qword ymm xmm xmmword
      PMOV.X(BD|WQ) xmm xmm dword ymm xmm qword
      PMOV.XBQ xmm xmm word ymm xmm dword
      CVTT?PD2.* xmm xmm xmmword xmm ymm ymmword
      VPBROADCASTB xmm xmm byte ymm xmm byte
      VPBROADCASTW xmm xmm word ymm xmm word
      VPBROADCASTD xmm xmm dword ymm xmm dword
      VPBROADCASTQ xmm xmm qword ymm xmm qword
      VPERM[DQ]|VPERM2I128 - - - ymm ymm ymmword
      V(INSERT|EXTRACT)I128 - - - ymm xmm xmmword
      P?MOVMSK.* r32 xmm - r32 ymm -
      .* xmm xmm xmmword ymm ymm ymmword
      """;

  /** No comparison has this immediate, so the decoder gives it no name of its own. */
  private static final int IMMEDIATE = 77;

  private record Encoding(
      Packed op, boolean vex, int bytes, String field, String rm, String memory) {}

  @ParameterizedTest
  @EnumSource
  void row(Packed op) {
    String[] words =
        OPERANDS
            .lines()
            .map(line -> line.split(" "))
            .filter(line -> op.name().matches(line[0]))
            .findFirst()
            .orElseThrow();
    if (!op.needsVex()) {
      checkAll(new Encoding(op, false, 16, words[1], words[2], words[3]));
    }
    checkAll(new Encoding(op, true, 16, words[1], words[2], words[3]));
    checkAll(new Encoding(op, true, 32, words[4], words[5], words[6]));
  }

  private static void checkAll(Encoding encoding) {
    List<Operand> operands = new ArrayList<>(registers(encoding.rm));
    if (!encoding.memory.equals("-") && encoding.op.form() != Packed.Form.GATHER) {
      operands.addAll(List.of(Address.of(RSP, 0), Address.of(R13, R9, 2, 128), Address.of(RAX, 1)));
    }
    for (Register register : registers(encoding.field)) {
      for (Operand operand : operands) {
        checkOne(encoding, register, operand);
      }
    }
  }

  private static void checkOne(Encoding encoding, Register register, Operand operand) {
    Packed op = encoding.op;
    Register first = encoding.vex ? XMM9 : register;
    String one = text(register, encoding.field, "");
    String head = encoding.vex ? one + ", " + text(first, encoding.field, "") : one;
    String last = text(operand, encoding.rm, encoding.memory);
    String mask = text(XMM15, encoding.field, "");
    switch (op.form()) {
      case UNARY -> expect(encoding, a -> a.unary(op, register, operand), one, last);
      case UNARY_IMMEDIATE ->
          expect(encoding, a -> a.unary(op, register, operand, IMMEDIATE), one, last, IMMEDIATE);
      case BINARY, TERNARY ->
          expect(encoding, a -> a.binary(op, register, first, operand), head, last);
      case BINARY_IMMEDIATE, TERNARY_IMMEDIATE ->
          expect(
              encoding,
              a -> a.binary(op, register, first, operand, IMMEDIATE),
              head,
              last,
              IMMEDIATE);
      case BLEND ->
          expect(encoding, a -> a.blend(op, register, first, operand, XMM15), head, last, mask);
      case SHIFT -> expect(encoding, a -> a.unary(op, register, first, IMMEDIATE), head, IMMEDIATE);
      case STORE -> expect(encoding, a -> a.store(op, operand, register), last, one);
      case EXTRACT ->
          expect(encoding, a -> a.extract(op, operand, register, IMMEDIATE), last, one, IMMEDIATE);
      case MASKED_STORE ->
          expect(
              encoding,
              a -> a.maskedStore(op, (Address) operand, XMM15, register),
              last,
              mask,
              one);
      case GATHER -> {
        Address address = Address.of(R13, (Register) operand, 2, 16);
        String lanes = encoding.memory + " [r13+" + last + "*4+16]";
        String result = text(XMM1, encoding.field, "");
        expect(encoding, a -> a.gather(op, XMM1, address, XMM15), result, lanes, mask);
      }
    }
  }

  private static void expect(Encoding encoding, Consumer<PackedAssembler> emit, Object... text) {
    String name = Operands.lower(encoding.op).replaceAll("_.*", "");
    String mnemonic = encoding.vex && !name.startsWith("v") ? "v" + name : name;
    check(encoding.vex, asm -> emit.accept(asm.packed(encoding.bytes)), mnemonic, text);
  }

  private static List<Register> registers(String kind) {
    if (kind.equals("-")) {
      return List.of();
    }
    return kind.endsWith("mm") ? List.of(XMM0, XMM4, XMM12) : List.of(RAX, RSI, R13);
  }

  private static String text(Operand operand, String kind, String memory) {
    String text = Operands.text(operand, kind.equals("r32") ? Size.DWORD : Size.QWORD, memory);
    return operand instanceof Register ? text.replace("xmm", kind) : text;
  }

  @ParameterizedTest
  @EnumSource
  void maskedRow(Masked op) {
    String name = Operands.lower(op).replaceAll("_.*", "");
    Address address = Address.of(R13, R9, 2, 32);
    String memory = "ymmword [r13+r9*4+32]";
    boolean stores = op.name().endsWith("_STORE");
    boolean loads = op.name().endsWith("_LOAD");
    Assembly assembly = new Assembly();
    new Assembler(assembly.code(), true)
        .packed(32)
        .masked(op, stores ? address : XMM12, loads ? address : XMM4, XMM9);
    assertEquals(
        List.of(
            "vpmov" + "bwdq".charAt(Integer.numberOfTrailingZeros(op.laneBytes)) + "2m k1, ymm9",
            name
                + " "
                + (stores ? memory + "{k1}" : "ymm12{k1}{z}")
                + ", "
                + (loads ? memory : "ymm4")),
        List.copyOf(Disassembler.decode(assembly.finish(0, Map.of()).bytes()).values()));
  }

  @Test
  void refusesWhatOnlyVexCanSay() {
    Assembler sse = new Assembler(new CodeBuffer(), false);
    assertThrows(
        IllegalArgumentException.class, () -> sse.packed(16).binary(Packed.POR, XMM0, XMM1, XMM4));
    assertThrows(
        IllegalArgumentException.class, () -> sse.packed(32).binary(Packed.POR, XMM0, XMM0, XMM4));
    assertThrows(
        IllegalArgumentException.class,
        () -> sse.packed(16).unary(Packed.VPBROADCASTD, XMM0, XMM1));
  }

  @Test
  void refusesAGatherThatWouldFault() {
    PackedAssembler asm = new Assembler(new CodeBuffer(), true).packed(32);
    assertThrows(
        IllegalArgumentException.class,
        () -> asm.gather(Packed.VPGATHERDD, XMM0, Address.of(RAX, XMM0, 2, 0), XMM1));
  }
}
