package dev.tenon.itests.manual;

import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes {@code docs/phases.md} from what {@code tenon bundles} prints. */
final class PhasesPage {
  private static final String HEAD =
      """
      # Phases and options

      These are the shipped phases and targets. `tenon bundles` lists the same, and yours too. Set an option in a [manifest](pipelines.md), or with
      `--set NAME.OPTION=VALUE`, where NAME is that of the phase, target or pass. The shipped manifests change some defaults, as
      `tenon pipeline show NAME` tells. What a step requires, provides and breaks decides its [place](pipelines.md#order).
      """;

  private static final Pattern STEP = Pattern.compile(" +(phase|target|pass) (\\S+): (.*)");
  private static final Pattern OPTION =
      Pattern.compile(" +option (\\S+) = (.*?) \\((.*?)\\): (.*)");

  /** By their titles, with each one's text. */
  private final Map<String, StringBuilder> phases = new TreeMap<>();

  private final Map<String, StringBuilder> targets = new TreeMap<>();
  private StringBuilder section = new StringBuilder();
  private StringBuilder options = new StringBuilder();
  private String host = "";
  private String pass = "";

  private PhasesPage() {}

  static String of(String listing) {
    PhasesPage page = new PhasesPage();
    listing.lines().forEach(page::read);
    page.endSection();
    StringBuilder text = new StringBuilder(HEAD).append("\n## Phases\n");
    page.phases.forEach((title, body) -> text.append("\n### " + title + "\n\n" + body + "\n"));
    text.append("\n## Targets\n");
    page.targets.forEach((title, body) -> text.append("\n### " + title + "\n\n" + body + "\n"));
    return text.toString();
  }

  private void read(String line) {
    String words = line.strip();
    Matcher step = STEP.matcher(line);
    Matcher option = OPTION.matcher(line);
    if (words.equals(line)) {
      host = "";
    } else if (words.startsWith("host ")) {
      host = " of the host `" + words.substring("host ".length()) + "`";
    } else if (step.matches()) {
      begin(step.group(1), step.group(2), step.group(3));
    } else if (option.matches()) {
      String name = (pass.isEmpty() ? "" : pass + ".") + option.group(1);
      String values =
          option.group(3).replaceFirst("a (whole )?number from ", "").replace("true or false", "");
      options.append(
          "\n| `%s` | %s | %s | %s |".formatted(name, option.group(2), values, option.group(4)));
    } else if (words.startsWith("cpus ")) {
      section.append("\nIts processors are " + words.substring("cpus ".length()) + ".");
    } else if (words.matches("(requires|provides|breaks) .*")) {
      section.append(" It " + words + ".");
    }
  }

  private void begin(String kind, String name, String summary) {
    if (kind.equals("pass")) {
      section.append((pass.isEmpty() ? "\n" : "") + "\n1. `" + name + "`: " + summary);
      pass = name;
    } else {
      endSection();
      section = new StringBuilder(summary);
      (kind.equals("phase") ? phases : targets).put("`" + name + "`" + host, section);
    }
  }

  private void endSection() {
    if (!options.isEmpty()) {
      section.append("\n\n| Option | Default | Values | Meaning |\n|---|---|---|---|" + options);
    }
    options = new StringBuilder();
    pass = "";
  }
}
