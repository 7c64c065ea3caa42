package dev.tenon.bench;

import dev.tenon.bench.guest.Hello;
import dev.tenon.cli.child.Processes;
import dev.tenon.cli.compare.Contender;
import dev.tenon.cli.compare.Contest;
import dev.tenon.cli.compare.Metric;
import dev.tenon.cli.compare.Outcome;
import dev.tenon.cli.compare.Results;
import dev.tenon.runtime.Directories;
import dev.tenon.runtime.InputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs guests, one at a time. Closing ends the guest and deletes all files; any thread may. */
final class Lab implements AutoCloseable {
  /** Measures one run on a VM, in seconds. */
  @FunctionalInterface
  interface Timing {
    double seconds(Vm vm) throws IOException, InterruptedException, Run.Spoiled;
  }

  /** Not a workload's options: an added module would cost plain java its class data archive. */
  static final List<String> HELLO_OPTIONS =
      List.of("--class-path", System.getProperty("bench.home") + "/classes");

  private final Path scratch = Files.createTempDirectory("tenon-bench-").toAbsolutePath();
  private final List<String> tenonOptions;
  private final List<String> jvmOptions;
  private final Duration timeout;
  private @Nullable Process running;
  private boolean closed;

  Lab(List<String> tenonOptions, List<String> jvmOptions, Duration timeout) throws IOException {
    this.tenonOptions = tenonOptions;
    this.jvmOptions = jvmOptions;
    this.timeout = timeout;
  }

  /** A place for a guest's file, which does not exist yet. */
  Path file(String name) throws IOException {
    Path file = scratch.resolve(name);
    Files.deleteIfExists(file);
    return file;
  }

  /** Lets the VMs take turns for so many rounds, as {@code tenon compare} does. */
  static Results inTurn(List<Vm> vms, int warmups, int rounds, PrintWriter progress, Timing timing)
      throws IOException, InterruptedException {
    List<Contender> contenders = vms.stream().map(Vm::contender).toList();
    Contest contest =
        new Contest(
            contender -> {
              try {
                return new Outcome.Measured(
                    timing.seconds(vms.get(contenders.indexOf(contender))), 0, 0);
              } catch (Run.Spoiled spoiled) {
                return spoiled.outcome();
              }
            },
            Metric.TIME,
            warmups,
            rounds,
            progress);
    return contest.hold(contenders);
  }

  /** Refuses a VM that does not start with the user's options, before long runs are spent. */
  void check(List<Vm> vms) throws IOException, InterruptedException {
    for (Vm vm : vms) {
      try {
        run(vm, HELLO_OPTIONS, Hello.class);
      } catch (Run.Spoiled spoiled) {
        throw new InputException(
            "cannot start " + vm.name(),
            spoiled.outcome().reason() + "\n" + spoiled.outcome().output());
      }
    }
  }

  /** Runs a guest that must get code from Tenon, if that is the VM's compiler. */
  Run runCompiled(Vm vm, List<String> options, Class<?> guest, Object... arguments)
      throws IOException, InterruptedException, Run.Spoiled {
    if (!vm.equals(Vm.TENON)) {
      return run(vm, options, guest, arguments);
    }
    Path statistics = file("statistics.json");
    List<String> launch = List.of("--stats", statistics.toString());
    return start(vm, launch, options, guest, arguments).with(Statistics.read(statistics));
  }

  /** Runs a guest with the JVM options, and nothing that watches Tenon. */
  Run run(Vm vm, List<String> options, Class<?> guest, Object... arguments)
      throws IOException, InterruptedException, Run.Spoiled {
    return start(vm, List.of(), options, guest, arguments);
  }

  private Run start(
      Vm vm, List<String> launch, List<String> options, Class<?> guest, Object[] arguments)
      throws IOException, InterruptedException, Run.Spoiled {
    List<String> words = new ArrayList<>();
    if (vm.equals(Vm.TENON)) {
      words.addAll(tenonOptions);
      words.addAll(launch);
      words.add("java");
    }
    words.addAll(options);
    words.addAll(jvmOptions);
    words.add(guest.getName());
    for (Object argument : arguments) {
      words.add(argument.toString());
    }
    Path output = file("output");
    ProcessBuilder builder = Processes.shell("exec " + vm.command() + " \"$@\"", words, output);
    String jdk = System.getProperty("java.home");
    String home = System.getProperty("tenon.home");
    builder.environment().putAll(Map.of("JAVA_HOME", jdk, "TENON_JDK", jdk, "TENON_HOME", home));
    long began = System.nanoTime();
    Process process = begin(builder);
    boolean ended = Processes.await(process, timeout);
    double seconds = (System.nanoTime() - began) / 1e9;
    synchronized (this) {
      requireOpen();
      Processes.end(process);
      String tail = Processes.tail(output);
      if (!ended || process.exitValue() != 0) {
        throw new Run.Spoiled(
            ended ? "it failed with status " + process.exitValue() : "it timed out", tail);
      }
      return new Run(Files.readAllLines(output), seconds, null);
    }
  }

  private synchronized Process begin(ProcessBuilder builder)
      throws IOException, InterruptedException {
    requireOpen();
    running = builder.start();
    return running;
  }

  private void requireOpen() throws InterruptedException {
    if (closed) {
      throw new InterruptedException("interrupted");
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (running != null) {
      Processes.end(running);
    }
    Directories.delete(scratch);
  }
}
