package dev.tenon.itests.vectors;

import dev.tenon.itests.jit.Programs;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * Times Lucene's Vector API kernels on C2 and on Tenon. Its name keeps it out of {@code ./check};
 * run it with {@code ./check itests -Dtest=LuceneBenchmark}. {@code -Dlucene.seconds} is the time
 * for each kernel and compiler, warm-up included.
 */
@Isolated
class LuceneBenchmark {
  @Test
  void report() throws Exception {
    Lucene lucene = new Lucene();
    String seconds = "-Dlucene.seconds=" + Integer.getInteger("lucene.seconds", 5);
    Map<String, double[]> c2 = lucene.run("lucene-c2", List.of(Programs.JAVA, seconds), "times");
    Map<String, double[]> tenon =
        lucene.run("lucene-tenon", List.of(Programs.TENON, "--wait", "java", seconds), "times");
    System.out.println(
        "ns a call on C2 and on Tenon, and the ratio, at 128, 768 and 1027 elements");
    c2.forEach(
        (kernel, times) -> {
          System.out.printf("%-22s", kernel);
          for (int index = 0; index < times.length; index++) {
            double own = tenon.get(kernel)[index];
            System.out.printf(" | %7.1f %7.1f %5.2f", times[index], own, own / times[index]);
          }
          System.out.println();
        });
  }
}
