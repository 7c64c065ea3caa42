package dev.tenon.itests.gcn;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.testkit.Tool;
import java.nio.file.Path;
import java.util.List;

/** What several tests ask of a code object. */
final class Checks {
  private Checks() {}

  /** Reports every launch whose answers are not the JVM's. */
  static void answers(List<Trial> trials, Path object) {
    assertAll(trials.stream().map(trial -> () -> trial.check(object)));
  }

  /** The validator may warn, but must find no error. */
  static void valid(Path object) {
    Tool.Result result = Tools.tenon("gcn", "validate", object);
    assertEquals(0, result.status(), result::toString);
  }
}
