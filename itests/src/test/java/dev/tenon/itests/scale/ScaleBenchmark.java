package dev.tenon.itests.scale;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.itests.jit.Programs.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * Reports how a compilation's time and memory grow with the method. Its name keeps it out of {@code
 * ./check}; run it with {@code ./check itests -Dtest=ScaleBenchmark}. Add {@code
 * -Dshapes=LOOPS,HANDLERS} to see each step's share for some shapes.
 */
@Isolated
class ScaleBenchmark {
  @Test
  void report() throws Exception {
    String shapes = System.getProperty("shapes");
    Result result =
        Compiler.launch(Growth.class, shapes == null ? new String[0] : shapes.split(",", -1));
    System.out.print(result.output());
    assertEquals(new Result(0, result.output(), ""), result);
  }
}
