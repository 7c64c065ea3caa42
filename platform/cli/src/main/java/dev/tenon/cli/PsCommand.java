package dev.tenon.cli;

import dev.tenon.runtime.control.ControlClient;
import dev.tenon.runtime.control.Reply;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Lists the JVMs whose sockets are open. */
@Command(name = "ps", description = "List your JVMs that run Tenon.")
final class PsCommand implements Runnable {
  private static final String ROW = "%-8s %-10s %-20s %s%n";
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  @Mixin Sockets sockets = new Sockets();

  @Spec CommandSpec command = CommandSpec.create();

  @Override
  public void run() {
    PrintWriter output = command.commandLine().getOut();
    Map<Long, Path> found = sockets.all(command);
    output.printf(ROW, "PID", "GENERATION", "PIPELINE", "COMMAND");
    found.forEach(
        (pid, socket) -> {
          if (ControlClient.isListening(socket)) {
            List<String> cells = describe(socket);
            output.printf(ROW, pid, cells.get(0), cells.get(1), cells.get(2));
          }
        });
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
