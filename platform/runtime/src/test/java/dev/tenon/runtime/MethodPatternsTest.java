package dev.tenon.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MethodPatternsTest {
  @ParameterizedTest
  @CsvSource({
    "a.b.Map$Entry::getKey, true",
    "*::*, true",
    "a.*::get*, true",
    "*y::*Key*, true",
    "*::getKey([I)J, true",
    "*::getKey(*)J, true",
    "*::getKey(I)J, false",
    "*::get, false",
    "*::*J, false",
    "Map$Entry::getKey, false",
    "a.b.Map.Entry::getKey, false"
  })
  void matchesWholeNames(String pattern, boolean expected) {
    MethodPatterns patterns = new MethodPatterns("--dump", List.of("Other::other", pattern));
    assertEquals(expected, patterns.match("a.b.Map$Entry::getKey([I)J"));
  }

  @ParameterizedTest
  @CsvSource({"Caf\u00E9, Cafe\u0301", "Cafe\u0301, Caf\u00E9"})
  void anAccentMatchesHoweverItIsStored(String written, String actual) {
    assertTrue(new MethodPatterns("--dump", List.of(written + "::*")).match(actual + "::f()V"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Map.get", "::get", "Map::"})
  void refusesWhatNamesNoMethod(String pattern) {
    assertEquals(
        "--dump " + pattern + ": expected package.Class::method, with * as wildcard",
        assertThrows(InputException.class, () -> new MethodPatterns("--dump", List.of(pattern)))
            .getMessage());
  }
}
