package dev.tenon.itests.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds the distribution to the API that is recorded in {@code src/test/api}. */
class ApiTest {
  private static final Path HOME = Path.of(System.getProperty("tenon.home"));

  private static Api api;

  @BeforeAll
  static void readTheDistribution() throws Exception {
    api = Api.of(HOME);
  }

  @Test
  void everyPromiseIsKeptAndRecorded() throws IOException {
    Map<String, Surface> recorded = Surface.readAll(Path.of("src/test/api"));
    assertEquals(List.of(), api.objectionsAfter(recorded));
    for (Surface surface : api.surfaces().values()) {
      assertTrue(
          surface.equals(recorded.get(surface.name())),
          surface.name() + " has changed; run tools/record-api");
    }
  }

  @Test
  void theLinterAsksForJavadocInEveryPackage() throws IOException {
    String rules = Files.readString(Path.of("../.mvn/checkstyle.xml"));
    Pattern exempt =
        Pattern.compile(rules.replaceFirst("(?s).*?\"api\"/>.*?value=\"(.*?)\".*", "$1"));
    assertTrue(exempt.matcher(sourceIn("dev.tenon.runtime")).find());
    for (String name : packages()) {
      assertFalse(exempt.matcher(sourceIn(name)).find(), name);
    }
  }

  @Test
  void theManualListsThePackages() throws IOException {
    String page = Files.readString(Path.of("../docs/api.md"));
    String promised = page.substring(0, page.indexOf("## What is not"));
    Set<String> listed = new TreeSet<>();
    promised
        .lines()
        .filter(line -> line.startsWith("| ") && line.contains(".jar`"))
        .flatMap(row -> Pattern.compile("`([\\w.]+)(?<!\\.jar)`").matcher(row).results())
        .forEach(name -> listed.add("dev.tenon." + name.group(1)));
    assertEquals(packages(), listed);
  }

  private static Set<String> packages() {
    Set<String> names = new TreeSet<>(api.surfaces().keySet());
    names.removeIf(name -> !name.startsWith("dev.tenon."));
    return names;
  }

  private static String sourceIn(String name) {
    return "/module/src/main/java/" + name.replace('.', '/') + "/Type.java";
  }
}
