package dev.tenon.phase.parser;

import static dev.tenon.phase.parser.TestCompilation.all;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.ir.Function;
import dev.tenon.ir.Op;
import dev.tenon.plugin.Declined;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.DiscontinuedInstruction.JsrInstruction;
import java.lang.classfile.instruction.DiscontinuedInstruction.RetInstruction;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.classfile.instruction.StackInstruction;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Code that javac does not write. */
class OddBytecodeTest {
  private static void agrees(Consumer<CodeBuilder> body) {
    Assembled program = new Assembled("(I)I", body);
    Function function = program.parse();
    for (int argument : new int[] {-1, 0, 1, 2, 5}) {
      assertEquals(program.expected(argument), Results.of(function, argument));
    }
  }

  @Test
  void aSubroutineReturnsToEachOfItsCallers() {
    agrees(
        code -> {
          Label twice = code.newLabel();
          code.with(JsrInstruction.of(twice)).iinc(0, 1).with(JsrInstruction.of(twice));
          code.iload(0).ireturn();
          code.labelBinding(twice).astore(300).iload(0).iconst_2().imul().istore(0);
          code.with(RetInstruction.of(300));
        });
  }

  @Test
  void anInnerSubroutineLeavesThroughTheOuterReturnAddress() {
    for (boolean hidden : new boolean[] {false, true}) {
      agrees(
          code -> {
            Label outer = code.newLabel();
            Label inner = code.newLabel();
            Label normal = code.newLabel();
            code.with(JsrInstruction.of(outer)).iload(0).ireturn();
            code.labelBinding(outer).astore(1).with(JsrInstruction.of(inner));
            code.iinc(0, 100).iload(0).ireturn();
            code.labelBinding(inner);
            if (hidden) {
              code.iconst_0().swap().astore(2).pop();
            } else {
              code.astore(2);
            }
            code.iload(0).ifle(normal).with(RetInstruction.of(1));
            code.labelBinding(normal).with(RetInstruction.of(2));
          });
    }
  }

  @Test
  void nestedSubroutinesReturnOneByOne() {
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      agrees(code -> nest(code, random));
    }
  }

  /** Each part calls the next, and may skip to its end or return from the method. */
  private static void nest(CodeBuilder code, Random random) {
    List<Label> parts = List.of(code.newLabel(), code.newLabel(), code.newLabel(), code.newLabel());
    // The assembler counts only the locals of the parts that are reached.
    code.iconst_0().istore(parts.size());
    for (int part = 0; part < parts.size(); part++) {
      Label end = code.newLabel();
      code.labelBinding(parts.get(part));
      if (part > 0) {
        code.astore(part);
      }
      for (int step = 0; step < 4; step++) {
        int choice = random.nextInt(6);
        code.iinc(0, random.nextInt(7) - 3);
        if (choice == 0) {
          code.iload(0).iflt(end);
        } else if (choice == 1) {
          code.iload(0).ifThen(Opcode.IFEQ, then -> then.bipush(99).ireturn());
        } else if (part + 1 < parts.size()) {
          code.with(JsrInstruction.of(parts.get(part + 1)));
        }
      }
      code.labelBinding(end);
      if (part > 0) {
        code.with(RetInstruction.of(part));
      } else {
        code.iload(0).ireturn();
      }
    }
  }

  @Test
  void aSubroutineCallEndsTheMethod() {
    agrees(
        code -> {
          Label call = code.newLabel();
          code.goto_(call);
          Label subroutine = code.newBoundLabel();
          code.pop().iload(0).ireturn();
          code.labelBinding(call).with(JsrInstruction.of(subroutine));
        });
  }

  @Test
  void subroutinesLeftByAJumpDoNotMultiply() {
    agrees(
        code -> {
          for (int i = 1; i <= 30; i++) {
            Label subroutine = code.newLabel();
            Label next = code.newLabel();
            code.with(JsrInstruction.of(subroutine)).iinc(0, -1).goto_(next);
            code.labelBinding(subroutine).astore(i).iload(0).ifle(next);
            code.with(RetInstruction.of(i)).labelBinding(next);
          }
          code.iload(0).ireturn();
        });
  }

  @Test
  void replacementInASubroutineFollowsTheSavedReturnAddress() {
    Assembled program =
        new Assembled(
            "(I)I",
            code -> {
              Label subroutine = code.newLabel();
              code.with(JsrInstruction.of(subroutine)).iinc(0, -50);
              code.with(JsrInstruction.of(subroutine)).iload(0).ireturn();
              code.labelBinding(subroutine).astore(1);
              Label loop = code.newBoundLabel();
              code.iinc(0, -1).iload(0).ifgt(loop).with(RetInstruction.of(1));
            });
    Function function = program.host.parse(program.method, 12);
    assertEquals("-51", Results.of(function, 5, 3));
    assertEquals("0", Results.of(function, 5, 9));
  }

  @Test
  void replacementWithOperandsOnTheStackIsDeclined() {
    Assembled program =
        new Assembled(
            "(I)I",
            code -> {
              Label loop = code.iconst_5().newBoundLabel();
              code.iinc(0, -1).iload(0).ifgt(loop).ireturn();
            });
    assertEquals("5", Results.of(program.parse(), 3));
    Declined declined = assertThrows(Declined.class, () -> program.host.parse(program.method, 1));
    assertEquals("operands at the loop header", declined.reason());
  }

  @Test
  void aHandlerHeadsALoopWithTwoThrowsAsBackEdges() {
    agrees(
        code -> {
          Label done = code.newLabel();
          Label start = code.aconst_null().newBoundLabel();
          code.pop().iinc(0, 1).iload(0).bipush(9).if_icmpgt(done);
          code.iconst_1().iload(0).iconst_1().iand().idiv().iconst_0().idiv().ireturn();
          code.labelBinding(done).iload(0).ireturn();
          code.exceptionCatchAll(start, done, start);
        });
  }

  @Test
  void stackShuffles() {
    Opcode[] shuffles = {
      Opcode.DUP, Opcode.DUP_X1, Opcode.DUP_X2, Opcode.DUP2, Opcode.DUP2_X1, Opcode.DUP2_X2
    };
    for (Opcode shuffle : shuffles) {
      agrees(
          code -> {
            code.iload(0).iconst_1().iconst_2().iconst_3().iconst_4();
            code.with(StackInstruction.of(shuffle));
            for (int i = 0; i < 5; i++) {
              code.bipush(10).imul().iadd();
            }
            code.ireturn();
          });
    }
  }

  @Test
  void comparisonsAgreeAloneAndFused() {
    Map<TypeKind, List<Object>> samples =
        Map.of(
            TypeKind.LONG, List.of(Long.MIN_VALUE, 0L, Long.MAX_VALUE),
            TypeKind.FLOAT, List.of(Float.NaN, -0f, 0f, 1f),
            TypeKind.DOUBLE, List.of(Double.NaN, -0d, 0d, 1d));
    for (Opcode compare :
        List.of(Opcode.LCMP, Opcode.FCMPL, Opcode.FCMPG, Opcode.DCMPL, Opcode.DCMPG)) {
      TypeKind kind = OperatorInstruction.of(compare).typeKind();
      String descriptor = "(" + kind.upperBound().descriptorString().repeat(2) + ")I";
      for (Opcode test :
          List.of(
              Opcode.NOP,
              Opcode.IFEQ,
              Opcode.IFNE,
              Opcode.IFLT,
              Opcode.IFGE,
              Opcode.IFGT,
              Opcode.IFLE)) {
        Assembled program =
            new Assembled(
                descriptor,
                code -> {
                  code.loadLocal(kind, 0).loadLocal(kind, kind.slotSize());
                  code.with(OperatorInstruction.of(compare));
                  if (test != Opcode.NOP) {
                    Label taken = code.newLabel();
                    code.branch(test, taken).iconst_0().ireturn().labelBinding(taken).iconst_1();
                  }
                  code.ireturn();
                });
        Function function = program.parse();
        assertEquals(test == Opcode.NOP ? 2 : 1, all(function, Op.CMP).size());
        List<Object> numbers = Objects.requireNonNull(samples.get(kind));
        for (Object left : numbers) {
          for (Object right : numbers) {
            assertEquals(program.expected(left, right), Results.of(function, left, right));
          }
        }
      }
    }
  }

  @Test
  void returnsAreNarrowed() {
    Map.of("Z", "0", "B", "-2", "C", "33022", "S", "-32514")
        .forEach(
            (result, narrowed) -> {
              Assembled program = new Assembled("(I)" + result, code -> code.iload(0).ireturn());
              assertEquals(narrowed, Results.of(program.parse(), 0x1280fe));
            });
  }

  @Test
  void unbalancedLocksAreDeclined() {
    List<Consumer<CodeBuilder>> bodies =
        List.of(
            code -> code.aload(0).monitorenter().return_(),
            code -> code.aload(0).monitorexit().return_(),
            code -> code.aload(0).monitorenter().aload(1).monitorexit().return_(),
            code ->
                code.aload(0).monitorenter().aload(1).astore(0).aload(0).monitorexit().return_(),
            code -> code.aload(0).monitorenter().aconst_null().athrow());
    for (Consumer<CodeBuilder> body : bodies) {
      Assembled program = new Assembled("(Ljava/lang/Object;Ljava/lang/Object;)V", body);
      assertFalse(new Parser().canInline(program.method));
      assertEquals("unbalanced monitors", assertThrows(Declined.class, program::parse).reason());
    }
  }

  @Test
  void aLockMayBeReleasedThroughACopy() {
    Assembled program =
        new Assembled(
            "(Ljava/lang/Object;)V",
            code ->
                code.aload(0).astore(1).aload(0).monitorenter().aload(1).monitorexit().return_());
    assertTrue(new Parser().canInline(program.method));
    assertEquals(1, all(program.parse(), Op.UNLOCK).size());
  }
}
