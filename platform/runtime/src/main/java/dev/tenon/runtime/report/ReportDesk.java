package dev.tenon.runtime.report;

import dev.tenon.explain.CompilationRecord;
import dev.tenon.ir.Function;
import dev.tenon.plugin.CodeUnit;
import dev.tenon.plugin.Reporter;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.explain.RecordJson;
import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds the open report of a process, if it has one. Nothing that goes wrong with the report
 * reaches a compilation: the user is told once, and the report lacks that method.
 */
public final class ReportDesk {
  /** One that never has a report. */
  public static final ReportDesk NONE = new ReportDesk(ReportOptions.NONE, "", "", _ -> {});

  private final ReportOptions options;
  private final String title;
  private final String classPath;
  private final Consumer<String> warnings;
  private final AtomicBoolean warned = new AtomicBoolean();
  private List<Reporter> reporters = List.of();
  private volatile Reporter.@Nullable Report report;

  /**
   * Opens nothing yet.
   *
   * @param title names the program
   * @param classPath the program's, as {@code java -cp} takes it
   */
  public ReportDesk(
      ReportOptions options, String title, String classPath, Consumer<String> warnings) {
    this.options = options;
    this.title = title;
    this.classPath = classPath;
    this.warnings = warning -> warnings.accept("--report: " + warning);
  }

  /** The same for the application in this JVM. Its arguments stay out of the report. */
  public static ReportDesk ofThisJvm(ReportOptions options, Consumer<String> warnings) {
    String[] command = System.getProperty("sun.java.command", "java").split(" ", -1);
    boolean fromSource = command[0].endsWith(".SourceLauncher") && command.length > 1;
    String classPath = System.getProperty("java.class.path", "");
    // The jar of "java -jar" is the whole class path, and may have spaces in its name.
    boolean fromJar = classPath.endsWith(".jar") && classPath.startsWith(command[0]);
    String title = fromJar ? classPath : command[fromSource ? 1 : 0];
    return new ReportDesk(options, title, classPath, warnings);
  }

  /**
   * Has the one reporter among the bundles open the report, if one was asked for.
   *
   * @throws InputException if there is not just one, or it cannot
   */
  public synchronized void open(List<Reporter> offered) {
    Path directory = options.directory();
    if (directory == null) {
      return;
    }
    reporters = offered;
    report = null;
    if (offered.size() != 1) {
      throw new InputException(
          "--report", "the bundles must offer one reporter, but offer " + offered.size());
    }
    try {
      report =
          offered
              .getFirst()
              .open(
                  new Reporter.Request(
                      directory, title, options.sourcePath(), roots(), RecordJson::line, warnings));
    } catch (IOException cause) {
      throw InputException.of(directory, cause);
    }
  }

  /** The bundles have been swapped. Another reporter than before opens a report of its own. */
  public synchronized void swapped(List<Reporter> offered) {
    if (!offered.equals(reporters)) {
      try {
        open(offered);
      } catch (RuntimeException | LinkageError unusable) {
        warnings.accept("it ends here: " + unusable.getMessage());
      }
    }
  }

  private List<Path> roots() {
    List<Path> roots = new ArrayList<>();
    for (String entry : classPath.split(File.pathSeparator, -1)) {
      try {
        roots.add(Path.of(entry));
      } catch (InvalidPathException unspellable) {
        warnings.accept("no sources are sought beside " + entry);
      }
    }
    return roots;
  }

  /** What follows a request for the method with this full name, or null if nothing does. */
  public Reporter.@Nullable Trace trace(String method) {
    Reporter.Report open = report;
    if (open == null || !(options.filter().isEmpty() || options.filter().match(method))) {
      return null;
    }
    return new Guarded(open, method);
  }

  private final class Guarded implements Reporter.Trace {
    private final String method;
    private Reporter.@Nullable Trace trace;

    Guarded(Reporter.Report open, String method) {
      this.method = method;
      try {
        trace = open.trace();
      } catch (Throwable thrown) {
        drop(thrown);
      }
    }

    @Override
    public void begun(Function function) {
      guard(it -> it.begun(function));
    }

    @Override
    public void afterPhase(String step, Function function) {
      guard(it -> it.afterPhase(step, function));
    }

    @Override
    public void afterPass(String step, CodeUnit unit) {
      guard(it -> it.afterPass(step, unit));
    }

    @Override
    public void ended(CompilationRecord outcome) {
      guard(it -> it.ended(outcome));
    }

    private void guard(Consumer<Reporter.Trace> call) {
      try {
        if (trace != null) {
          call.accept(trace);
        }
      } catch (Throwable thrown) {
        drop(thrown);
      }
    }

    private void drop(Throwable thrown) {
      trace = null;
      if (!warned.getAndSet(true)) {
        warnings.accept("it lacks " + method + ", and may lack more: " + thrown);
      }
    }
  }
}
