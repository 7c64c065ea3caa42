package dev.tenon.itests.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names that scripts and manifests use, as a distribution's own commands tell them. */
final class Names {
  private static final Pattern COMMAND = Pattern.compile("'(.*?)'\\) commands=.* options='(.*?)'");
  private static final Pattern VALUED = Pattern.compile("'(.*) (-\\S+)'\\) takes=");
  private static final Pattern PLUG_IN = Pattern.compile("^ +((?:phase|target|pass) [\\w-]+)");
  private static final Pattern OPTION = Pattern.compile("^ +(option [\\w-]+) =");
  private static final Pattern STEP = Pattern.compile("(?m)(?:^ +- |\\bid: )([\\w-]+)");

  private Names() {}

  /** They have the version of the product. */
  static List<Surface> of(Path home) throws IOException, InterruptedException {
    String version = ask(home, "--version").getFirst().replace("tenon ", "");
    return List.of(
        new Surface("commands", version, commands(ask(home, "completion"))),
        new Surface("plug-ins", version, plugIns(ask(home, "bundles"))),
        new Surface("pipelines", version, pipelines(home.resolve("pipelines"))));
  }

  /** A manifest may anchor at an id, or at a phase that is listed only once. */
  private static List<String> pipelines(Path directory) throws IOException {
    List<String> facts = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, "*.yaml")) {
      for (Path file : files) {
        String subject = file.getFileName().toString().replace(".yaml", ": ");
        String text = Files.readString(file);
        facts.add(subject + "exists");
        List<String> names = STEP.matcher(text).results().map(step -> step.group(1)).toList();
        for (String name : names) {
          if (Collections.frequency(names, name) == 1) {
            facts.add(subject + "anchor " + name);
          }
        }
      }
    }
    return facts;
  }

  private static List<String> commands(List<String> completion) {
    List<String> facts = new ArrayList<>();
    for (String line : completion) {
      Matcher command = COMMAND.matcher(line);
      Matcher valued = VALUED.matcher(line);
      if (command.find()) {
        for (String option : command.group(2).split(" ", -1)) {
          facts.add(command.group(1) + ": " + option);
        }
      } else if (valued.find()) {
        facts.add(valued.group(1) + ": " + valued.group(2) + " takes a value");
      }
    }
    return facts;
  }

  private static List<String> plugIns(List<String> listing) {
    List<String> facts = new ArrayList<>();
    String subject = "";
    for (String line : listing) {
      Matcher plugIn = PLUG_IN.matcher(line);
      Matcher option = OPTION.matcher(line);
      if (plugIn.find()) {
        subject = plugIn.group(1);
        facts.add(subject + ": exists");
      } else if (option.find()) {
        facts.add(subject + ": " + option.group(1));
      }
    }
    return facts;
  }

  private static List<String> ask(Path home, String command)
      throws IOException, InterruptedException {
    Process tenon =
        new ProcessBuilder(home.resolve("bin/tenon").toString(), command)
            .redirectErrorStream(true)
            .start();
    String answer = new String(tenon.getInputStream().readAllBytes(), UTF_8);
    if (tenon.waitFor() != 0) {
      throw new IOException("tenon " + command + " failed: " + answer);
    }
    return answer.lines().toList();
  }
}
