package dev.tenon.itests.input;

import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** Gives a reader one damaged input for each seed. */
final class Trials {
  /** This only ends a hang. A trial takes milliseconds. */
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  /** How many times more trials the long tests make. */
  static final int LONG = 20;

  /** Checks what the reader makes of some bytes. */
  interface Reader {
    /** Whether it gave a result, as opposed to a proper error. */
    boolean accepts(byte[] input) throws Exception;
  }

  private Trials() {}

  static void run(Damage damage, int count, Reader reader) throws Exception {
    int accepted = 0;
    for (int seed = 0; seed < count; seed++) {
      // Neighbouring seeds would begin with the same choices.
      byte[] input = damage.of(seed * 0x9E3779B97F4A7C15L);
      try {
        accepted += assertTimeoutPreemptively(PATIENCE, () -> reader.accepts(input)) ? 1 : 0;
      } catch (RuntimeException | Error failure) {
        Path file = Files.write(Programs.WORK.resolve("damaged-" + seed), input);
        throw new AssertionError("seed " + seed + " made the input in " + file, failure);
      }
    }
    assertTrue(
        accepted > count / 100 && accepted < count - count / 10,
        "the inputs are one-sided: " + accepted + " of " + count + " were accepted");
  }
}
