package dev.tenon.target.x86.asm;

import static dev.tenon.target.x86.asm.Decoded.check;
import static dev.tenon.target.x86.asm.Decoded.expectation;
import static dev.tenon.target.x86.asm.Operands.AWKWARD;
import static dev.tenon.target.x86.asm.Operands.GENERAL;
import static dev.tenon.target.x86.asm.Operands.immediates;
import static dev.tenon.target.x86.asm.Operands.lower;
import static dev.tenon.target.x86.asm.Operands.orMemory;
import static dev.tenon.target.x86.asm.Operands.text;
import static dev.tenon.target.x86.asm.Size.BYTE;
import static dev.tenon.target.x86.asm.Size.DWORD;
import static dev.tenon.target.x86.asm.Size.QWORD;
import static dev.tenon.target.x86.asm.Size.WORD;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Every row of the integer tables, in every size, with every register and the awkward addresses.
 */
final class IntegerEncodingTest {
  private static final List<Size> WIDE = List.of(DWORD, QWORD);

  static final Map<Condition, String> SUFFIXES =
      Map.ofEntries(
          Map.entry(Condition.OVERFLOW, "o"),
          Map.entry(Condition.NO_OVERFLOW, "no"),
          Map.entry(Condition.BELOW, "b"),
          Map.entry(Condition.ABOVE_OR_EQUAL, "ae"),
          Map.entry(Condition.EQUAL, "e"),
          Map.entry(Condition.NOT_EQUAL, "ne"),
          Map.entry(Condition.BELOW_OR_EQUAL, "be"),
          Map.entry(Condition.ABOVE, "a"),
          Map.entry(Condition.SIGN, "s"),
          Map.entry(Condition.NO_SIGN, "ns"),
          Map.entry(Condition.PARITY, "p"),
          Map.entry(Condition.NO_PARITY, "np"),
          Map.entry(Condition.LESS, "l"),
          Map.entry(Condition.GREATER_OR_EQUAL, "ge"),
          Map.entry(Condition.LESS_OR_EQUAL, "le"),
          Map.entry(Condition.GREATER, "g"));

  private static void eachPair(BiConsumer<Register, Operand> body) {
    for (Register register : GENERAL) {
      orMemory(GENERAL).forEach(operand -> body.accept(register, operand));
    }
  }

  @Test
  void everyAddress() {
    for (Address address : Operands.allAddresses()) {
      check(a -> a.alu(Alu.MOV, QWORD, Register.R9, address), "mov", "r9", text(address, QWORD));
      check(
          true,
          a -> a.sse(Sse.MOVSD_LOAD, Register.XMM1, address),
          "vmovsd",
          "xmm1",
          text(address, QWORD));
    }
  }

  @Test
  void theStackPointerIsNoIndex() {
    assertThrows(
        IllegalArgumentException.class, () -> Address.of(Register.RAX, Register.RSP, 0, 0));
  }

  @ParameterizedTest
  @EnumSource
  void alu(Alu op) {
    for (Size size : Size.values()) {
      eachPair(
          (register, operand) -> {
            String first = text(register, size);
            String second = text(operand, size);
            // The one encoding of test has its register second.
            Object[] order =
                op == Alu.TEST ? new Object[] {second, first} : new Object[] {first, second};
            check(a -> a.alu(op, size, register, operand), lower(op), order);
            if (operand instanceof Address address) {
              check(a -> a.alu(op, size, address, register), lower(op), second, first);
            }
          });
      for (Operand operand : orMemory(GENERAL)) {
        for (int value : immediates(size)) {
          String text = text(operand, size);
          check(a -> a.alu(op, size, operand, value), lower(op), text, value);
          check(a -> a.aluFullImmediate(op, size, operand, value), lower(op), text, value);
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void unary(Unary op) {
    for (Size size : Size.values()) {
      for (Operand operand : orMemory(GENERAL)) {
        check(a -> a.unary(op, size, operand), lower(op), text(operand, size));
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void shift(Shift op) {
    for (Size size : Size.values()) {
      for (Operand operand : orMemory(GENERAL)) {
        check(a -> a.shift(op, size, operand, 1), lower(op), text(operand, size), 1);
        check(a -> a.shift(op, size, operand, 7), lower(op), text(operand, size), 7);
        check(a -> a.shiftByCl(op, size, operand), lower(op), text(operand, size), "cl");
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void compute(Compute op) {
    for (Size size : op == Compute.MOVSX_DWORD ? List.of(QWORD) : WIDE) {
      eachPair(
          (register, operand) -> {
            if (op == Compute.LEA && operand instanceof Register) {
              return;
            }
            List<String> meant =
                switch (op) {
                  case MOVZX_BYTE -> List.of("movzx", text(operand, BYTE));
                  case MOVZX_WORD -> List.of("movzx", text(operand, WORD));
                  case MOVSX_BYTE -> List.of("movsx", text(operand, BYTE));
                  case MOVSX_WORD -> List.of("movsx", text(operand, WORD));
                  case MOVSX_DWORD -> List.of("movsxd", text(operand, DWORD));
                  case LEA -> List.of("lea", text(operand, size, ""));
                  case IMUL, POPCNT, TZCNT, LZCNT -> List.of(lower(op), text(operand, size));
                };
            check(
                a -> a.compute(op, size, register, operand),
                meant.getFirst(),
                text(register, size),
                meant.getLast());
          });
    }
  }

  @ParameterizedTest
  @EnumSource
  void atomic(Atomic op) {
    String mnemonic = (op == Atomic.XCHG ? "" : "lock ") + lower(op);
    for (Size size : Size.values()) {
      for (Register register : GENERAL) {
        for (Address address : AWKWARD) {
          check(
              a -> a.atomic(op, size, address, register),
              mnemonic,
              text(address, size),
              text(register, size));
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void bmi(Bmi op) {
    for (Size size : WIDE) {
      for (Register other : GENERAL) {
        eachPair(
            (register, source) ->
                check(
                    a -> a.bmi(op, size, register, source, other),
                    lower(op),
                    text(register, size),
                    text(op == Bmi.ANDN ? other : source, size),
                    text(op == Bmi.ANDN ? source : other, size)));
      }
    }
  }

  @Test
  void lowestBit() {
    for (Size size : WIDE) {
      eachPair(
          (register, source) -> {
            check(
                a -> a.lowestBit(true, size, register, source),
                "blsi",
                text(register, size),
                text(source, size));
            check(
                a -> a.lowestBit(false, size, register, source),
                "blsr",
                text(register, size),
                text(source, size));
          });
    }
  }

  @ParameterizedTest
  @EnumSource
  void plain(Plain op) {
    check(a -> a.plain(op), lower(op));
  }

  @ParameterizedTest
  @EnumSource
  void conditional(Condition condition) {
    String suffix = expectation(SUFFIXES, condition);
    for (Operand operand : orMemory(GENERAL)) {
      check(a -> a.set(condition, operand), "set" + suffix, text(operand, BYTE));
    }
    for (Size size : WIDE) {
      eachPair(
          (register, operand) ->
              check(
                  a -> a.moveIf(condition, size, register, operand),
                  "cmov" + suffix,
                  text(register, size),
                  text(operand, size)));
    }
    check(a -> a.patchableJumpIf(condition), "j" + suffix, 6);
  }

  @Test
  void threeOperandsWithAnImmediate() {
    for (Size size : WIDE) {
      eachPair(
          (register, source) -> {
            String first = text(register, size);
            String second = text(source, size);
            check(a -> a.rotateRight(size, register, source, 9), "rorx", first, second, 9);
            for (int factor : new int[] {-128, 128}) {
              // A source that is the destination is printed once.
              Object[] operands =
                  source == register
                      ? new Object[] {first, factor}
                      : new Object[] {first, second, factor};
              check(a -> a.multiply(size, register, source, factor), "imul", operands);
            }
          });
    }
  }

  @Test
  void instructionsOfOneRegister() {
    for (Register register : GENERAL) {
      String wide = text(register, QWORD);
      String narrow = text(register, DWORD);
      check(a -> a.push(register), "push", wide);
      check(a -> a.pop(register), "pop", wide);
      check(a -> a.swapBytes(QWORD, register), "bswap", wide);
      check(a -> a.swapBytes(DWORD, register), "bswap", narrow);
      check(a -> a.moveImmediate(register, 0xFFFF_FFFFL), "mov", narrow, -1);
      check(a -> a.moveImmediate(register, -1), "mov", wide, -1);
      check(a -> a.moveImmediate(register, 1L << 32), "mov", wide, 1L << 32);
      check(a -> a.moveImmediate64(register, 5), "mov", wide, 5);
      for (Register other : GENERAL) {
        check(a -> a.exchange(register, other), "xchg", wide, text(other, QWORD));
      }
    }
  }

  @Test
  void transfersAndFences() {
    for (Operand operand : orMemory(GENERAL)) {
      check(a -> a.jump(operand), "jmp", text(operand, QWORD));
      check(a -> a.call(operand), "call", text(operand, QWORD));
    }
    for (Address address : AWKWARD) {
      check(a -> a.atomicAdd(DWORD, address, 0), "lock add", text(address, DWORD), 0);
    }
    check(Assembler::patchableCall, "call", 5);
    check(Assembler::patchableJump, "jmp", 5);
  }
}
