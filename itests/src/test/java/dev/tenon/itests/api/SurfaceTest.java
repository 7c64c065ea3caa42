package dev.tenon.itests.api;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which changes may follow a release. */
class SurfaceTest {
  private static final Surface RELEASED =
      new Surface(
          "p",
          "1.1.0",
          List.of(
              "Phase: for consumers",
              "Phase: void run()",
              "Phase: must implement void run()",
              "Context: int id()",
              "Context: static final int NONE = -1"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      emptyValue = "",
      textBlock =
          """
          1.1.0 | ''                               | ''                               | ''
          1.1.1 | Phase: must implement void run() | ''                               | ''
          1.2.0 | ''                               | Phase: int cost()                | ''
          1.2.0 | ''                               | Context: must implement int id() | ''
          1.1.1 | ''                               | Phase: int cost()                | p has grown, so it needs a minor version after 1.1.0
          1.2.0 | ''                               | Phase: must implement int cost() | p asks more of consumers: Phase: must implement int cost()
          1.2.0 | Context: int id()                | Context: long id()               | p has lost Context: int id()
          1.2.0 | Phase: for consumers             | ''                               | p has lost Phase: for consumers
          2.0.0 | ''                               | ''                               | p 2.0.0 would refuse what was built for 1.1.0
          1.0.0 | ''                               | ''                               | p 1.0.0 would refuse what was built for 1.1.0
          """)
  void aChangeIsJudged(String version, String removed, String added, String objection) {
    List<String> facts = new ArrayList<>(RELEASED.facts());
    facts.remove(removed);
    if (!added.isEmpty()) {
      facts.add(added);
    }
    assertEquals(
        objection, String.join("\n", new Surface("p", version, facts).objectionsAfter(RELEASED)));
  }
}
