package dev.tenon.aot.desugar;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The JVM verifies the rewritten {@link Samples}, and gets the answers that it gets by linking. */
class DesugaringTest {
  private final Map<String, byte[]> files = new HashMap<>();

  private final ClassLoader loader =
      new ClassLoader(ClassLoader.getPlatformClassLoader()) {
        @Override
        protected Class<?> findClass(String name) {
          if (!files.containsKey(name)) {
            files.putAll(Desugaring.of(name, original(name)));
          }
          byte[] file = Objects.requireNonNull(files.get(name));
          return defineClass(name, file, 0, file.length);
        }
      };

  private static byte[] original(String name) {
    try (InputStream input =
        Samples.class.getResourceAsStream("/" + name.replace('.', '/') + ".class")) {
      return Objects.requireNonNull(input).readAllBytes();
    } catch (IOException cause) {
      throw new UncheckedIOException(cause);
    }
  }

  private Object rewritten(String method) throws ReflectiveOperationException {
    return loader.loadClass(Samples.class.getName()).getMethod(method).invoke(null);
  }

  @Test
  void lambdasConvertTheirArgumentsAndResults() throws Exception {
    assertEquals(Samples.lambdas(), rewritten("lambdas"));
    // The serializable one stays, and so does the copy that deserializes it.
    assertEquals(List.of("getAsInt", "getAsInt"), sitesLeftIn(Samples.class));
  }

  @Test
  void switchesFindTheSameLabels() throws Exception {
    assertEquals(Samples.switches(), rewritten("switches"));
  }

  @Test
  void aTableOfJumpsMayEndAtTheGreatestInt() throws Exception {
    assertEquals(List.of(4, 4, 1, 2, 4, 2, 3, 4), rewritten("greatestKeys"));
  }

  @Test
  void recordsAreEqualAndHashAlike() throws Exception {
    assertEquals(Samples.records(), rewritten("records"));
    assertEquals(List.of("toString"), sitesLeftIn(Samples.Mixed.class));
  }

  @Test
  void whatItMakesCanBeToldFromWhatJavacMakes() {
    Map<String, byte[]> made =
        Desugaring.of(Samples.class.getName(), original(Samples.class.getName()));
    assertTrue(made.size() > 1);
    made.keySet()
        .forEach(
            name ->
                assertEquals(!name.equals(Samples.class.getName()), Desugaring.hasMade(name, "f")));
    assertFalse(Desugaring.hasMade(Samples.class.getName(), "lambda$lambdas$0"));
  }

  private List<String> sitesLeftIn(Class<?> type) {
    return ClassFile.of()
        .parse(Objects.requireNonNull(files.get(type.getName())))
        .methods()
        .stream()
        .flatMap(method -> method.code().stream())
        .flatMap(code -> code.elementStream())
        .flatMap(
            element ->
                element instanceof InvokeDynamicInstruction site
                    ? Stream.of(site.name().stringValue())
                    : Stream.empty())
        .toList();
  }
}
