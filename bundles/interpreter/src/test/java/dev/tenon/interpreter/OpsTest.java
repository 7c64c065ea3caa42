package dev.tenon.interpreter;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.text.IrParser;
import dev.tenon.model.ArrayProperty;
import dev.tenon.model.Storage;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Each op against a result that was worked out from its definition. */
class OpsTest {
  private static final String DECLARATIONS =
      """
      interface Shape
      class java.lang.Class final
      class Point
      class Dot extends Point implements Shape final
      class Late uninitialized
      class Base abstract
      class java.lang.Integer final
      field java.lang.Integer::value: int final
      object &p: Point
      object &Point.class: java.lang.Class mirrors Point
      field Point::x: int
      field Point::b: byte
      field Point::v: int volatile
      field Point::next: ref[Point]
      field Point::LIMIT: long static final = 7
      class Pair final
      field Pair::low: byte final
      field Pair::high: short final
      flat Pair bytes 4, Pair::low at 0, Pair::high at 2
      method "Point::run()V" static
      callee leaf
      """;

  private static final String RESULTS =
      """
      i32 | add 2147483647, 1                  | -2147483648
      i64 | add 2147483647:i64, 1              | 2147483648
      i32 | sub -2147483648, 1                 | 2147483647
      i32 | mul 65537, 65536                   | 65536
      i32 | mul_high -1, 2                     | -1
      i64 | mul_high -1:i64, 2               | -1
      i32 | umul_high -1, -1                   | -2
      i64 | umul_high -1:i64, 2                | 1
      i32 | div -2147483648, -1                | -2147483648
      i64 | div -7:i64, 2                      | -3
      i32 | rem -7, 2                          | -1
      i32 | udiv -1, 2                         | 2147483647
      i64 | udiv -1:i64, 2                     | 9223372036854775807
      i32 | urem -1, 10                        | 5
      i32 | neg -2147483648                    | -2147483648
      i64 | abs -5:i64                         | 5
      i32 | min -1, 1                          | -1
      i32 | max -1, 1                          | 1
      i32 | and 12, 10                         | 8
      i32 | or 12, 10                          | 14
      i1  | xor true, true                     | false
      i32 | shl 1, 33                          | 2
      i64 | shl 1:i64, 33                      | 8589934592
      i32 | shr -8, 1                          | -4
      i32 | ushr -1, -1                        | 1
      i32 | rotate_left -2147483647, 1         | 3
      i32 | bit_count -1                       | 32
      i32 | bit_count -1:i64                   | 64
      i32 | leading_zeros 0                    | 32
      i32 | trailing_zeros 0:i64               | 64
      i32 | reverse_bytes 0x80                 | -2147483648
      f32 | fadd 16777216.0:f32, 1.0           | 1.6777216E7
      f64 | fsub 0.0, 0.0                      | 0.0
      f64 | fmul Infinity, 0.0                 | NaN
      f64 | fdiv 1.0, -0.0                     | -Infinity
      f64 | frem -5.5, 2.0                     | -1.5
      f32 | fneg 0.0:f32                       | -0.0
      f32 | fabs -2.0:f32                      | 2.0
      f64 | fmin 0.0, -0.0                     | -0.0
      f64 | fmax 1.0, NaN                      | NaN
      f64 | fma 0.1, 10.0, -1.0                | 5.551115123125783E-17
      f32 | sqrt 2.25:f32                      | 1.5
      f64 | floor -0.5                         | -1.0
      f64 | ceil -0.5                          | -0.0
      f64 | rint 2.5                           | 2.0
      i32 | sext8 0x180                        | -128
      i32 | sext16 0x18000                     | -32768
      i64 | sext -1                            | -1
      i64 | zext -1                            | 4294967295
      i32 | trunc 4294967295                   | -1
      i32 | from_bool true                     | 1
      f32 | to_float 1152921573326323713:i64   | 1.1529216E18
      i32 | to_int 1.0E10                      | 2147483647
      i64 | to_int NaN                         | 0
      f32 | fconvert 1.0E300                   | Infinity
      i32 | bitcast -0.0:f32                   | -2147483648
      i1  | cmp.ult 1, -1                      | true
      i1  | cmp.lt NaN, 1.0                    | false
      i1  | cmp.ult NaN, 1.0                   | true
      i1  | cmp.eq 0.0, -0.0                   | true
      i1  | cmp.ne &p, null                    | true
      i32 | select false, 1, 2                 | 2
      i32 | refine 4                           | 4
      i32 | guard.unreached true, 4 !s         | 4
      i64 | field_get [Point::LIMIT]           | 7
      i1  | instance_of [Point] null           | false
      i1  | has_class [Point] &p               | true
      i1  | is_instance &Point.class, &p       | true
      ref | class_of &p                        | Point.class
      i1  | is_initialized [Point]             | true
      i1  | array_copy null, 0, null, 0, 0     | false
      """;

  /** A slash ends a line. What is expected is a part of the outcome. */
  private static final String PROGRAMS =
      """
      %o = new [Point] !s / field_set [Point::b] %o, 384 / %r = field_get [Point::b] %o / return %r \
      | returns -128
      %o = new [Dot] !s / %i = instance_of [Shape] %o / %r = from_bool %i / return %r | returns 1
      %a = box [java.lang.Integer] 127 !s / %b = box [java.lang.Integer] 127 !s \
        / %c = cmp.eq %a, %b / %r = from_bool %c / return %r | returns 1
      %a = box [java.lang.Integer] 128 !s / %b = box [java.lang.Integer] 128 !s \
        / %c = cmp.eq %a, %b / %r = from_bool %c / return %r | returns 0
      %a = box [java.lang.Integer] 9 !s / %r = field_get [java.lang.Integer::value] %a \
        / return %r | returns 9
      checkpoint !s / return 1 | returns 1
      %o = new [Point] !s / %r = peek_hash %o / return %r | returns 0
      %o = new [Point] !s / field_set [Point::next] %o, %o / field_set [Point::next] &p, %o \
      / return 0 | &p {Point::next = local#0}; local#0: Point {Point::next = local#0}
      field_set [Point::v] &p, 3 / return 0 | volatile write of Point::v(&p, 3)
      %a = new_array [char[]] 2147483647 !s / array_set.char %a, 9, -1 \
      / %r = array_get.char %a, 9 / return %r | returns 65535
      %a = new_multi_array [int[][]] 2, 3 !s / %b = array_get.ref %a, 1 / %r = array_length %b \
      / return %r | returns 3
      %a = new_array [int[]] 3 !s / %p = array_place.int %a, 0 / %q = array_place.int %a, 2 \
      / %r = sub %q, %p / return %r | returns 8
      %a = new_array [Dot[]] 1 !s / %c = can_store %a, &p / %r = from_bool %c / return %r | returns 0
      %a = new_array [int[]] 3 !s / array_set.int %a, 0, 5 / %c = array_copy %a, 0, %a, 1, 2 \
      / unwind %a | int[] of 3 {[0] = 5, [1] = 5}
      %e = new_failure.size_check -1 !s / unwind %e | NegativeArraySizeException {detail 0 = -1}
      lock &p !s / unlock [0] &p / return 0 | unlocks(&p); &p {locks = 1}
      fence.release / spin_wait / keep_alive 5 / return 0 | keeps alive(5)
      %old = count &p, 1 / return 0 | counts(&p, 1)
      count_class &p, &p, &Point.class / return 0 | counts a class(&p, &p, Point.class)
      %t = current_thread / %u = current_thread / %c = cmp.eq %t, %u / %r = from_bool %c \
      / return %r | returns 1
      %a = is_watched / %b = is_watched / %c = xor %a, %b / %r = from_bool %c / return %r | returns 0
      register_finalizer &p !s / return 0 | calls the registration of a finalizer(&p)
      invoke.static ["Point::run()V"] !s / catch a, b / a: / return 0 / b: / %e = exception \
      / unwind %e | calls Point::run()V from before
      call [leaf] 3 / extension.writes [flush] / return 0 | calls leaf(3)
      %l: i32 = osr_local [0] 8 / %o = osr_lock [0] 8 / osr_end 8 / unlock [0] %o / return %l \
      | frees the saved frame(8)
      unsafe_set.int &p, 8, 258 / %r = unsafe_get.byte &p, 9 / return %r | returns 1
      unsafe_set.int null, 8, 1 / %a = unsafe_add.int null, 8, 2 / %b = unsafe_cas.int null, 8, 3, 4 \
      / %c = unsafe_cas.int null, 8, 3, 5 / %r = unsafe_swap.int null, 8, 6 / return %r | returns 4
      %t = thread / store.int [offset 4] %t, 4, 1 / %a = fetch_add.int %t, 8, 2 \
      / %b = cas.int %t, 8, 3, 4 / %r = swap.int %t, 8, 6 / return %r | returns 4
      %f = frame_address [area, bytes 8] / %n = compress [base 0, shift 3] &p / store.narrow %f, 0, %n \
      / %m = load.narrow %f, 0 / %o = decompress [base 0, shift 3] %m / unwind %o | throws &p
      %a = address_of &p / store.int %a, 16, 7 / %o = object_at %a / %r = load.int %o, 16 \
      / return %r | returns 7
      %o = object_at 4104 / store.int 4112:i64, 0, 7 / %r = load.int %o, 8 / return %r | returns 7
      table 1, a, b / a: / return 1 / b: / branch false, a, c / c: / return 2 | returns 2
      jump a(1, 2) / a(%x: i32, %y: i32): / %c = cmp.lt %x, %y / branch %c, a(%y, %x), b / b: \
      / return %y | returns 1
      !t = before 3 locals(4, _) stack(&p) / deoptimize.unreached !t | @3 locals(4, _) stack(&p)
      guard.unreached false !s / return 0 | deoptimizes to before
      jump a / a: / poll !s / jump a | has not ended
      %r = div 1, 0 / return %r | is undefined at `%r = div 1, 0`: the divisor is zero
      %r = field_get [Point::x] null / return %r | a reference is null
      %r = field_get [Point::x] &Point.class / return %r | the object has no such field
      field_set [Point::next] &p, &Point.class / return 0 | the field cannot hold the value
      %a = new_array [int[]] 1 !s / %r = array_get.int %a, 1 / return %r | out of range
      %a = new_array [int[]] 1 !s / %r = array_get.char %a, 0 / return %r | other elements
      %a = new_array [Dot[]] 1 !s / array_set.ref %a, 0, &p / return 0 | cannot hold the value
      %a = new_array [int[]] -1 !s / return 0 | a length is negative
      %o = new [Base] !s / return 0 | can have no instances
      %r: i32[0, 3] = refine 4 / return %r | %r is 4, which its type rules out
      %r: ref[nonnull] = refine null / return 0 | its type rules out
      %r: ref[Shape] = refine &p / return 0 | its type rules out
      %o = new [Dot] !s / %r: ref[exact Point] = refine %o / return 0 | its type rules out
      table 2, a, a / a: / return 0 | no such edge
      unlock [0] &p / return 0 | not locked
      lock &p !s / return 0 | with a lock held
      %r = load.int null, 8 / return %r | a reference is null
      store.long [alias a] &p, 8, 1 / %r = load.int [alias b] &p, 12 / return %r | alias classes
      store.long &p, 8, 1 / %r = load.ref &p, 8 / return 0 | a number is read as a reference
      %a: i32 = routine.find_byte &p, 8, 4, 0 / %b: i32 = routine.find_byte &p, 8, 4, 0 / %r = sub %a, %b / return %r | returns 0
      """;

  /** The last line of each gives the result. */
  private static final String VECTORS =
      """
      i8x2  | broadcast 384                                  | [-128, -128]
      i8x4  | lanewise.mul %b, %b                            | [1, 0, 9, 1]
      i8x4  | lanewise.abs %b                                | [127, -128, 3, 1]
      i8x4  | lanewise.saturating_add %b, %b                 | [127, -128, 6, -2]
      i8x4  | lanewise.mul_high %b, %b                       | [63, 64, 0, 0]
      i8x4  | lanewise.uaverage %b, %m                       | [-65, 64, -127, -128]
      i8x4  | lanewise.saturating_uadd %b, %b                | [-2, -1, 6, -1]
      i8x4  | lanewise.leading_zeros %b                      | [1, 0, 6, 0]
      i8x4  | lanewise.reverse_bits %b                       | [-2, 1, -64, -1]
      i8x4  | lanewise.rotate_left %b, %b                    | [-65, -128, 24, -1]
      i8x4  | shift_lanes.ushr %b, 9                         | [63, 64, 1, 127]
      i8x4  | compare_lanes.ugt %b, %m                       | [0, -1, 0, -1]
      i8x4  | blend %m, %b, %m                               | [127, 0, 3, 0]
      i32   | extract [1] %b                                 | -128
      i8x4  | insert [2] %b, 257                             | [127, -128, 1, -1]
      i32   | reduce.umax %b                                 | -1
      f32   | reduce.add %f                                  | 4.0
      i16x4 | convert_lanes.zero_extend %b                   | [127, 128, 3, 255]
      i8x4  | convert_lanes.cast %f                          | [-1, 1, 0, 2]
      i32x4 | convert_lanes.cast_or_least %f                 | [-2147483648, 1, -2147483648, 2]
      i16x4 | convert_lanes.to_float16 %f                    | [31744, 15872, -1024, 16640]
      i16x2 | reinterpret %b                                 | [-32641, -253]
      i8x2  | part [1] %b                                    | [3, -1]
      i8x8  | concat %b, %m                                  | [127, -128, 3, -1, -1, 0, -1, 0]
      i8x4  | slice [3] %b, %m                               | [-1, -1, 0, -1]
      i8x4  | permute %b, %b                                 | [-1, 127, -1, -1]
      i16x2 | sum_lanes.cast %b                              | [-1, 2]
      i32x1 | sum_lanes.zero_extend %b                       | [513]
      i8x4  | pick_bytes %b, %m                              | [0, 127, 0, 127]
      i8x4  | compress_lanes %b, %m                          | [127, 3, 0, 0]
      i8x4  | expand_lanes %b, %m                            | [127, 0, -128, 0]
      i64   | mask_to_bits %m                                | 5
      i64x2 | mask_from_bits 6                               | [0, -1]
      i8x4  | vector_array_set.byte %a, 0, %b, %m / vector_array_get.byte %a, 1, %m | [0, 0, 0, 0]
      i8x2  | vector_array_set.byte %a, 0, %b / vector_array_get.byte %a, 1 | [-128, 3]
      i8x4  | vector_array_scatter.byte %a, %i, %b / vector_array_gather.byte %a, %i | [3, -128, 3, -1]
      i16x1 | vector_unsafe_set.byte %a, 8, %b / vector_unsafe_get.short %a, 10 | [-253]
      i8x4  | scatter.byte %a, %i, %b, %m / gather.byte %a, %i, %m | [3, 0, 3, 0]
      i8x2  | vector_store.byte [offset 1] %a, 8, %b / vector_load.byte %a, 10 | [-128, 3]
      i8x4  | %o = vector_box [Dot] %b !s / vector_unbox [Dot] %o | [127, -128, 3, -1]
      """;

  private static final String VECTOR_OPERANDS =
      """
      %a = new_array [byte[]] 4 !s
      %b = vector_constant.i8x4 [127, -128, 3, -1]
      %m = vector_constant.i8x4 [-1, 0, -1, 0]
      %i = vector_constant.i32x4 [2, 0, 2, 1]
      %f = vector_constant.f32x4 [1.0E20, 1.5, -1.0E20, 2.5]
      """;

  /** In a text, flat is bit 16 of a class word, and null-free is bit 17. */
  private static final String FLAT =
      """
      %p = array_is.flat %flat / %r = from_bool %p / return %r | returns 1
      %a = new_array [Pair[]] 1 !s / %p = array_is.null_free %a / %r = from_bool %p / return %r | returns 0
      flat_set.byte [Pair] %flat, 1, 384 / flat_set.short [Pair, offset 2] %flat, 1, 5 \
        / %r = flat_get.byte [Pair] %flat, 1 / return %r | returns -128
      %r = flat_get.byte [Pair] %flat, 2 / return %r | the index is out of range
      %a = new_array [Pair[]] 1 !s / %r = flat_get.byte [Pair] %a, 0 / return %r | the array is not flat
      %e = array_get.ref %flat, 0 / return 0 | the array is flat
      %v = vector_constant.i8x8 [1, 2, 3, 4, 5, 6, 7, 8] / vector_flat_set.byte [Pair] %flat, 0, %v \
        / %r = flat_get.short [Pair, offset 2] %flat, 1 / return %r | returns 2055
      flat_set.short [Pair, offset 2] %flat, 0, 770 / %v: i8x4 = vector_flat_get.byte [Pair] %flat, 0 \
        / %r: i32 = extract [3] %v / return %r | returns 3
      %p = word_is.flat 131077 / %r = from_bool %p / return %r | returns 0
      %p = word_is.null_free 65541 / %r = from_bool %p / return %r | returns 1
      %id: i32 = class_id [Pair[]] / %word = or %id, 65536 / %c = word_class %word / %r = sub %c, %id / return %r \
      | returns 0
      %id: i32 = class_id [Pair] / %word = or %id, 65536 / %r = word_class %word / return %r \
      | a property that its class cannot have
      """;

  /** A body that names {@code %flat} is given a flat array of two pairs. */
  private record Case(String kind, String body, String expected) {
    Function function() {
      String parameter = body.contains("%flat") ? "%flat: ref[nonnull, Pair[]]" : "";
      String text = "func @f(%s) -> %s {\n!s = before 0\n%s\n}".formatted(parameter, kind, body);
      return IrParser.parse(DECLARATIONS + text.replace(" / ", "\n")).getFirst();
    }

    String outcome() {
      Function function = function();
      if (function.entry().parameterCount() == 0) {
        return Interpreter.run(function).toString();
      }
      ExactClass pairs = ExactClass.of(function.entry().parameter(0).type().bound());
      Instance flat = Instance.existing("flat", pairs, 2, EnumSet.allOf(ArrayProperty.class));
      return Interpreter.run(function, Meanings.OPAQUE, 0, List.of(Datum.reference(flat)))
          .toString();
    }
  }

  private static Stream<String[]> rows(String table) {
    return table.lines().map(line -> line.split("\\s*\\|\\s*", -1));
  }

  private static Stream<Case> results() {
    return Stream.concat(
        rows(RESULTS).map(row -> result("", row)),
        rows(VECTORS).map(row -> result(VECTOR_OPERANDS, row)));
  }

  private static Case result(String operands, String[] row) {
    String lines = row[1].replaceFirst("[^/]*$", " %r: " + row[0] + " = $0");
    return new Case(row[0], operands + lines + " / return %r", row[2]);
  }

  private static Stream<Case> programs() {
    return rows(PROGRAMS + FLAT).map(row -> new Case("i32", row[0], row[1]));
  }

  @TestFactory
  Stream<DynamicTest> anOpGivesItsResult() {
    return DynamicTest.stream(
        results(), Case::body, each -> assertEquals("returns " + each.expected(), each.outcome()));
  }

  @TestFactory
  Stream<DynamicTest> aProgramHasItsOutcome() {
    return DynamicTest.stream(
        programs(),
        Case::body,
        each -> {
          String outcome = each.outcome();
          assertTrue(outcome.contains(each.expected()), outcome);
        });
  }

  @Test
  void everyOpHasAMeaningAndACase() {
    assertEquals(EnumSet.allOf(Op.class), Rules.defined());
    Set<Op> untested = EnumSet.allOf(Op.class);
    for (Case each : Stream.concat(results(), programs()).toList()) {
      for (Block block : each.function().blocks()) {
        for (Instruction at = block.first(); at != null; at = at.next()) {
          untested.remove(at.op());
        }
      }
    }
    assertEquals(Set.of(), untested);
  }

  @Test
  void theSeedDecidesWhatACallDoes() {
    String body = "invoke.static [\"Point::run()V\"] !s / %r = field_get [Point::x] &p / return %r";
    Function function = new Case("i32", body, "").function();
    Set<Outcome.Ending> endings = EnumSet.noneOf(Outcome.Ending.class);
    Set<Datum> values = new HashSet<>();
    for (int seed = 0; seed < 50; seed++) {
      Outcome outcome = Interpreter.run(function, Meanings.OPAQUE, seed, List.of());
      Outcome again = Interpreter.run(function, Meanings.OPAQUE, seed, List.of());
      assertEquals(outcome.toString(), again.toString());
      endings.add(outcome.ending());
      values.add(outcome.value());
    }
    assertEquals(Set.of(Outcome.Ending.RETURNS, Outcome.Ending.THROWS), endings);
    assertTrue(values.size() > 10);
  }

  @Test
  void anExtensionCanBeGivenAMeaning() {
    String body = "store.int &p, 8, 21 / %r: i32 = extension.reads [twice] &p / return %r";
    Meanings twice =
        (_, operands, memory) -> {
          Access access = Access.plain(Storage.INT, 8, Access.ANY);
          return Datum.of(2 * memory.load(access, operands.getFirst(), 0).asInt());
        };
    Function function = new Case("i32", body, "").function();
    assertEquals(Datum.of(42), Interpreter.run(function, twice, 0, List.of()).value());
  }
}
