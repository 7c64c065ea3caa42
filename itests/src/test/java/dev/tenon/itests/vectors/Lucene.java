package dev.tenon.itests.vectors;

import static dev.tenon.itests.jit.Programs.WORK;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.itests.jit.Programs;
import dev.tenon.itests.jit.Programs.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs {@code src/test/lucene/LuceneKernels.java}. */
final class Lucene {
  private final Path classes = WORK.resolve("lucene");
  private final Path jar;

  Lucene() throws Exception {
    Class<?> member = Class.forName("org.apache.lucene.util.Version");
    jar = Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI());
    String source = "src/test/lucene/LuceneKernels.java";
    Programs.tool("javac", "-proc:none", "-cp", jar + "", "-d", classes + "", source);
  }

  /** The numbers that a JVM prints, by kernel. Lucene must have picked its vector kernels. */
  Map<String, double[]> run(String name, List<String> launch, String what) throws Exception {
    List<String> command = new ArrayList<>(launch);
    command.add(Programs.VECTOR_API);
    // On any compiler, Lucene 9 needs this to use the Vector API of a JDK that came after it.
    command.add("-Dorg.apache.lucene.vectorization.upperJavaFeatureVersion=25");
    command.addAll(List.of("-cp", classes + ":" + jar, "LuceneKernels", what));
    Result result = Programs.run(Programs.process(name, command));
    assertEquals(new Result(0, result.output(), ""), result, "see " + WORK.resolve(name) + ".*");
    List<String> lines = result.output().lines().toList();
    assertEquals("PanamaVectorUtilSupport", lines.getFirst());
    Map<String, double[]> numbers = new LinkedHashMap<>();
    for (String line : lines.subList(1, lines.size())) {
      String[] words = line.split(" ", -1);
      numbers.put(words[0], Stream.of(words).skip(1).mapToDouble(Double::parseDouble).toArray());
    }
    assertEquals(6, numbers.size());
    return numbers;
  }
}
