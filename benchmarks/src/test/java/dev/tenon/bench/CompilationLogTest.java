package dev.tenon.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.bench.CompilationLog.Code;
import java.util.List;
import org.junit.jupiter.api.Test;

class CompilationLogTest {
  @Test
  void onlyTheTopTiersCodeCountsHoweverThreadsInterrupt() {
    String text =
        """
        <writer thread='2'/>
        100   10       4       a.B::&lt;init&gt; (50 bytes)
        <writer thread='1'/>
        101   11       3       a.B::low (7 bytes)
        <writer thread='2'/>
        102    4       3       a.B::&lt;init&gt; (50 bytes)   made not entrant: not used
            102   10   size: 488(248)
        <writer thread='1'/>
            102   11   size: 328(216) time: 0 inlined: 1000 bytes
        <writer thread='2'/>
        time: 2 inlined: 30 bytes
        103   12 %s!   4       a.B::loop @ 2 (20 bytes)
            104   12 % size: 900(700) time: 1 inlined: 0 bytes
        105   13       4       a.B::declined (9 bytes)
        106   13       4       a.B::declined (9 bytes)   COMPILE SKIPPED: no (retry at different tier)
            106   13   time: 1 inlined: 0 bytes
        <writer thread='3'/>
        200   12 %s!   4       a.B::loop @ 2 (20 bytes)   made not entrant: uncommon trap
        201   10       4       a.B::&lt;init&gt; (50 bytes)   made not entrant: marked for deoptimization
        Deoptimization traps recorded:
            61 (100.0%) total
        """;
    assertEquals(
        new CompilationLog(
            List.of(new Code(100, "a.B::<init>", 80), new Code(103, "a.B::loop", 20)),
            List.of(new Code(200, "a.B::loop", 20)),
            61),
        CompilationLog.parse(text.lines().toList()));
  }
}
