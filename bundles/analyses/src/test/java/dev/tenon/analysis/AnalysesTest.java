package dev.tenon.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.ir.Block;
import dev.tenon.ir.Function;
import dev.tenon.ir.Value;
import dev.tenon.ir.text.IrParser;
import dev.tenon.ir.text.IrPrinter;
import java.util.List;
import org.junit.jupiter.api.Test;

class AnalysesTest {
  private static final double TOLERANCE = 1e-6;

  private static Function parse(String body) {
    return IrParser.parse("version 1\nfunc @f(%c: i1, %x: i32) {\n" + body + "}\n").getFirst();
  }

  private static Block after(Block block, int edge) {
    return block.successor(edge).target();
  }

  @Test
  void nestedLoopsMultiply() {
    Function function =
        parse(
            """
              jump outer
            outer:
              jump inner
            inner:
              branch %c, inner 0.9, latch 0.1
            latch:
              branch %c, outer 0.75, done 0.25
            done:
              return
            """);
    Block outer = after(function.entry(), 0);
    Block inner = after(outer, 0);
    Block latch = after(inner, 1);
    Block done = after(latch, 1);
    Loops loops = new Loops(function);
    Loop inside = loops.innermostFirst().getFirst();
    Loop around = loops.innermostFirst().getLast();
    assertEquals(List.of(inner), inside.outline());
    assertEquals(List.of(outer, inner, latch), around.outline());
    assertSame(around, inside.parent());
    assertEquals(List.of(inside), around.children());
    assertEquals(2, loops.depth(inner));
    assertNull(loops.of(done));
    assertTrue(loops.isBackEdge(latch.successor(0)));
    assertFalse(loops.isBackEdge(outer.successor(0)));
    assertTrue(loops.isReducible());
    Frequencies frequencies = new Frequencies(function, loops);
    assertEquals(4, frequencies.of(latch), TOLERANCE);
    assertEquals(40, frequencies.of(inner), TOLERANCE);
    assertEquals(1, frequencies.of(done), TOLERANCE);
  }

  @Test
  void tripsAreCappedAndWhatEntersStillLeaves() {
    Function function =
        parse(
            """
              jump long
            long:
              branch %c, long 1.0, endless 0.0
            endless:
              jump endless
            """);
    Block first = after(function.entry(), 0);
    Frequencies frequencies = new Frequencies(function);
    assertEquals(Frequencies.mostTrips(), frequencies.of(first), TOLERANCE);
    assertEquals(1, frequencies.of(first.successor(1)), TOLERANCE);
    assertEquals(Frequencies.mostTrips(), frequencies.of(after(first, 1)), TOLERANCE);
  }

  @Test
  void cycleWithTwoEntriesIsNoLoop() {
    Function function =
        parse(
            """
              branch %c, left 0.5, right 0.5
            left:
              jump right
            right:
              branch %c, left 0.9, done 0.1
            done:
              return
            """);
    Loops loops = new Loops(function);
    assertFalse(loops.isReducible());
    assertEquals(List.of(), loops.innermostFirst());
    Frequencies frequencies = new Frequencies(function, loops);
    for (Block block : function.blocks()) {
      assertTrue(frequencies.of(block) > 0.01 && frequencies.of(block) <= 1 + TOLERANCE);
    }
  }

  @Test
  void sharedStatesCountOnce() {
    Function function =
        parse(
            """
              !outer = during 0 locals(%x)
              !one = before 1 locals(%x) in !outer
              !two = before 2 in !outer
              poll !one
              poll !one
              poll !two
              %sum = add %x, %x
              jump done(%x)
            done(%y: i32):
              return
            """);
    UseCounts uses = new UseCounts(function);
    assertEquals(5, uses.of(function.entry().parameter(1)));
    assertEquals(2, uses.inStates(function.entry().parameter(1)));
    assertEquals(0, uses.of(function.entry().parameter(0)));
  }

  @Test
  void deadCyclesGoAndStatesKeepValues() {
    Function function =
        parse(
            """
              jump head(0, 0)
            head(%dead: i32, %kept: i32):
              !s = before 0 locals(%kept)
              poll !s
              %more = add %dead, 1
              %next = add %kept, 1
              jump head(%more, %next)
            """);
    Block head = after(function.entry(), 0);
    Value kept = head.parameter(1);
    DeadCode liveness = DeadCode.remove(function);
    assertEquals(1, head.parameterCount());
    assertSame(kept, head.parameter(0));
    assertFalse(liveness.isLocal(kept));
    assertTrue(liveness.isLocal(head.successor(0).argument(0)));
    assertFalse(IrPrinter.print(function).contains("%more"));
  }
}
