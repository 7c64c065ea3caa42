package dev.tenon.itests.compiler;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs;
import dev.tenon.itests.jit.Programs.Result;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The rungs below a full compilation, with the shipped phases and under {@code --strict}. */
class BudgetTest {
  private static final String MIX = "applications.Mixer::mix(I)I";

  /** Returns the log of {@link #MIX}, which has gone past the budget and yet run Tenon's code. */
  private static String run(int size) throws Exception {
    String name = "budget-" + size;
    List<String> command = new ArrayList<>(List.of(Programs.TENON, "--wait", "--strict"));
    command.addAll(List.of("--size-budget", Integer.toString(size), "--time-budget", "600"));
    command.addAll(List.of("--stats", name + ".json", "--log", name + ".log"));
    command.addAll(List.of("--log-filter", MIX, "--dump", MIX, "java"));
    command.addAll(Programs.ACCESS);
    command.addAll(
        List.of("-XX:CompileCommand=quiet", "-XX:CompileCommand=dontinline,*Mixer::mix"));
    command.add("-XX:CompileCommand=dontinline,*Mixer::shortfall");
    command.addAll(List.of("-cp", Programs.CLASSES.toString(), "applications.Mixer"));
    assertEquals(
        new Result(0, "right Tenon Tenon\n", ""), Programs.run(Programs.process(name, command)));
    String statistics = Programs.statistics(name);
    assertTrue(statistics.contains(MIX + "\", \"cause\": \"its IR grew beyond"), statistics);
    return Files.readString(Programs.WORK.resolve(name + ".log"));
  }

  @Test
  void aMethodThatInliningMakesTooLargeGetsLessOfIt() throws Exception {
    String log = run(100);
    String[] attempts = log.split("in 'inliner'; compiling it again with less inlining", -1);
    assertEquals(2, attempts.length, log);
    assertTrue(attempts[0].contains(": inlined"), log);
    assertTrue(attempts[1].contains(MIX + " after cleanup"), log);
    assertFalse(log.contains("minimal") || attempts[1].contains(": inlined"), log);
  }

  @Test
  void aMethodThatIsTooLargeByItselfGetsTheMinimalPipeline() throws Exception {
    String log = run(1);
    assertTrue(log.contains("compiling it again with the minimal pipeline"), log);
    assertTrue(log.contains(MIX + " after reshaping"), log);
    assertFalse(log.contains(MIX + " after inliner") || log.contains("after cleanup"), log);
  }
}
