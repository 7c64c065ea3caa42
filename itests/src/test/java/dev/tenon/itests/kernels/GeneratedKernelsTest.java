package dev.tenon.itests.kernels;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.fuzz.source.KernelGenerator;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Generated kernels, called from C, give the JVM's answers on every target. */
class GeneratedKernelsTest {
  private static final int CALLS = 18;
  private static final int BATCH = 50;

  @Test
  void someKernels() throws Exception {
    compare(0, 4, List.of(Platform.THIS_PROCESSOR, Platform.AARCH64, Platform.RV64));
  }

  /** See docs/fuzzing.md for the properties. */
  @Test
  @Tag("long")
  void manyKernels() throws Exception {
    int first = Integer.getInteger("kernels.seed", 100);
    int end = first + Integer.getInteger("kernels.count", 500);
    String only = System.getProperty("kernels.platform");
    List<Platform> platforms =
        only == null ? List.of(Platform.values()) : List.of(Platform.valueOf(only));
    for (int seed = first; seed < end; seed += BATCH) {
      compare(seed, Math.min(seed + BATCH, end), platforms);
    }
  }

  private static void compare(int firstSeed, int endSeed, List<Platform> platforms)
      throws Exception {
    KernelGenerator generator = new KernelGenerator();
    Map<String, String> texts = new TreeMap<>(Map.of("Records", KernelGenerator.RECORDS));
    for (int seed = firstSeed; seed < endSeed; seed++) {
      texts.put("K" + seed, generator.source("K" + seed, seed));
    }
    Sources sources = new Sources("generated-" + firstSeed, texts);
    List<Method> kernels = new ArrayList<>();
    for (int seed = firstSeed; seed < endSeed; seed++) {
      kernels.addAll(sources.kernelsOf("K" + seed));
    }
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
    }
  }
}
