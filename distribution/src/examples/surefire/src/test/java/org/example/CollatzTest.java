package org.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

/** A test that runs long enough for a method to reach the top tier. */
class CollatzTest {
  @Test
  void theLongestChainBelowAMillionHas524Steps() {
    int longest = 0;
    for (int start = 1; start < 1_000_000; start++) {
      longest = Math.max(longest, steps(start));
    }
    assertEquals(524, longest);
  }

  private static int steps(long start) {
    int steps = 0;
    for (long value = start; value != 1; value = value % 2 == 0 ? value / 2 : 3 * value + 1) {
      steps++;
    }
    return steps;
  }
}
