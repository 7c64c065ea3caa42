package dev.tenon.phase.intrinsics;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.MethodModel;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the list of what HotSpot's compilers may build, and this phase does not, up to date. */
class CandidatesTest {
  private static final String CANDIDATE = "Ljdk/internal/vm/annotation/IntrinsicCandidate;";
  private static final Path LIST = Path.of("src/test/lacking.txt");

  @Test
  void theListHasJustTheCandidatesThatTheTableLacks() throws IOException {
    Set<String> lacking = candidates();
    Table.standard().fullNames().forEach(lacking::remove);
    List<String> listed =
        Files.readAllLines(LIST).stream()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .toList();
    assertEquals(
        List.of(),
        lacking.stream().filter(name -> !listed.contains(name)).toList(),
        "add these to the table or to " + LIST);
    assertEquals(
        List.of(),
        listed.stream().filter(name -> !lacking.contains(name)).toList(),
        "take these off " + LIST);
  }

  /** Those of {@code java.base}. Elsewhere, only JFR and instrumentation have any. */
  private static Set<String> candidates() throws IOException {
    Set<String> names = new TreeSet<>();
    try (Stream<Path> files = Files.walk(Path.of(URI.create("jrt:/java.base")))) {
      for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
        ClassModel type = ClassFile.of().parse(file);
        String holder = type.thisClass().asInternalName().replace('/', '.');
        for (MethodModel method : type.methods()) {
          if (isCandidate(method)) {
            names.add(holder + "::" + method.methodName() + method.methodType());
          }
        }
      }
    }
    return names;
  }

  private static boolean isCandidate(MethodModel method) {
    return method.findAttribute(Attributes.runtimeVisibleAnnotations()).stream()
        .flatMap(attribute -> attribute.annotations().stream())
        .anyMatch(annotation -> annotation.className().equalsString(CANDIDATE));
  }
}
