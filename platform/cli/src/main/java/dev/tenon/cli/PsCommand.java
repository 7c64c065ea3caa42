package dev.tenon.cli;

import dev.tenon.runtime.control.ControlClient;
import dev.tenon.runtime.control.Reply;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Lists the JVMs whose sockets are open. */
@Command(name = "ps", description = "List your JVMs that run Tenon.")
final class PsCommand implements Runnable {
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  @Mixin Sockets sockets = new Sockets();

  @Spec CommandSpec command = CommandSpec.create();

  @Override
  public void run() {
    PrintWriter output = command.commandLine().getOut();
    Map<String, List<String>> rows = new LinkedHashMap<>();
    rows.put("PID", List.of("GENERATION", "PIPELINE", "COMMAND"));
    for (Map.Entry<Long, Path> found : sockets.all(command).entrySet()) {
      if (ControlClient.isListening(found.getValue())) {
        rows.put(found.getKey().toString(), describe(found.getValue()));
      }
    }
    int width = rows.values().stream().mapToInt(cells -> cells.get(1).length()).max().orElseThrow();
    String format = "%-8s %-11s %-" + width + "s  %s%n";
    rows.forEach(
        (pid, cells) -> output.printf(format, pid, cells.get(0), cells.get(1), cells.get(2)));
  }

  private static List<String> describe(Path socket) {
    try {
      Reply reply = ControlClient.send(socket, List.of("describe"), PATIENCE);
      List<String> cells = List.of(reply.text().split("\n", 3));
      return cells.size() == 3 ? cells : List.of("?", "?", reply.text());
    } catch (IOException cause) {
      return List.of("?", "?", "(no answer: " + cause.getMessage() + ")");
    }
  }
}
