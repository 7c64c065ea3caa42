package dev.tenon.itests.kernels;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.fuzz.source.KernelGenerator;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Generated kernels, called from C, give the JVM's answers on every target. */
class GeneratedKernelsTest {
  private static final int CALLS = 18;
  private static final int BATCH = 50;

  /** From so many kernels on, each of the {@link #ERRORS} must have ended some call. */
  private static final int ENOUGH_FOR_ALL_ERRORS = 200;

  private static final Set<String> ERRORS =
      Set.of(
          "java.lang.ArithmeticException",
          "java.lang.ArrayIndexOutOfBoundsException",
          "java.lang.ArrayStoreException",
          "java.lang.ClassCastException",
          "java.lang.IllegalArgumentException",
          "java.lang.NegativeArraySizeException",
          "java.lang.NullPointerException",
          "java.lang.StackOverflowError",
          "Trouble");

  @Test
  void someKernels() throws Exception {
    compare(0, 12, List.of(Platform.THIS_PROCESSOR, Platform.AARCH64, Platform.RV64));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"final Point[] ", "new Segment(", "Vector.fromArray(", " deep", "Faults."})
  void theGeneratorReaches(String text) {
    KernelGenerator generator = new KernelGenerator();
    assertTrue(
        IntStream.range(0, BATCH).anyMatch(seed -> generator.source("K", seed).contains(text)));
  }

  /** See docs/fuzzing.md for the properties. */
  @Test
  @Tag("long")
  void manyKernels() throws Exception {
    int first = Integer.getInteger("kernels.seed", 100);
    int count = Integer.getInteger("kernels.count", 500);
    String only = System.getProperty("kernels.platform");
    List<Platform> platforms =
        only == null
            ? List.of(Platform.values())
            : Stream.of(only.split(",", -1)).map(Platform::valueOf).toList();
    Set<String> unseen = new TreeSet<>(ERRORS);
    for (int seed = first; seed < first + count; seed += BATCH) {
      unseen.removeAll(compare(seed, Math.min(seed + BATCH, first + count), platforms));
    }
    assertTrue(count < ENOUGH_FOR_ALL_ERRORS || unseen.isEmpty(), "no call ended in " + unseen);
  }

  /** Gives the ways in which the calls ended. A kernel that is refused fails the test. */
  private static Set<String> compare(int firstSeed, int endSeed, List<Platform> platforms)
      throws Exception {
    KernelGenerator generator = new KernelGenerator();
    Map<String, String> texts = new TreeMap<>(Map.of("Shared", KernelGenerator.SHARED));
    for (int seed = firstSeed; seed < endSeed; seed++) {
      texts.put("K" + seed, generator.source("K" + seed, seed));
    }
    Sources sources = new Sources("generated-" + firstSeed, texts);
    List<Method> kernels = new ArrayList<>();
    for (int seed = firstSeed; seed < endSeed; seed++) {
      kernels.addAll(sources.kernelsOf("K" + seed));
    }
    Set<String> endings = new TreeSet<>();
    for (Platform platform : platforms) {
      List<String> answers =
          new Driver(sources, platform, kernels).compare(Calls.of(kernels, CALLS));
      Map<String, Integer> outcomes = new TreeMap<>();
      answers.forEach(answer -> outcomes.merge(answer.split(" ", 2)[0], 1, Integer::sum));
      System.out.printf("kernels %d to %d on %s: %s%n", firstSeed, endSeed - 1, platform, outcomes);
      assertTrue(
          kernels.size() < BATCH
              || (outcomes.size() > 1 && outcomes.get("ok") > answers.size() / 2),
          outcomes::toString);
      endings.addAll(outcomes.keySet());
    }
    return endings;
  }
}
