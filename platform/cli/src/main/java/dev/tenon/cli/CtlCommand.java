package dev.tenon.cli;

import dev.tenon.runtime.Home;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.control.ControlClient;
import dev.tenon.runtime.control.Reply;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** Sends a command to a running JVM, which does the work and words the answer. */
@Command(
    name = "ctl",
    customSynopsis = "tenon ctl PID|--socket PATH COMMAND",
    description = "Inspect a running JVM, or swap its manifest and bundles.")
final class CtlCommand {
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  @Parameters(arity = "0..1", paramLabel = "PID", description = "The JVM, as 'tenon ps' lists it.")
  @Nullable Long pid;

  @Option(
      names = "--socket",
      paramLabel = "PATH",
      scope = ScopeType.INHERIT,
      description = "The JVM's control socket, in place of its PID.")
  @Nullable Path socket;

  @Mixin Sockets sockets = new Sockets();

  @Spec CommandSpec command = CommandSpec.create();

  @Command(description = "Show the generation, its bundles, its health and the counts.")
  int status(@Option(names = "--json", description = "Print JSON.") boolean json)
      throws IOException {
    return send(List.of("status", json ? "json" : "text"));
  }

  @Command(description = "Switch to a manifest. Returns once the new generation is live.")
  int apply(
      @Option(names = "--dry-run", description = "Check and try it, but change nothing.")
          boolean dryRun,
      @Parameters(paramLabel = "NAME|FILE", description = "A shipped pipeline or a manifest.")
          String pipeline)
      throws IOException {
    Path file = new Home(Path.of(System.getProperty("tenon.home"))).manifest(pipeline);
    boolean shipped = !file.equals(Path.of(pipeline));
    return send(List.of(dryRun ? "try" : "apply", shipped ? pipeline : absolute(file)));
  }

  @Command(description = "Add or replace bundles, as one transaction.")
  int install(
      @Parameters(arity = "1..*", paramLabel = "JAR", description = "The bundles.") List<Path> jars)
      throws IOException {
    List<String> words = new ArrayList<>(List.of("install"));
    for (Path jar : jars) {
      words.add(absolute(jar));
    }
    return send(words);
  }

  @Command(description = "Remove an installed bundle. Any that it replaced comes back.")
  int uninstall(
      @Parameters(paramLabel = "NAME", description = "Its symbolic name, or one of its phases.")
          String name)
      throws IOException {
    return send(List.of("uninstall", name));
  }

  @Command(description = "List the generations that rollback can return to.")
  int history(@Option(names = "--json", description = "Print JSON.") boolean json)
      throws IOException {
    return send(List.of("history", json ? "json" : "text"));
  }

  @Command(description = "Make a new generation with an earlier one's contents.")
  int rollback(
      @Option(names = "--to", paramLabel = "N", description = "By default, the one before.")
          @Nullable Integer generation)
      throws IOException {
    return send(List.of("rollback", generation == null ? "" : generation.toString()));
  }

  @Command(description = "Drop Tenon's code and leave the work to C1, until the next apply.")
  int off() throws IOException {
    return send(List.of("off"));
  }

  @Command(description = "Say what was done with methods and why, and what may make them slow.")
  int explain(
      @Option(names = "--json", description = "Print JSON.") boolean json,
      @Parameters(
              arity = "1..*",
              paramLabel = "PATTERN",
              description = "package.Class::method, with * as wildcard.")
          List<String> patterns)
      throws IOException {
    List<String> words = new ArrayList<>(List.of("explain", json ? "json" : "text"));
    words.addAll(patterns);
    return send(words);
  }

  /** The JVM has a working directory of its own. */
  private static String absolute(Path file) {
    return file.toAbsolutePath().toString();
  }

  private int send(List<String> words) throws IOException {
    Path path = chosenSocket();
    Reply reply;
    try {
      reply = ControlClient.send(path, words, PATIENCE);
    } catch (IOException cause) {
      throw new IOException("no answer from " + path + ": " + cause.getMessage(), cause);
    }
    if (reply.status() == 0) {
      command.commandLine().getOut().print(reply.text());
    } else {
      PrintWriter error = command.commandLine().getErr();
      error.println("tenon: " + reply.text());
      if (((Main) command.root().userObject()).debug) {
        error.print(reply.trace());
      }
    }
    return reply.status();
  }

  private Path chosenSocket() throws IOException {
    if (pid != null && socket == null) {
      return sockets.of(pid, command);
    }
    if (pid == null && socket != null) {
      return socket;
    }
    throw new InputException("ctl", "give either a PID or --socket PATH; 'tenon ps' lists PIDs");
  }
}
