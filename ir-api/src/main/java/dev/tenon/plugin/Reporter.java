package dev.tenon.plugin;

import dev.tenon.explain.CompilationRecord;
import dev.tenon.ir.Function;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Writes what {@code --report} asks for. It only looks at what it is shown, and changes nothing.
 * Whatever it throws costs the report that one compilation, and never fails a step.
 */
@ConsumerType
public interface Reporter {
  /**
   * What a report is about, and where it goes.
   *
   * @param directory may be missing, or hold files of the user's, or be shared with other processes
   * @param title names the program
   * @param sourcePath the directories and archives in which the user says that sources are
   * @param classPath those of the program's classes
   * @param jsonLine gives a record as the line that {@code --explain-json} has for it
   * @param warnings takes what the user has to be told
   */
  record Request(
      Path directory,
      String title,
      List<Path> sourcePath,
      List<Path> classPath,
      java.util.function.Function<CompilationRecord, String> jsonLine,
      Consumer<String> warnings) {}

  /** An open report. It is never closed, since the process may end at any time. */
  @ConsumerType
  interface Report {
    /** Starts on one request to compile a method. Several threads may call this at once. */
    Trace trace();
  }

  /** Follows one request. Steps go by their ids in the manifest. */
  @ConsumerType
  interface Trace {
    /** An attempt starts with this empty function. Any earlier attempt has come to nothing. */
    void begun(Function function);

    /** A phase has finished. The function is not verified yet. */
    void afterPhase(String step, Function function);

    /** A pass has ended, in whatever way. */
    void afterPass(String step, CodeUnit unit);

    /** Comes last, even if no attempt has begun. */
    void ended(CompilationRecord outcome);
  }

  /** Starts a report. */
  Report open(Request request) throws IOException;
}
