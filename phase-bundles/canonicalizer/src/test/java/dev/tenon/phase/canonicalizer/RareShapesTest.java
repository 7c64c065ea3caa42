package dev.tenon.phase.canonicalizer;

import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.interpreter.Baseline;
import dev.tenon.interpreter.Verdict;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.ir.text.IrParser;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import dev.tenon.testkit.RandomTests;
import dev.tenon.testkit.TestContext;
import dev.tenon.testkit.TestTarget;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Shapes that random functions seldom have, each in random variants. In a shape, {@code {a|b}} is a
 * choice, {@code CMP} is any comparison, {@code CLASS} any class and {@code TYPE} any type of a
 * reference. Some variants fit a rule, and the others just miss it.
 */
class RareShapesTest {
  private static final String CLASSES =
      """
      interface java.lang.Cloneable
      interface Shape
      interface Round implements Shape
      class java.lang.Class final
      class Base abstract
      class Point extends Base
      class Dot extends Point implements Round final
      class Line final
      class Late uninitialized
      object &point: Point
      object &dot: Dot
      object &table: int[] length 3
      object &Point.class: java.lang.Class mirrors Point
      object &Shape.class: java.lang.Class mirrors Shape
      object &int.class: java.lang.Class mirrors int
      field Point::SIZE: int static final = 3
      field Point::TABLE: ref[int[]] static final = &table
      """;

  private static final Pattern CHOICE = Pattern.compile("\\{([^{}\\n]*)}");

  private static void variants(int count, String parameters, String body) {
    String shape =
        (CLASSES + "func @f(" + parameters + ") {\n" + body + "keep_alive %r\nreturn\n}\n")
            .replace("CMP", "cmp.{eq|ne|lt|le|gt|ge|ult|ule|ugt|uge}")
            .replace("TYPE", "ref[{|nonnull, }{|||exact }CLASS]")
            .replace("ARRAY", "{java.lang.Object|Shape|Point|Dot|int[]}[]")
            .replace(
                "CLASS",
                "{java.lang.Object|java.lang.Cloneable|Shape|Round|Base|Point|Dot|Line|int[]"
                    + "|java.lang.Object[]|Shape[]|Point[]|Dot[]|int[][]|java.lang.Cloneable[]}");
    RandomTests.run(seed -> variant(shape, seed), count, new TestTarget(), new Canonicalizer());
  }

  private static String variant(String shape, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    return CHOICE
        .matcher(shape)
        .replaceAll(
            choice -> {
              String[] options = choice.group(1).split("\\|", -1);
              return options[random.nextInt(options.length)];
            });
  }

  @ParameterizedTest
  @CsvSource({"i32, -2147483648", "i64, -9223372036854775808"})
  void comparisonsWithFlippedSigns(String kind, String least) {
    variants(
        80,
        "%x: KIND, %y: KIND".replace("KIND", kind),
        """
        %a = add %x, LEAST
        %b = add %y, {LEAST|LEAST|1}
        %r = CMP %a, {%b|%b|5|-1}
        """
            .replace("LEAST", least));
  }

  @Test
  void indexesIntoAHashTable() {
    variants(
        100,
        "%hash: i32, %n: {i32|i32[0, 2147483647]|i32[1, 2147483647]|i32[1, 16]}",
        """
        %mask = add %n, {-1|-1|-1|0|1}
        %index = and {%hash, %mask|%mask, %hash}
        %r = CMP %index, {%n|%n|%mask}
        """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"i64", "f32"})
  void threeWayComparisons(String kind) {
    variants(
        150,
        "%x: KIND, %y: KIND".replace("KIND", kind),
        """
        %first = CMP %x, %y
        %second = CMP {%x, %y|%x, %y|%x, %y|%y, %x}
        %bit = from_bool %second
        %sign = select %second, {-1, 1|1, -1|0, 1}
        %other = xor %first, %second
        %order = select {%first|%first|%first|%other}, {0, %sign|%sign, 0|-1, %bit|%bit, %sign}
        %r = CMP %order, {0|0|1|-1}
        """);
  }

  @Test
  void negatedConditions() {
    variants(
        40,
        "%o: ref[{Base|Shape}], %x: i32",
        """
        %is = instance_of [Point] %o
        %not = xor %is, true
        %choice = select %not, %x, 7
        branch %not, no(%choice), yes
        yes:
        %again = instance_of [{Base|Point|Dot}] %o
        keep_alive %again
        jump no(%x)
        no(%r: i32):
        """);
  }

  @Test
  void truthValuesThatAreMerged() {
    variants(
        80,
        "%o: ref, %x: i32, %y: i32",
        """
        %first = CMP %x, 0
        branch %first, second, merge({true|false})
        second:
        %other = CMP %y, 3
        jump merge(%other)
        merge(%flag: i1):
        branch %flag, yes, done(0)
        yes:
        %is = instance_of [Point] %o
        %not = xor %is, true
        !s = before 0
        guard.unreached %not !s
        %again = instance_of [{Dot|Base}] %o
        %bit = from_bool %again
        jump done(%bit)
        done(%r: i32):
        """);
  }

  @Test
  void countersNearTheirLimits() {
    variants(
        150,
        "%n: i32[{-2147483648|-2147483647|-9}, {9|2147483646|2147483647}]",
        """
        jump head({0|2147483640|-2147483640})
        head(%r: i32):
        !s = before 0 locals(%r)
        poll !s
        %more = CMP %r, %n
        branch %more, body, done
        body:
        %next = add %r, {1|-1|2|-2}
        jump head(%next)
        done:
        """);
  }

  @Test
  void masksOfExtensions() {
    variants(
        20,
        "%x: i32",
        """
        %wide = {sext|zext} %x
        %r = and %wide, {4294967295|2147483647|8589934591}
        """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"f32", "f64"})
  void floatsWithConstants(String kind) {
    variants(
        120,
        "%x: " + kind,
        "%r = {fadd|fsub|fmul|fdiv|frem} {%x|%x|-5.5:KIND}, {0.0|-0.0|1.0|2.0|-0.25}:KIND\n"
            .replace("KIND", kind));
  }

  @Test
  void rangesOfDivisionsAndCounts() {
    variants(
        150,
        "%x: i32[{-2147483648|-2147483647|-9|-2}, {-1|0|1|2147483647}], %y: i32[{-3|0|1|2}, {2|9}]",
        """
        %zeros = {leading_zeros|trailing_zeros|bit_count|abs} %x
        keep_alive %zeros
        %r = {div|rem|udiv|urem|min|max} {%x, %y|%y, %x}
        """);
  }

  @Test
  void questionsAboutClasses() {
    variants(
        600,
        "%o: TYPE, %p: TYPE, %n: i32[0, 1]",
        """
        %first = cmp.eq %n, 0
        %either = select %first, %o, {%p|%p|null|&dot}
        %is = instance_of [CLASS] {%o|%either}
        %same = cmp.{eq|ne} {%o|%o|&point}, {%p|%p|&point|&dot}
        %reflected = is_instance {&Point.class|&Shape.class|&int.class}, {%o|%o|null}
        keep_alive %is, %same, %reflected
        !s = before 0
        %some = cmp.ne %o, null
        %object: ref[nonnull] = guard.null_check %some, %o !s
        %has = has_class [CLASS] %object
        %class = class_of %object
        %r = cmp.{eq|ne} %class, {&Point.class|&Shape.class|&int.class}
        keep_alive %has
        """);
  }

  @Test
  void testsBelowOtherTests() {
    variants(
        300,
        "%o: {ref|ref[Base]|ref[Shape]}",
        """
        %first = instance_of [CLASS] %o
        branch %first, yes, no
        yes:
        %has = {has_class|instance_of} [CLASS] %o
        jump done(%has)
        no:
        %is = instance_of [CLASS] %o
        jump done(%is)
        done(%r: i1):
        """);
  }

  @Test
  void storeChecks() {
    variants(
        200,
        "%a: ref[nonnull, {|exact }ARRAY], %b: ref[nonnull, ARRAY], %o: TYPE",
        """
        %element = array_get.ref {%a|%b}, 0
        %is = instance_of [CLASS] %element
        keep_alive %is
        %r = can_store %a, {%o|%o|%element|null}
        """);
  }

  @Test
  void whatTheClassModelKnows() {
    variants(
        20,
        "",
        """
        %ready = is_initialized [{Point|Late}]
        %size = field_get [Point::SIZE]
        %table = field_get [Point::TABLE]
        %element = array_get.int %table, 1
        keep_alive %ready, %size, %element
        %r = array_length %table
        """);
  }

  @Test
  void compressedReferences() {
    variants(
        60,
        "%o: ref[nonnull], %m: narrow[Point], %n: narrow[Point]",
        """
        %a = decompress [base 0, shift 3] %m
        %b = decompress [base 0, shift {3|3|0}] %n
        %c = compress [base 0, shift 3] {%a|&point}
        %header = load.int [offset 8, alias immutable] %o, 0
        %again = load.int [offset {8|12}, alias immutable] %o, 0
        keep_alive %c, %header, %again
        %r = cmp.{eq|ne} %a, {%b|null|&point}
        """);
  }

  /** The text form has no contents of objects. */
  private record Frozen(JavaClass type, int length) implements HeapObject {
    @Override
    public String name() {
      return "frozen";
    }

    @Override
    public Object constantElement(int index) {
      return 10 + index;
    }

    @Override
    public @Nullable JavaClass mirrored() {
      return null;
    }

    @Override
    public @Nullable JavaMethod invocationTarget() {
      return null;
    }
  }

  private record FrozenField(
      JavaClass holder,
      String name,
      Storage storage,
      @Nullable JavaClass type,
      boolean isStatic,
      boolean isFinal,
      boolean isVolatile,
      boolean isStable)
      implements JavaField {
    @Override
    public @Nullable Object constantValue(@Nullable HeapObject object) {
      return object == null ? null : 30;
    }
  }

  @Test
  void contentsOfAConstantObject() {
    Function function = IrParser.parse("func @f() -> i32 {\nreturn 0\n}").getFirst();
    JavaClass type = function.compilation().wellKnown("int").array();
    JavaField field = new FrozenField(type, "f", Storage.INT, null, false, true, false, false);
    Value object = function.literal(new Frozen(type, 3));
    Instruction end = function.entry().terminator();
    Builder builder = new Builder(function).before(end);
    Value element =
        builder.append(Op.ARRAY_GET, Type.I32, Storage.INT, null, object, builder.i32(2));
    Value read = builder.append(Op.FIELD_GET, Type.I32, field, null, object);
    end.setOperand(0, builder.append(Op.ADD, Type.I32, null, null, element, read));
    Baseline baseline = Baseline.of(function);
    new Canonicalizer().run(function, new TestContext());
    assertTrue(function.entry().terminator().operand(0).is(42));
    Verdict verdict = baseline.compare(function);
    assertNull(verdict.mismatch());
    assertTrue(verdict.compared() > 0);
  }
}
