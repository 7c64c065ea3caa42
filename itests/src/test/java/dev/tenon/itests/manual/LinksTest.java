package dev.tenon.itests.manual;

import static dev.tenon.itests.manual.Pages.DOCS;
import static dev.tenon.itests.manual.Pages.ROOT;
import static dev.tenon.itests.manual.Pages.groups;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Whatever the manual points to is there. */
class LinksTest {
  private static final String LINK = "]\\(([^:)]+)\\)";
  private static final String SOURCE_PATH =
      "`((?:ir-api|platform|phase-bundles|target-bundles|bundles|distribution|itests|tools)/[\\w./-]+)`";

  private static List<Path> pages() throws IOException {
    List<Path> pages = new ArrayList<>(List.of(ROOT.resolve("README.md")));
    Pages.names().forEach(name -> pages.add(DOCS.resolve(name)));
    return pages;
  }

  /** The page less its blocks of code. */
  private static String prose(Path page) throws IOException {
    return Files.readString(page).replaceAll("(?ms)^```.*?^```$", "").replaceAll("(?m)^ {4}.*", "");
  }

  /** As GitHub makes them of the headings. */
  private static List<String> anchors(Path page) throws IOException {
    return groups("(?m)^#+ (.*)", prose(page)).stream()
        .map(title -> title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  @Test
  void everyLinkLeadsToAFileAndAHeading() throws IOException {
    List<String> broken = new ArrayList<>();
    for (Path page : pages()) {
      for (String link : groups(LINK, prose(page).replaceAll("`[^`\n]*`", ""))) {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
        if (!Files.exists(target) || (parts.length > 1 && !anchors(target).contains(parts[1]))) {
          broken.add(page.getFileName() + ": " + link);
        }
      }
    }
    assertEquals(List.of(), broken);
  }

  @Test
  void theReadmesIndexHasEveryPage() throws IOException {
    String readme = Files.readString(ROOT.resolve("README.md"));
    String index = readme.substring(readme.indexOf("## Documentation"));
    assertEquals(
        Pages.names(), groups("\\(docs/([^#)]+)", index).stream().distinct().sorted().toList());
  }

  @Test
  void everyPathAndTestThatIsNamedExists() throws IOException {
    Set<String> files = fileNames();
    List<String> missing = new ArrayList<>();
    for (Path page : pages()) {
      String text = Files.readString(page);
      for (String path : groups(SOURCE_PATH, text)) {
        if (!path.contains("/target") && !Files.exists(ROOT.resolve(path))) {
          missing.add(page.getFileName() + ": " + path);
        }
      }
      for (String test : groups("(?:`|-Dtest='?)([A-Z]\\w+(?:Test|Benchmark))\\b", text)) {
        if (!files.contains(test + ".java")) {
          missing.add(page.getFileName() + ": " + test);
        }
      }
    }
    assertFalse(files.isEmpty());
    assertEquals(List.of(), missing);
  }

  /** It keeps out of what is built, where other tests make and delete files meanwhile. */
  private static Set<String> fileNames() throws IOException {
    Set<String> names = new HashSet<>();
    Files.walkFileTree(
        ROOT,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes unused) {
            boolean built =
                directory.endsWith("target") && Files.exists(directory.resolveSibling("pom.xml"));
            return built || directory.endsWith(".git")
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes unused) {
            names.add(file.getFileName().toString());
            return FileVisitResult.CONTINUE;
          }
        });
    return names;
  }
}
