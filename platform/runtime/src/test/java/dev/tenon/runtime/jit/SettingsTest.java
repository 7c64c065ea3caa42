package dev.tenon.runtime.jit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tenon.runtime.InputException;
import dev.tenon.runtime.pipeline.Budgets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SettingsTest {
  @Test
  void repeatedOptionsKeepTheOrderOfTheCommandLine() {
    Settings settings = Settings.from(Map.of("set.10", "c", "set.9", "b", "set.1", "a"));
    assertEquals(List.of("a", "b", "c"), settings.overrides());
  }

  @Test
  void outputPathsTakeThePid() {
    Settings settings = Settings.from(Map.of("stats", "s-%p.json", "log", "%p.log"));
    long pid = ProcessHandle.current().pid();
    assertEquals(Path.of("s-" + pid + ".json"), settings.stats());
    assertEquals(Path.of(pid + ".log"), settings.log());
  }

  @Test
  void budgetsMustBeNumbersInRange() {
    assertEquals(
        new Budgets(Duration.ofSeconds(10), Duration.ofMillis(1500), 1_000_000),
        Settings.from(Map.of("time-budget", "1.5", "size-budget", "1000000")).budgets());
    for (String option : List.of("size-budget", "time-budget")) {
      for (String value : List.of("0", "-1", "1e3", "1000001000000000")) {
        assertThrows(InputException.class, () -> Settings.from(Map.of(option, value)));
      }
    }
    assertThrows(InputException.class, () -> Settings.from(Map.of("size-budget", "1000001")));
  }

  @Test
  void aDumpNeedsALog() {
    assertEquals(
        "--dump: needs --log FILE, such as --log /dev/stderr",
        assertThrows(InputException.class, () -> Settings.from(Map.of("dump.1", "A::b")))
            .getMessage());
  }
}
