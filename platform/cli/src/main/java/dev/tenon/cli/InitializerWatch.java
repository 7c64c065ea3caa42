package dev.tenon.cli;

import dev.tenon.platform.AheadOfTimeHost;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.ExitCode;

/**
 * Names the program's initializer that is running if this JVM ends before its work does. One that
 * calls {@code System.exit} must not choose the command's status, which might then claim success.
 */
final class InitializerWatch implements AutoCloseable {
  private final Thread compiler = Thread.currentThread();
  private final Thread hook = new Thread(this::explain);
  private final PrintWriter error;

  InitializerWatch(PrintWriter error) {
    this.error = error;
    Runtime.getRuntime().addShutdownHook(hook);
  }

  private void explain() {
    List<StackTraceElement> frames =
        Stream.of(compiler.getStackTrace()).filter(InitializerWatch::isOfProgram).toList();
    boolean exits =
        Thread.getAllStackTraces().values().stream()
            .flatMap(Stream::of)
            .anyMatch(frame -> frame.toString().contains("/java.lang.Runtime.exit("));
    if (!frames.isEmpty()) {
      StackTraceElement at = frames.getFirst();
      error.printf(
          "tenon: %s: the initializer of %s %s%n",
          at.getLineNumber() < 0 ? at.getClassName() : at.getFileName() + ":" + at.getLineNumber(),
          frames.getLast().getClassName(),
          exits ? "called System.exit" : "was still running");
    } else if (exits) {
      error.println("tenon: a thread that an initializer started called System.exit");
    }
    if (exits) {
      error.flush();
      Runtime.getRuntime().halt(ExitCode.SOFTWARE);
    }
  }

  private static boolean isOfProgram(StackTraceElement frame) {
    return AheadOfTimeHost.LOADER.equals(frame.getClassLoaderName());
  }

  @Override
  public void close() {
    Runtime.getRuntime().removeShutdownHook(hook);
  }
}
