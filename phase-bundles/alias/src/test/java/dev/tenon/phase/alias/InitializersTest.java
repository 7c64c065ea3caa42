package dev.tenon.phase.alias;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.text.IrParser;
import dev.tenon.ir.text.IrPrinter;
import dev.tenon.testkit.TestContext;
import dev.tenon.testkit.TestTarget;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class InitializersTest {
  private static final String OPENING =
      """
      class Point
      field Point::x: int
      field Point::y: int
      field Point::next: ref
      field Point::flag: int volatile
      method "Point::see()V" static
      func @f(%p: ref[nonnull, Point], %a: ref[nonnull], %c: i1, %n: i32[0, 9]) {
      !s = before 0
      !t = before 1
      """;
  private static final String POINT = "new [Point]";
  private static final String INTS = "new_array [int[]] %n";
  private static final String SET_X = "field_set [Point::x] %new, 1";
  private static final String SET_Y = "field_set [Point::y] %new, 2";
  private static final String COPY = "%ok = array_copy %a, 3, %new, 0, %n";

  private static List<String> find(Map<String, String> options, String allocation, String... rest) {
    String body = "%new = " + allocation + " !s\n" + String.join("\n", rest);
    Function function = IrParser.parse(OPENING + body + "\nreturn\n}\n").getFirst();
    Instruction first = Objects.requireNonNull(function.entry().first());
    TestContext context = new TestContext(new TestTarget(), List.of(), options);
    return new Alias()
        .initializers(first, context).stream()
            .map(write -> IrPrinter.line(function, write).strip())
            .toList();
  }

  private static List<String> find(String allocation, String... rest) {
    return find(Map.of(), allocation, rest);
  }

  @Test
  void storesCountPastWhatCannotSeeTheObject() {
    for (String between :
        List.of(
            "%v = add %n, 1",
            "%v = field_get [Point::y] %p",
            "field_set [Point::next] %p, %a",
            "%v = cmp.eq %new, %p",
            "fence.store_store")) {
      assertEquals(List.of(SET_X, SET_Y), find(POINT, SET_X, between, SET_Y), between);
    }
  }

  @Test
  void storesDoNotCountOnceSomebodyMayHaveLooked() {
    for (String between :
        List.of(
            "poll !t",
            "guard.unreached %c !t",
            "%v = new [Point] !t",
            "invoke.static [\"Point::see()V\"] !t",
            "%v = field_get [Point::y] %new",
            "%v = unsafe_get.int %new, 16",
            "%v = select %c, %new, %p",
            "field_set [Point::next] %p, %new",
            "field_set [Point::next] %new, %new",
            "field_set [Point::flag] %new, 1",
            "fence.release",
            "jump on\non:")) {
      assertEquals(List.of(SET_X), find(POINT, SET_X, between, SET_Y), between);
    }
  }

  @Test
  void onlyElementsAtConstantIndexesCount() {
    String checked = "%one: i32[1, 1] = refine 1";
    String constant = "array_set.int %new, %one, 5";
    assertEquals(List.of(constant), find(INTS, "array_set.int %new, %n, 4", checked, constant));
  }

  @Test
  void aCopyToTheStartCounts() {
    assertEquals(List.of(COPY), find(INTS, "%v = array_length %new", COPY));
    assertEquals(List.of(COPY), find("new_array [Point[]] %n", COPY));
  }

  @Test
  void otherCopiesDoNot() {
    assertEquals(List.of(), find(INTS, "%ok = array_copy %a, 0, %new, 1, %n"));
    assertEquals(List.of(), find(INTS, "%ok = array_copy %new, 1, %new, 0, %n"));
  }

  /** The host clears round the copy, which would undo the store. */
  @Test
  void norDoesACopyAfterAStore() {
    assertEquals(List.of(), find(INTS, "array_set.int %new, %n, 4", COPY));
  }

  @Test
  void theOptionSwitchesItOff() {
    assertEquals(List.of(), find(Map.of("zeroing", "false"), POINT, SET_X));
  }
}
