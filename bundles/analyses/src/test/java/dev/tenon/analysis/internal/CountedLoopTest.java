package dev.tenon.analysis.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.analysis.Loop;
import dev.tenon.interpreter.Interpreter;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Function;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.ir.text.IrParser;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class CountedLoopTest {
  /** Where the loops under test give up counting. */
  private static final int MANY = 12;

  /** Returns how often its test passed. */
  private static Function loop(String start, String limit, String test, long stride) {
    return IrParser.parse(
            """
            func @f(%%start: %s, %%limit: %s) -> i64 {
              jump head(%%start, 0)
            head(%%i: %s, %%trips: i64):
              !head = before 0
              poll !head
              %%next = add %%i, %d
              %%more = %s, %%limit
              branch %%more, body 0.9, done 0.1
            body:
              %%one_more = add %%trips, 1
              %%enough = cmp.eq %%one_more, %d
              branch %%enough, many 0.01, head(%%next, %%one_more) 0.99
            many:
              return %%one_more
            done:
              return %%trips
            }
            """
                .formatted(start, limit, start.substring(0, 3), stride, test, MANY))
        .getFirst();
  }

  /** Null unless the loop is counted by its first test. */
  private static @Nullable CountedLoop counted(Function function) {
    LoopNest nest = LoopNest.of(function);
    Loop loop = nest.innermostFirst().getFirst().loop();
    CountedLoop counted = CountedLoop.of(loop, nest.loops(), nest.dominators());
    return counted == null || counted.test().block() != loop.header() ? null : counted;
  }

  private static CountedLoop counted(String start, String limit, String test, long stride) {
    return Objects.requireNonNull(counted(loop(start, limit, test, stride)));
  }

  @Test
  void typesRuleOutOverflow() {
    assertTrue(counted("i32", "i32", "cmp.lt %i", 1).cannotOverflow());
    assertTrue(counted("i64", "i64", "cmp.lt %i", 1).cannotOverflow());
    assertTrue(counted("i64", "i64", "cmp.gt %i", -1).cannotOverflow());
    assertTrue(counted("i32", "i32[0, 2147483646]", "cmp.lt %i", 2).cannotOverflow());
    assertFalse(counted("i32", "i32[0, 2147483647]", "cmp.lt %i", 2).cannotOverflow());
    assertFalse(counted("i64", "i64", "cmp.le %i", 1).cannotOverflow());
    assertFalse(counted("i32", "i32", "cmp.lt %next", 1).cannotOverflow());
  }

  @Test
  void typesBoundTheTrips() {
    assertEquals(4, counted("i32[0, 0]", "i32[10, 10]", "cmp.lt %i", 3).constantTrips());
    assertEquals(0, counted("i32[5, 9]", "i32[0, 5]", "cmp.lt %i", 3).constantTrips());
    assertEquals(-1, counted("i32[0, 1]", "i32[10, 10]", "cmp.lt %i", 3).constantTrips());
    assertEquals(6, counted("i32[0, 10]", "i32[0, 10]", "cmp.ge %i", -2).mostTrips());
    assertEquals(Long.MAX_VALUE, counted("i64", "i64", "cmp.lt %i", 1).mostTrips());
  }

  @Test
  void aCounterMustComeTowardsItsLimitAndMeetIt() {
    assertNull(counted(loop("i32", "i32", "cmp.lt %i", -1)));
    assertNull(counted(loop("i32", "i32", "cmp.ne %i", 2)));
    assertNotNull(counted(loop("i32", "i32", "cmp.ne %i", -1)));
  }

  @Test
  void builtTripsAreRightWheneverThePredicateHolds() {
    SplittableRandom random = new SplittableRandom(0);
    int compared = 0;
    for (String kind : List.of("i32", "i64")) {
      for (String relation : List.of("lt", "le", "gt", "ge", "ult", "ule", "ugt", "uge", "ne")) {
        for (long stride : new long[] {1, 2, 3, Integer.MAX_VALUE, -1, -4, -7}) {
          String test = "cmp." + relation + (random.nextBoolean() ? " %i" : " %next");
          compared += compare(kind, test, stride, random);
        }
      }
    }
    assertTrue(compared > 500, "only " + compared + " runs were compared");
  }

  private static int compare(String kind, String test, long stride, SplittableRandom random) {
    Function running = loop(kind, kind, test, stride);
    Function predicting = loop(kind, kind, test, stride);
    CountedLoop counted = counted(predicting);
    if (counted == null) {
      return 0;
    }
    Builder builder = new Builder(predicting).before(predicting.entry().terminator());
    Value trips = counted.buildTrips(builder);
    Value few = builder.compare(Condition.ULT, trips, MANY);
    trips = builder.op(Op.SELECT, few, trips, builder.i64(MANY));
    builder.exit(
        Op.RETURN, builder.op(Op.SELECT, counted.buildNoOverflow(builder), trips, builder.i64(-1)));
    int compared = 0;
    for (int trial = 0; trial < 40; trial++) {
      Number start = nearAnEdge(kind, random);
      Number limit = nearAnEdge(kind, random);
      long predicted = Interpreter.run(predicting, start, limit).value().bits();
      if (predicted >= 0) {
        compared++;
        assertEquals(
            Interpreter.run(running, start, limit).value().bits(),
            predicted,
            test + " by " + stride + " from " + start + " to " + limit);
      }
    }
    return compared;
  }

  private static Number nearAnEdge(String kind, SplittableRandom random) {
    int offset = random.nextInt(-6, 7);
    boolean end = random.nextBoolean();
    if (kind.equals("i32")) {
      return (end ? Integer.MAX_VALUE : 0) + offset;
    }
    return (end ? Long.MAX_VALUE : 0) + offset;
  }
}
