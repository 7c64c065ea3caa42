package dev.tenon.bench.guest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.bench.workloads.Catalog;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class JobTest {
  static Stream<String> names() {
    return Catalog.ENTRIES.stream().map(Catalog.Entry::name);
  }

  /** Several times, since a library may keep something from one run to the next. */
  @Tag("long")
  @ParameterizedTest
  @MethodSource("names")
  void aWorkloadGivesItsChecksumEveryTime(String name) throws Exception {
    Job job = new Job(name);
    for (int run = 0; run < 3; run++) {
      assertEquals(Catalog.find(name).orElseThrow().checksum(), job.call());
    }
  }

  @Test
  void aWrongChecksumEndsTheRun() throws Exception {
    Job job = new Job(new Catalog.Entry("loops", "liar", 5, () -> sum -> sum.add(1)));
    String message = assertThrows(IllegalStateException.class, () -> job.repeat(1)).getMessage();
    assertTrue(message.matches("liar gave the checksum \\w{16}, but 0{15}5 is right"), message);
  }

  @Test
  void theSteadyTimeIsTheMedianOfTheLastThird() {
    assertEquals(7.0, Repeat.steady(List.of(7.0)));
    assertEquals(2.5, Repeat.steady(List.of(9.0, 9.0, 9.0, 1.0, 3.0, 2.0)));
    assertEquals(3.0, Repeat.steady(List.of(9.0, 9.0, 9.0, 9.0, 1.0, 1.0, 8.0, 2.0, 3.0)));
  }
}
