package dev.tenon.runtime.explain;

import dev.tenon.explain.CompilationRecord;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.MethodPatterns;
import dev.tenon.runtime.OutputFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps what compilations tell, and answers questions on it. Any thread may call any method. */
public final class Explainer {
  /** Unless they are written out, traps are looked for at most this often, and when asked about. */
  private static final long TRAP_PERIOD = TimeUnit.MILLISECONDS.toNanos(20);

  private final ExplainOptions options;
  private final @Nullable Jvm jvm;
  private final Consumer<String> warnings;
  private final History history;
  private final TrapReader traps = new TrapReader();

  private volatile @Nullable OutputStream lines;
  private volatile int generation;
  private volatile long trapsRead = System.nanoTime();

  /** The same, but it stays while Tenon is off. */
  private volatile int latest;

  /**
   * Opens the file for JSON Lines, if there is to be one.
   *
   * @param jvm null if the code goes into a file
   * @param warnings hears if that file cannot be written
   */
  public Explainer(ExplainOptions options, @Nullable Jvm jvm, Consumer<String> warnings) {
    this.options = options;
    this.jvm = jvm;
    this.warnings = warnings;
    history = new History(options.memory(), new MethodPatterns("--explain", options.patterns()));
    Path file = options.lines();
    lines = file == null ? null : OutputFiles.open("--explain-json", file);
  }

  /** Whether {@link #file} is of any use. */
  public boolean isOn() {
    return options.memory() > 0;
  }

  /**
   * The generation with this number compiles from now on; for 0, none does. The records of the one
   * that it replaces are kept for comparison, and earlier ones go.
   */
  public void swapped(int number) {
    if (number > 0) {
      history.forgetBefore(latest);
      latest = number;
    }
    generation = number;
  }

  /** Takes the record of a request, with a test of whether a JVM still uses its code. */
  public void file(CompilationRecord record, @Nullable BooleanSupplier inUse) {
    if (!isOn()) {
      return;
    }
    history.add(new Entry(record, inUse), record.outcome());
    if (lines != null || System.nanoTime() - trapsRead > TRAP_PERIOD) {
      trapsRead = System.nanoTime();
      readTraps();
    }
    // What is put off is asked for again without end.
    if (lines != null && record.outcome() != CompilationRecord.Outcome.POSTPONED) {
      write(RecordJson.line(record));
    }
  }

  /** A record could not be kept. */
  public void lost() {
    history.overflow();
  }

  /** Explains the methods that match. */
  public String explain(List<String> patterns, boolean json) {
    if (!isOn()) {
      throw new InputException("explain", "this JVM was started with --explain-memory 0");
    }
    readTraps();
    Answer answer = new Inquiry(history, jvm, generation, patterns).answer();
    return json ? RecordJson.write(answer) : AnswerText.write(answer);
  }

  /** Completes the JSON Lines, and gives the text that {@code --explain} asks for, if any. */
  public String finish() {
    if (lines != null) {
      readTraps();
    }
    return options.patterns().isEmpty() ? "" : explain(options.patterns(), false);
  }

  /** The memory that the history takes. */
  public long bytes() {
    return history.weight();
  }

  private void readTraps() {
    if (jvm != null) {
      traps.read(this::credit);
    }
  }

  private boolean credit(long trap, long times) {
    List<Entry> owners = history.find(entry -> entry.spans(trap));
    for (Entry owner : owners) {
      owner.count(trap, times);
      if (lines != null) {
        for (Deoptimization taken : owner.deoptimizations(Map.of(trap, times))) {
          write(RecordJson.line(owner.record(), taken));
        }
      }
    }
    return !owners.isEmpty();
  }

  /** One write for each line keeps those of different threads apart. */
  private void write(String line) {
    OutputStream file = lines;
    try {
      if (file != null) {
        file.write(line.getBytes(StandardCharsets.UTF_8));
      }
    } catch (IOException cause) {
      lines = null;
      warnings.accept(
          "--explain-json: cannot write " + options.lines() + ": " + cause.getMessage());
    }
  }
}
