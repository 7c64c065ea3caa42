package dev.tenon.itests.kit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A fenced block of a page of the manual.
 *
 * @param where the page and the line
 */
public record Example(String where, String language, String text) {
  private static final Pattern FENCED = Pattern.compile("(?ms)^```(\\w*)\\n(.*?)^```$");

  public static List<Example> in(String page) throws IOException {
    String text = Files.readString(Path.of("../docs", page));
    return FENCED
        .matcher(text)
        .results()
        .map(
            block ->
                new Example(
                    page + ":" + (text.substring(0, block.start()).lines().count() + 1),
                    block.group(1),
                    block.group(2)))
        .toList();
  }

  String firstLine() {
    return text.lines().findFirst().orElseThrow();
  }
}
