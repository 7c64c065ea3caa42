package dev.tenon.analysis.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.analysis.Loops;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.text.IrParser;
import dev.tenon.testkit.TestContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class AliasesTest {
  private static final String OPENING =
      """
      class Point
      class Dot extends Point
      object &origin: Dot
      object &table: Dot[] length 4
      field Point::x: int
      field Point::y: int
      field Dot::x: int
      field Point::next: ref
      field Point::count: int static
      field Point::limit: int static
      method "Point::see(LPoint;)V" static
      func @f(%p: ref, %c: i1, %bytes: ref[byte[]]) {
      !s = before 0
      """;

  private static Function parse(String body) {
    return IrParser.parse(OPENING + body + "\nreturn\n}\n").getFirst();
  }

  /** The classes of the reads in the function's first block. */
  private static List<AliasClass> reads(Function function, Aliases aliases) {
    List<AliasClass> classes = new ArrayList<>();
    for (Instruction at = function.entry().first(); at != null; at = at.next()) {
      if (at.op().effect() == Effect.READS) {
        classes.add(aliases.of(at));
      }
    }
    return classes;
  }

  private static List<AliasClass> reads(int level, String body) {
    Function function = parse(body);
    return reads(function, new Aliases(function, level));
  }

  /** A row for each class, with a mark for each one that it overlaps. */
  private static String overlaps(List<AliasClass> classes) {
    StringBuilder table = new StringBuilder();
    for (AliasClass row : classes) {
      classes.forEach(column -> table.append(row.overlaps(column) ? 'x' : '.'));
      table.append('\n');
    }
    return table.toString();
  }

  private static void assertOneClassAtEveryLevel(int count, String body) {
    for (int level = Aliases.ONE_CLASS; level <= Aliases.FULL; level++) {
      List<AliasClass> classes = reads(level, body);
      assertEquals(count, classes.size());
      classes.forEach(each -> assertSame(classes.getFirst(), each));
    }
  }

  @Test
  void whatIsKnownOfAnObjectNeverSplitsAField() {
    assertOneClassAtEveryLevel(
        6,
        """
        %present: ref[nonnull, Point] = refine %p
        %exact: ref[nonnull, exact Dot] = refine %p
        %speculated: ref[nonnull, Dot] = guard.cast_check [bet 0] %c, %p !s
        %0 = field_get [Point::x] %p
        %1 = field_get [Point::x] %present
        %2 = field_get [Point::x] %exact
        %3 = field_get [Point::x] %speculated
        %4 = field_get [Point::x] &origin
        %5 = field_get [Point::x] null
        """);
  }

  @Test
  void norDoesItSplitElements() {
    assertOneClassAtEveryLevel(
        5,
        """
        %present: ref[nonnull, Point[]] = refine %p
        %exact: ref[nonnull, exact Dot[]] = refine %p
        %speculated: ref[nonnull, int[][]] = guard.cast_check [bet 0] %c, %p !s
        %0 = array_get.ref %p, 0
        %1 = array_get.ref %present, 1
        %2 = array_get.ref %exact, 2
        %3 = array_get.ref %speculated, 0
        %4 = array_get.ref &table, 3
        """);
  }

  @Test
  void norAnUnsafeAccessToAnArray() {
    assertOneClassAtEveryLevel(
        2,
        """
        %present: ref[nonnull, byte[]] = refine %bytes
        %0 = unsafe_get.int %bytes, 16
        %1 = unsafe_get.long %present, 24
        """);
  }

  @Test
  void norAnAllocation() {
    assertOneClassAtEveryLevel(
        2,
        """
        %new = new [Dot] !s
        %speculated: ref[nonnull, Point] = guard.cast_check [bet 0] %c, %new !s
        %0 = field_get [Point::x] %new
        %1 = field_get [Point::x] %speculated
        """);
  }

  @Test
  void levelsPartMemoryMoreAndMoreFinely() {
    String java =
        """
        %0 = field_get [Point::x] %p
        %1 = field_get [Dot::x] %p
        %2 = field_get [Point::count]
        %3 = field_get [Point::limit]
        %4 = array_get.int %p, 0
        %5 = array_get.byte %p, 0
        %6 = unsafe_get.int null, 4096
        %7 = peek_hash %p
        """;
    String lowered =
        """
        %0 = load.int [alias Point::x] %p, 0
        %1 = load.int [alias Dot::x] %p, 0
        %2 = load.int [alias "static Point::count"] %p, 0
        %3 = load.int [alias "static Point::limit"] %p, 0
        %4 = load.int [alias "int[]"] %p, 0
        %5 = load.byte [alias "byte[]"] %p, 0
        %6 = load.int [alias raw] 4096:i64, 0
        %7 = load.long [alias mark] %p, 0
        """;
    for (String body : List.of(java, lowered)) {
      assertEquals("xxxxxxxx\n".repeat(8), overlaps(reads(Aliases.ONE_CLASS, body)));
      assertEquals(
          "xx......\nxx......\n..xx....\n..xx....\n....xx..\n....xx..\n......x.\n.......x\n",
          overlaps(reads(Aliases.BY_KIND, body)));
      assertEquals(
          "x.......\n.x......\n..x.....\n...x....\n....x...\n.....x..\n......x.\n.......x\n",
          overlaps(reads(Aliases.FULL, body)));
    }
  }

  @Test
  void theHostsClassesAreApartAndImmutableMemoryIsApartFromAll() {
    String body =
        """
        %0 = load.long [alias mark] %p, 0
        %1 = load.long [alias metadata] 64:i64, 0
        %2 = load.int [offset 12, alias immutable] %p, 0
        %3 = load.int %p, 0
        """;
    assertEquals("x..x\n.x.x\n..x.\nxx.x\n", overlaps(reads(Aliases.FULL, body)));
  }

  @Test
  void unsafeOverlapsWhatItCouldHit() {
    String body =
        """
        %0 = unsafe_get.int %p, 16
        %1 = unsafe_get.int %bytes, 16
        %2 = unsafe_get.int null, 4096
        %3 = array_get.byte %p, 0
        %4 = array_get.int %p, 0
        %5 = field_get [Point::x] %p
        """;
    assertEquals(
        "xxxxxx\nxxxx..\nxxx...\nxx.x..\nx...x.\nx....x\n", overlaps(reads(Aliases.FULL, body)));
  }

  private static boolean hasOwnClass(String use) {
    String body =
        "%new = new [Point] !s\n%0 = field_get [Point::x] %new\n%1 = unsafe_get.int %p, 16\n";
    List<AliasClass> classes = reads(Aliases.FULL, body + use);
    return !classes.get(0).overlaps(classes.get(1));
  }

  @Test
  void anAllocationHasItsOwnClassesUnlessItEscapes() {
    assertTrue(hasOwnClass("field_set [Point::next] %new, %p"));
    assertTrue(hasOwnClass("!t = before 1 locals(%new)\npoll !t"));
    assertTrue(hasOwnClass("%same = cmp.eq %new, %p"));
    assertFalse(hasOwnClass("field_set [Point::next] %p, %new"));
    assertFalse(hasOwnClass("array_set.ref %p, 0, %new"));
    assertFalse(hasOwnClass("%again: ref[nonnull] = refine %new\nkeep_alive %again"));
    assertFalse(hasOwnClass("invoke.static [\"Point::see(LPoint;)V\"] %new !s"));
    assertFalse(hasOwnClass("%either = select %c, %new, %p"));
    assertFalse(hasOwnClass("unsafe_set.int %new, 16, 1"));
    assertFalse(hasOwnClass("jump on(%new)\non(%passed: ref):"));
  }

  @Test
  void withNoPolicyInThePipelineAllIsOneClass() {
    Function function = parse("%0 = field_get [Point::x] %p\n%1 = array_get.int %p, 0");
    assertEquals("xx\nxx\n", overlaps(reads(function, Aliases.of(function, new TestContext()))));
  }

  private static boolean loopChangesX(String innerBody) {
    Function function =
        parse(
            """
            %x = field_get [Point::x] %p
            jump outer
            outer:
            jump inner
            inner:
            """
                + innerBody
                + "\nbranch %c, inner, latch\nlatch:\nbranch %c, outer, done\ndone:");
    Loops loops = new Loops(function);
    return new LoopWrites(loops, new Aliases(function, Aliases.FULL))
        .mayChange(
            loops.innermostFirst().getLast(), Objects.requireNonNull(function.entry().first()));
  }

  @Test
  void aLoopChangesWhatTheLoopsInsideItDo() {
    assertTrue(loopChangesX("field_set [Point::x] &origin, 1"));
    assertTrue(loopChangesX("unsafe_set.int %p, 16, 1"));
    assertTrue(loopChangesX("fence.acquire"));
    assertTrue(loopChangesX("%ready = is_initialized [Dot]"));
    assertFalse(loopChangesX("field_set [Point::y] %p, 1"));
    assertFalse(loopChangesX("unsafe_set.int %bytes, 16, 1"));
    assertFalse(loopChangesX("%copied = array_copy %p, 0, %p, 1, 1"));
    assertFalse(loopChangesX("fence.store_store"));
  }
}
