package dev.tenon.target.x86.asm;

import static dev.tenon.target.x86.asm.Decoded.check;
import static dev.tenon.target.x86.asm.Decoded.expectation;
import static dev.tenon.target.x86.asm.Operands.GENERAL;
import static dev.tenon.target.x86.asm.Operands.VECTOR;
import static dev.tenon.target.x86.asm.Operands.orMemory;
import static dev.tenon.target.x86.asm.Operands.text;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tenon.codegen.emit.CodeBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every row of the vector table, in its SSE and its VEX encoding. */
final class VectorEncodingTest {
  /** Row, mnemonic, what ModRM.reg names, what ModRM.rm names, and its width in memory. */
  private static final String MEANT =
      """
      MOVSS_LOAD movss xmm none dword
      MOVSD_LOAD movsd xmm none qword
      MOVSS_STORE movss xmm none dword
      MOVSD_STORE movsd xmm none qword
      MOVAPS movaps xmm xmm xmmword
      MOVD_TO_VECTOR movd xmm r32 dword
      MOVQ_TO_VECTOR movq xmm r64 qword
      MOVD_FROM_VECTOR movd xmm r32 dword
      MOVQ_FROM_VECTOR movq xmm r64 qword
      ADDSS addss xmm xmm dword
      ADDSD addsd xmm xmm qword
      MULSS mulss xmm xmm dword
      MULSD mulsd xmm xmm qword
      SUBSS subss xmm xmm dword
      SUBSD subsd xmm xmm qword
      DIVSS divss xmm xmm dword
      DIVSD divsd xmm xmm qword
      MINSS minss xmm xmm dword
      MINSD minsd xmm xmm qword
      MAXSS maxss xmm xmm dword
      MAXSD maxsd xmm xmm qword
      SQRTSS sqrtss xmm xmm dword
      SQRTSD sqrtsd xmm xmm qword
      ANDPS andps xmm xmm xmmword
      ORPS orps xmm xmm xmmword
      XORPS xorps xmm xmm xmmword
      UCOMISS ucomiss xmm xmm dword
      UCOMISD ucomisd xmm xmm qword
      CVTSS2SD cvtss2sd xmm xmm dword
      CVTSD2SS cvtsd2ss xmm xmm qword
      CVTSI2SS_DWORD cvtsi2ss xmm r32 dword
      CVTSI2SS_QWORD cvtsi2ss xmm r64 qword
      CVTSI2SD_DWORD cvtsi2sd xmm r32 dword
      CVTSI2SD_QWORD cvtsi2sd xmm r64 qword
      CVTTSS2SI_DWORD cvttss2si r32 xmm dword
      CVTTSS2SI_QWORD cvttss2si r64 xmm dword
      CVTTSD2SI_DWORD cvttsd2si r32 xmm qword
      CVTTSD2SI_QWORD cvttsd2si r64 xmm qword
      ROUNDSS roundss xmm xmm dword
      ROUNDSD roundsd xmm xmm qword
      FMADD231SS fmadd231ss xmm xmm dword
      FMADD231SD fmadd231sd xmm xmm qword
      """;

  private static final Map<Sse, List<String>> EXPECTATIONS =
      MEANT
          .lines()
          .map(line -> List.of(line.split(" ")))
          .collect(Collectors.toMap(words -> Sse.valueOf(words.getFirst()), words -> words));

  @ParameterizedTest
  @EnumSource
  void row(Sse op) {
    List<String> meant = expectation(EXPECTATIONS, op);
    for (Register register : registers(meant.get(2))) {
      for (Operand operand : orMemory(registers(meant.get(3)))) {
        String registerText = text(register, size(meant.get(2)));
        String operandText = text(operand, size(meant.get(3)), meant.get(4));
        checkForms(op, true, "v" + meant.get(1), register, registerText, operand, operandText);
        if (op.shape() != Sse.Shape.TERNARY) {
          checkForms(op, false, meant.get(1), register, registerText, operand, operandText);
        }
      }
    }
  }

  private static void checkForms(
      Sse op,
      boolean vex,
      String mnemonic,
      Register register,
      String registerText,
      Operand operand,
      String operandText) {
    switch (op.shape()) {
      case LOAD, UNARY ->
          check(vex, a -> a.sse(op, register, operand), mnemonic, registerText, operandText);
      case STORE, EXTRACT ->
          check(vex, a -> a.sseStore(op, operand, register), mnemonic, operandText, registerText);
      case BINARY, TERNARY, BINARY_IMMEDIATE -> {
        for (Register first : vex ? VECTOR : List.of(register)) {
          String head = vex ? registerText + ", " + text(first, Size.QWORD) : registerText;
          if (op.shape() == Sse.Shape.BINARY_IMMEDIATE) {
            check(vex, a -> a.sse(op, register, first, operand, 9), mnemonic, head, operandText, 9);
          } else {
            check(vex, a -> a.sse(op, register, first, operand), mnemonic, head, operandText);
          }
        }
      }
    }
  }

  @Test
  void refusesThreeRegistersWithoutVex() {
    Assembler assembler = new Assembler(new CodeBuffer(), false);
    assertThrows(
        IllegalArgumentException.class,
        () -> assembler.sse(Sse.ADDSD, Register.XMM0, Register.XMM1, Register.XMM2));
  }

  private static List<Register> registers(String kind) {
    return kind.equals("none") ? List.of() : kind.equals("xmm") ? VECTOR : GENERAL;
  }

  private static Size size(String kind) {
    return kind.equals("r32") ? Size.DWORD : Size.QWORD;
  }
}
