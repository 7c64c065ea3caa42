package dev.tenon.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.plugin.Stress;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StressOptionsTest {
  @Test
  void listsAddUp() {
    assertSame(Stress.NONE, StressOptions.read(List.of(), null));
    assertEquals(
        "--stress guards,registers,order --stress-seed -9",
        StressOptions.read(List.of("order, guards", "registers"), "-9").toString());
    assertEquals(
        "--stress guards,safepoints,registers,order,pipelines --stress-seed 0",
        StressOptions.read(List.of("all"), null).toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gaurds  |                      | 'guards'
          guards, |                      | unknown kind
          all     | 1.5                  | expected a whole number
          all     | 99999999999999999999 | expected a whole number
                  | 1                    | needs --stress KINDS
          """)
  void aMistakeIsNamed(@Nullable String kinds, @Nullable String seed, String complaint) {
    List<String> lists = kinds == null ? List.of() : List.of(kinds);
    String message =
        String.valueOf(
            assertThrows(InputException.class, () -> StressOptions.read(lists, seed)).getMessage());
    assertTrue(message.contains(complaint), message);
  }
}
