package dev.tenon.itests.fuzz;

import static dev.tenon.itests.jit.Programs.WORK;

import dev.tenon.itests.jit.Jdk;
import dev.tenon.itests.jit.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Judges programs in one {@link Mode}. It keeps two JVMs, one that only interprets and one with
 * Tenon, since starting them costs as much as dozens of programs. One that has died is replaced.
 */
final class Runner implements AutoCloseable {
  private static final List<String> COMMON =
      List.of(
          Programs.VECTOR_API,
          "-XX:-OmitStackTraceInFastThrow",
          "-XX:-CreateCoredumpOnCrash",
          // No method handle stands between the harness and a program.
          "-Djdk.reflect.useNativeAccessorOnly=true",
          "-cp",
          Programs.CLASSES.toString(),
          "fuzzing.Server");

  /** Tenon's time goes to the programs alone, though they may inline the library. */
  private static final List<String> SKIPPED =
      List.of(
          "java.*::*",
          "jdk.*::*",
          "sun.*::*",
          "com.*::*",
          "org.*::*",
          "ch.*::*",
          "dev.*::*",
          "fuzzing.*::*",
          "generated.*::state");

  private static final List<String> COMPILING =
      List.of(
          "-XX:CompileCommand=quiet",
          "-XX:CompileCommand=dontinline,fuzzing.Hooks::*",
          "-XX:CompileCommand=dontinline,fuzzing.Cell::digest",
          "-XX:CompileCommand=CompileThresholdScaling,generated.*::*,0.02",
          // C1 gives up at once, so the interpreter profiles and a wrong answer can only be
          // Tenon's.
          "-XX:CompileCommand=MemLimit,generated.*::*,1~stop");

  private final String name;
  private final Mode mode;
  private Child interpreter;
  private Child tenon;

  /** The runner's files in {@link Programs#WORK} begin with its name. */
  Runner(String name, Mode mode) {
    this.name = name;
    this.mode = mode;
  }

  Verdict judge(Program program) throws IOException, InterruptedException {
    if (interpreter == null || !interpreter.isAlive()) {
      List<String> command = new ArrayList<>(List.of(Programs.JAVA, "-Xint", "-XX:+UseSerialGC"));
      command.addAll(COMMON);
      interpreter = new Child(name + "-interpreter", command, Jdk.HERE);
    }
    String answers = interpreter.ask(program, "");
    if (answers.startsWith("!")) {
      return Verdict.failed("invalid program: " + answers.substring(1));
    }
    if (tenon == null || !tenon.isAlive()) {
      tenon = new Child(name, tenonCommand(), mode.jdk());
    }
    String reply = tenon.ask(program, answers);
    if (reply.startsWith("!")) {
      return Verdict.failed(reply.substring(1));
    }
    String[] counts = reply.split(" ", -1);
    return new Verdict("", Integer.parseInt(counts[0]), Integer.parseInt(counts[1]));
  }

  /** Once the runner is closed, the statistics of its last JVM, or nothing if that crashed. */
  String statistics() throws IOException {
    return Files.exists(file(".json")) ? Files.readString(file(".json")) : "";
  }

  /** Once the runner is closed, the lines that its last JVM logged. */
  List<String> log() throws IOException {
    return Files.exists(file(".log")) ? Files.readAllLines(file(".log")) : List.of();
  }

  @Override
  public void close() throws IOException {
    try {
      try {
        finish(tenon);
      } finally {
        finish(interpreter);
      }
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
    }
  }

  private static void finish(Child child) throws IOException, InterruptedException {
    if (child != null) {
      child.finish();
    }
  }

  private List<String> tenonCommand() {
    List<String> command = mode.jdk().tenon("--strict", "--verify", "--no-control");
    command.addAll(List.of("--stats", file(".json").toString()));
    command.addAll(List.of("--log", file(".log").toString()));
    if (Boolean.getBoolean("fuzz.dump")) {
      command.addAll(List.of("--dump", "generated.*::*"));
    }
    SKIPPED.forEach(pattern -> command.addAll(List.of("--skip", pattern)));
    command.addAll(mode.tenonOptions());
    command.add("java");
    Stream.of(Programs.ACCESS, Programs.DETERMINISM, COMPILING, mode.jvmOptions(), COMMON)
        .forEach(command::addAll);
    return command;
  }

  private Path file(String extension) {
    return WORK.resolve(name + extension);
  }
}
