package dev.tenon.ir.verify;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.ir.text.IrParser;
import dev.tenon.plugin.Description;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bodies are written on one line, with a slash for each line break. */
class VerifierTest {
  private static final String HEAD =
      """
      class C
      field C::f: int
      field C::v: int volatile
      method "C::m(I)I" static
      callee slow
      func @f(%x: i32, %l: i64, %o: ref) {
        %c = cmp.eq %x, 0
        !s = before 0 locals(%x)
      """;

  private static Function parse(String body) {
    String lines = body.replace("CALL", "invoke.static [\"C::m(I)I\"]").replace('/', '\n');
    return IrParser.parse(HEAD + lines + "\n}").getFirst();
  }

  private static String errorOf(Function function, String... properties) {
    return Objects.requireNonNull(
        assertThrows(InvalidIrException.class, () -> Verifier.verify(function, Set.of(properties)))
            .getMessage());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          keep_alive ^v                                             | only a frame state may hold
          jump b(^v) / b(%p: ref):                                  | only a frame state may hold
          !t = before 1 locals(^v) / poll !t                        | is not described
          !t = before 1 locals(^v) with ^v(%l) / poll !t            | entry of the wrong kind
          !t = before 1 with ^v(%y) / poll !t / %y = add %x, 1      | does not dominate
          !t = during 1 with ^v(1) / !u = before 1 in !t with ^v(2) / poll !u | described twice
          """)
  void aVirtualObjectStaysInStatesThatDescribeIt(String body, String cause) {
    assertRejects(cause, parse("^v = virtual C(C::f) /" + body + "/ return"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          add %i, %i                                    | operand 0 cannot be i32x4
          cmp.eq %i, %i                                 | compared by compare_lanes
          lanewise.add %i                               | needs 2 operands
          lanewise.add %i, %f                           | operand 1 must be i32x4
          lanewise.xor %f, %f                           | not defined on such lanes
          shift_lanes.add %i, 1                         | is no shift
          %r: i32 = reduce.sub %i                       | cannot reduce
          %r: f32x4 = compare_lanes.eq %f, %f           | result must be i32x4
          blend %f, %f, %f                              | operand 0 must be i32x4
          %r: i64x2 = broadcast %x                      | operand 0 must be i64
          %r: i32 = extract [4] %i                      | must be below 4
          insert [0] %f, %x                             | operand 1 must be f32
          %r: i64x2 = convert_lanes.cast %i             | keep the count of lanes
          %r: i8x4 = convert_lanes.zero_extend %i       | not defined between such lanes
          %r: i8x4 = reinterpret %i                     | vectors of one width
          %r: i32x2 = part [2] %i                       | must be below 2
          %r: f32x8 = concat %i, %i                     | twice as many of the same lanes
          pick_bytes %i, %i                             | must be bytes
          mask_to_bits %f                               | a mask has integer lanes
          vector_array_set.int %o, 0, %f                | storage must be that of the lanes
          vector_store.float %o, 0, %f, %f              | operand 3 must be i32x4
          vector_store.int [volatile] %o, 0, %i         | is plain
          %r: i32x8 = gather.int %o, %i                 | an int index for each lane
          """)
  void anOpOnVectorsHasFittingKinds(String line, String cause) {
    String vectors = "%i = vector_constant.i32x4 [1] / %f = vector_constant.f32x4 [1.0] / ";
    assertRejects(cause, parse(vectors + line + "/ return"));
  }

  private static void assertRejects(String cause, Function function, String... properties) {
    String message = errorOf(function, properties);
    assertTrue(message.contains(cause), message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jump entry(%x, %l, %o)                                   | leads to the entry
          jump b / b(%p: i32): / return                            | 0 arguments for 1 parameters
          jump b(%l) / b(%p: i32): / return                        | must be i32, not i64
          branch %c, b / b: / return                               | needs 2 edges, not 1
          table %x                                                 | needs 1 edges, not 0
          branch %c, b 0.9, b 0.9 / b: / return                    | add up to 1.8
          branch %c, b NaN, b / b: / return                        | has the probability NaN
          add %x / return                                          | needs 2 operands, not 1
          add %x, %l / return                                      | operand 1 cannot be i64
          add %c, %c / return                                      | operand 0 cannot be i1
          %y: i64 = neg %x / return                                | result cannot be i64
          %y: f64 = bitcast %x / return                            | of one width
          %y: f64 = fconvert 1.0 / return                          | result must be f32
          cmp.lt %o, null / return                                 | references have no order
          store.long %o, 0, %x / return                            | operand 2 cannot be i32
          swap.byte %o, 0, %x / return                             | an atomic op takes
          call [slow] %c / return                                  | never passed
          field_get [C::f] / return                                | needs 1 operands
          field_set [C::f] %o, %l / return                         | operand 1 must be i32
          %r: i32 = CALL %l !s / return                            | operand 0 must be i32
          CALL %x !s / return                                      | result must be i32, not void
          new_multi_array [C[]] 1, 2 !s / return                   | fewer dimensions
          %y: i64 = guard.unreached %c, %x !s / return             | result must be i32
          return %x                                                | needs 0 operands
          poll / return                                            | needs a frame state
          neg %x !s / return                                       | takes no frame state
          neg %y / %y = neg %x / return                            | %y does not dominate
          %y: i32 = neg %y / return                                | %y does not dominate
          branch %c, a, b / a: / %y = neg %x / jump b / b: / neg %y / return | %y does not dominate
          branch %c, a, b / a: / %y = neg %x / !t = before 1 locals(%y, %x) / poll !t / jump b / b: / poll !t / return | %y does not dominate
          branch %c, a, b / a: / %y = neg %x / !t = during 1 locals(%y) / !u = before 1 in !t / !v = before 2 in !t / poll !u / jump b / b: / poll !v / return | %y does not dominate
          neg %y / return / away: / %y = neg %x / return           | in no block that the entry reaches
          !t = before 1 stack(%c) / poll !t / return               | cannot hold i1
          !t = before 1 locals(%l, %x) / poll !t / return          | needs a dead slot
          !t = before 1 locks(_) / poll !t / return                | lock that is no reference
          !t = before 1 in !s / poll !t / return                   | not waiting for a call
          !t = throwing 1 / poll !t / return                       | just the exception
          neg %x / catch a, b / a: / return / b: / return          | must follow an instruction that may throw
          %r: i32 = CALL 1 !s / catch a, b / a: / jump b / b: / return | no other predecessor
          %r: i32 = CALL 1 !s / catch a, b / a: / return / b: / neg %r / return | exceptional path
          %r: i32 = CALL 1 !s / catch a, b / b: / jump a / a: / neg %r / return | exceptional path
          %r: i32 = CALL 1 !s / catch a, b / a: / exception / return / b: / return | must come first
          %r: i32 = CALL 1 !s / catch a, b / a: / return / b: / neg 1 / exception / return | must come first
          jump a / a: / jump a                                     | a cycle with no poll
          jump a / a: / branch %c, b, d / b: / poll !s / jump d / d: / jump a | a cycle with no poll
          branch %c, a, b / a: / jump b / b: / jump a              | a cycle with no poll
          jump a / a: / jump b / b: / checkpoint !s / branch %c, b, a | a cycle with no poll
          %t = thread / poll !s / load.int %t, 0 / return          | from before a safepoint
          %t = address_of %o / call [slow] !s / jump a / a: / neg %t / return | from before a safepoint
          poll !s / field_set [C::f] %o, 1 / poll !s / return      | repeat the effect of `field_set
          %r: i32 = CALL 1 !s / new [C] !s / return                | repeat the effect
          array_copy %o, 0, %o, 0, 1 / poll !s / array_copy %o, 0, %o, 0, 1 / poll !s / return | repeat the effect
          poll !s / branch %c, a, b / a: / unlock [0] %o / jump b / b: / guard.unreached %c !s / return | repeat the effect
          """)
  void rejects(String body, String cause) {
    assertRejects(cause, parse(body));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jump a / a: / poll !s / field_set [C::f] %o, 1 / jump a
          branch %c, a, b / a: / poll !s / unlock [0] %o / return / b: / poll !s / return
          poll !s / branch %c, a, b / a: / unlock [0] %o / return / b: / poll !s / return
          poll !s / array_copy %o, 0, %o, 0, 1 / %r: i32 = CALL 1 !s / return
          poll !s / field_get [C::v] %o / poll !s / return
          lock %o !s / poll !s / return
          %r: i32 = CALL 1 !s / catch a(%r), b / b: / %e = exception / jump a(0) / a(%p: i32): / return
          %t = thread / call [slow] %t !s / %u = thread / call [slow] %u / neg %u / return
          """)
  void accepts(String body) {
    Function function = parse(body);
    assertDoesNotThrow(() -> Verifier.verify(function, Set.of()));
  }

  @Test
  void theMessageNamesFunctionBlockAndInstruction() {
    assertEquals(
        "f, block next: `%y = shl %l, %l`: operand 1 cannot be i64",
        errorOf(parse("jump next / next: / %y = shl %l, %l / return")));
  }

  @Test
  void propertiesDecideWhichOpsAndCyclesAreAllowed() {
    assertRejects("a Java op", parse("array_length %o / return"), Description.LOWERED);
    assertRejects("a low op", parse("thread / return"), Description.JAVA_LEVEL);
    assertRejects("a refinement", parse("refine %x / return"), Description.RESHAPED);
    assertRejects(
        "a refinement", parse("guard.unreached %c, %x !s / return"), Description.RESHAPED);
    assertRejects("an extension", parse("extension.none [e] / return"), Description.RESHAPED);
    Verifier.verify(parse("jump a / a: / jump a"), Set.of(Description.LOWERED));
  }

  @Test
  void findsWhatOnlyAPhaseCanBreak() {
    Function function = parse("branch %c, a, a / a: / return");
    Objects.requireNonNull(function.entry().first()).remove();
    assertRejects("%c was removed", function);

    function = parse("jump a(1) / a(%p: i32): / neg %p / return");
    function.blocks().getLast().removeParameter(0);
    assertRejects("%p was removed", function);

    function = parse("return");
    function.entry().terminator().remove();
    assertRejects("does not end with a terminator", function);

    function = parse("return");
    new Builder(function).at(function.entry()).append(Op.SPIN_WAIT, Type.VOID, null, null);
    assertRejects("follows a terminator", function);

    function = parse("return");
    new Builder(function)
        .before(function.entry().terminator())
        .append(Op.FENCE, Type.VOID, 1, null);
    assertRejects("attribute must be of class Ordering", function);

    function = parse("return");
    Objects.requireNonNull(function.entry().first())
        .setOperand(1, parse("return").constant(Kind.I32, 0));
    assertRejects("a constant of another function", function);
  }

  @Test
  void findsAnEdgeThatIsShared() {
    Function function = parse("jump a / a: / return");
    Edge shared = function.entry().successor(0);
    function.entry().terminator().remove();
    Value condition = Objects.requireNonNull(function.entry().first());
    shared.setProbability(0.5);
    new Builder(function).at(function.entry()).branch(condition, shared, shared);
    assertRejects("in use elsewhere too", function);
  }
}
