package dev.tenon.ir.text;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.verify.Verifier;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IrParserTest {
  private static String errorOf(String text) {
    return Objects.requireNonNull(
        assertThrows(SyntaxException.class, () -> IrParser.parse(text)).getMessage());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          %y = plus %x, 1            | 2:6: there is no op 'plus'
          %y = add %x, %z            | 2:14: '%z' is not defined
          %x = add %x, 1             | 2:1: '%x' is already defined
          %y = add %y, 1             | 2:10: '%y' is defined by itself
          %y = add %x 1              | 2:13: expected the end of the line, not '1'
          %y = add %x,               | 2:13: expected a value, but the line ends
          %y = add %x, 2147483648    | 2:14: '2147483648' is no literal of kind i32
          %y = add %x, 1.5           | 2:14: '1.5' is no literal of kind i32
          sext 99999999999999999999  | 2:6: '99999999999999999999' does not fit in 64 bits
          fneg NaN0x1                | 2:6: 'NaN0x1' is no literal of kind f64
          %y = add.lt %x, 1          | 2:6: add has no variants
          %y = cmp %x, 1             | 2:6: cmp needs a dot and then one of eq, ne, lt, le, gt, ge, ult, ule, ugt, uge
          %y = to_float %x           | 2:1: the result's kind does not follow; write it, as in '%x: i32 ='
          %y = spin_wait             | 2:1: spin_wait has no result
          %y: i32[5, 4] = neg %x     | 2:12: 4 is not between 5 and 2147483647
          %y = new [Point]           | 2:11: no class 'Point' is declared above
          call ["open]               | 2:7: the quotation is not closed
          poll !s                    | 2:6: no state '!s' is defined above
          next:                      | 2:1: the block above has no terminator
          return                     | 3:1: an instruction follows a terminator; a label is missing
          """)
  void anErrorInABodyHasItsPlaceAndCause(String line, String message) {
    assertEquals(message, errorOf("func @f(%x: i32) {\n" + line + "\nreturn\n}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          version 2                       | 1:9: version 2 is newer than this Tenon, which reads 1
          func @f() {/return              | 1:6: the function has no closing '}'
          func @f() {/jump away/}         | 2:6: there is no block 'away'
          class A/class A                 | 2:7: 'A' is already declared
          class A final/class B extends A | 2:17: A cannot be extended
          class A/method "A::m(Q)V"       | 2:8: '(Q)V' is no method descriptor
          class A/method "A::m("          | 2:8: '(' is no method descriptor
          field x: int                    | 1:7: expected Class::name, not 'x'
          object &a: int[]                | 1:17: an array has a length, and no other object has
          """)
  void anErrorInAFileHasItsPlaceAndCause(String lines, String message) {
    assertEquals(message, errorOf(lines.replace('/', '\n')));
  }

  @Test
  void aTextPastALimitIsRefused() {
    assertEquals(List.of(), IrParser.parse(" ".repeat(IrParser.maxLength())));
    assertTrue(errorOf(" ".repeat(IrParser.maxLength() + 1)).contains("at most 16777216"));
    StringBuilder classes = new StringBuilder();
    for (int i = 0; i <= IrParser.MAX_CLASSES; i++) {
      classes.append("class C").append(i).append('\n');
    }
    assertEquals("10001:7: a text may declare at most 10000 classes", errorOf(classes.toString()));
  }

  @Test
  void kindsFollowThroughALongChainOfLaterDefinitions() {
    int length = 20_000;
    StringBuilder text = new StringBuilder("func @f(%v0: i64) -> i64 {\njump b1\n");
    text.append("last:\nreturn %v").append(length).append('\n');
    for (int i = length; i > 0; i--) {
      String next = i == length ? "last" : "b" + (i + 1);
      text.append("b%d:\n%%v%d = add %%v%d, 1\njump %s\n".formatted(i, i, i - 1, next));
    }
    Function function = IrParser.parse(text + "}").getFirst();
    Verifier.verify(function, Set.of());
    Instruction sum = (Instruction) function.blocks().getLast().terminator().operand(0);
    assertSame(function.constant(Kind.I64, 1), sum.operand(1));
  }

  @Test
  void edgesShareTheProbabilityThatIsLeft() {
    String text = "func @f(%x: i32) {\ntable %x, b 0.5, b, b ; a comment\nb:\nreturn\n}";
    assertEquals(0.25, IrParser.parse(text).getFirst().entry().successor(2).probability());
  }

  @Test
  void declarationsMakeAClassModel() {
    String text =
        """
        interface Shape
        class a.Base implements Shape abstract
        class a.Box extends a.Base final
        field a.Box::SIZE: long static final = -5
        method "a.Box::fill([La/Base;LMissing;D)Z"
        func @"a.Box::fill([La/Base;LMissing;D)Z"() {
          return
        }
        """;
    JavaMethod method = IrParser.parse(text).getFirst().compilation().method();
    JavaClass box = method.holder();
    JavaClass base = Objects.requireNonNull(box.superclass());
    assertEquals(
        List.of(Storage.REF, Storage.REF, Storage.REF, Storage.DOUBLE), method.parameters());
    assertEquals(Storage.BOOLEAN, method.result());
    assertSame(base.array(), method.parameterType(1));
    assertNull(method.parameterType(2));
    assertTrue(box.array().isSubtypeOf(base.array()) && box.array().isLeaf());
    assertFalse(base.isSubtypeOf(box) || base.isInstantiable());
    assertSame(method, box.select(method));
    assertSame(box, box.mirror().mirrored());
    assertEquals(-5L, Objects.requireNonNull(box.field("SIZE")).constantValue(null));
  }
}
