package dev.tenon.itests.sweep;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** How a run of {@code tenon sweep} ended. */
record Swept(int status, String output, String error, Path statsFile) {
  private static final Pattern PARSED = Pattern.compile("([0-9.]+)% of their bytecode parsed\n$");

  /** Leaves its files among those of the other programs, under this name. */
  static Swept run(String name, String... arguments) throws Exception {
    Path stats = Programs.WORK.resolve("sweep-" + name + ".json");
    List<String> command = new ArrayList<>(List.of(Programs.TENON, "sweep"));
    command.addAll(List.of("--stats", stats.toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = Programs.process("sweep-" + name, command);
    Process process = builder.start();
    // A whole module may take longer than other programs are given.
    var _ = process.waitFor(1, TimeUnit.HOURS);
    Programs.Result result = Programs.await(builder, process);
    return new Swept(result.status(), result.output(), result.error(), stats);
  }

  Map<?, ?> stats() throws Exception {
    LoadSettings settings = LoadSettings.builder().setCodePointLimit(Integer.MAX_VALUE).build();
    return (Map<?, ?>) new Load(settings).loadFromString(Files.readString(statsFile));
  }

  /** The names in one of the lists of the statistics, sorted. */
  List<String> names(String list) throws Exception {
    List<String> names = new ArrayList<>();
    for (Object entry : (List<?>) stats().get(list)) {
      names.add(String.valueOf(((Map<?, ?>) entry).get("name")));
    }
    return names.stream().sorted().toList();
  }

  double percentParsed() {
    Matcher total = PARSED.matcher(output);
    assertTrue(total.find(), output + error);
    return Double.parseDouble(total.group(1));
  }
}
