package dev.tenon.phase.parser;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.model.JavaMethod;
import dev.tenon.model.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Whatever a profile says, the methods of some varied library classes must parse into IR that the
 * verifier accepts. A sweep cannot show this, since it has no profiles.
 */
class ArbitraryProfileTest {
  private static final List<String> CLASSES =
      List.of(
          "java.io.ObjectInputStream",
          "java.io.PrintStream",
          "java.lang.ClassLoader",
          "java.lang.FdLibm$Pow",
          "java.lang.Math",
          "java.lang.Object",
          "java.lang.String",
          "java.lang.Thread",
          "java.math.BigDecimal",
          "java.util.DualPivotQuicksort",
          "java.util.Hashtable",
          "java.util.concurrent.ConcurrentHashMap",
          "java.util.concurrent.ForkJoinPool",
          "java.util.regex.Pattern");

  private final TestCompilation host = new TestCompilation();

  private List<JavaMethod> methods() throws ClassNotFoundException {
    List<JavaMethod> methods = new ArrayList<>();
    for (String name : CLASSES) {
      host.of(Class.forName(name)).methods().stream()
          .filter(method -> method.bytecode() != null)
          .forEach(methods::add);
    }
    return methods;
  }

  /** With counters, the verifier shows that no frame state would repeat a count. */
  @ParameterizedTest
  @CsvSource({"none, 0", "all, 1000"})
  void libraryMethodsParse(String count, int threshold) throws ClassNotFoundException {
    var _ = new TestCounters(host, count, threshold);
    Random random = new Random(1);
    host.profile =
        new Profile() {
          @Override
          public boolean isMature() {
            return true;
          }

          @Override
          public double taken(int bci) {
            return Math.clamp(bci % 11 - 1, 0, 8) / 8.0;
          }

          @Override
          public Types types(int bci) {
            return new Types(List.of(new Share(host.of(String.class), 1)), random.nextBoolean());
          }

          @Override
          public boolean maySeeNull(int bci) {
            return random.nextBoolean();
          }

          @Override
          public boolean mayThrow(int bci) {
            return random.nextBoolean();
          }
        };
    for (JavaMethod method : methods()) {
      try {
        TestCompilation.inlined(host.parse(method), 2);
      } catch (RuntimeException failure) {
        throw new AssertionError(method.fullName(), failure);
      }
    }
    assertTrue(host.included.size() > 1000);
  }
}
