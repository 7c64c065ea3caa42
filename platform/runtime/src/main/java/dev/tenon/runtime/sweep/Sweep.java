package dev.tenon.runtime.sweep;

import dev.tenon.platform.Survey;
import dev.tenon.platform.Survey.Obstacle;
import dev.tenon.plugin.Declined;
import dev.tenon.runtime.jit.DryRun;
import dev.tenon.runtime.pipeline.StepFailure;
import dev.tenon.runtime.sweep.Library.Entry;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * Compiles a library's entries, on a thread for each processor.
 *
 * <p>All their classes are loaded first. What the compiler concludes from the class hierarchy then
 * hardly depends on the order in which the threads get on.
 */
public final class Sweep {
  private final Library library;
  private final Survey survey;
  private final DryRun compiler;
  private final Progress progress;
  private final Tally tally = new Tally();
  private final Map<String, Obstacle> obstacles = new HashMap<>();
  private final AtomicInteger next = new AtomicInteger();

  private Sweep(Library library, Survey survey, DryRun compiler, Progress progress) {
    this.library = library;
    this.survey = survey;
    this.compiler = compiler;
    this.progress = progress;
  }

  /** Returns when every entry has been tried. */
  public static Tally run(Library library, Survey survey, DryRun compiler, Progress progress) {
    Sweep sweep = new Sweep(library, survey, compiler, progress);
    sweep.loadClasses();
    int count = Runtime.getRuntime().availableProcessors();
    try (ExecutorService threads = Executors.newFixedThreadPool(count)) {
      Stream.generate(() -> CompletableFuture.runAsync(sweep::work, threads))
          .limit(count)
          .toList()
          .forEach(CompletableFuture::join);
    }
    return sweep.tally;
  }

  private void loadClasses() {
    for (String name : library.entries().stream().map(Entry::className).distinct().toList()) {
      Obstacle obstacle = survey.load(name);
      if (obstacle != null) {
        obstacles.put(name, obstacle);
      }
    }
  }

  private void work() {
    for (int i = next.getAndIncrement(); i < library.entries().size(); i = next.getAndIncrement()) {
      progress.advance(compile(library.entries().get(i)));
    }
  }

  /** Returns false for a failure. */
  private boolean compile(Entry entry) {
    try {
      tally.compiled(entry, compiler.compile(entry.method(), survey, () -> request(entry)));
    } catch (Declined declined) {
      Obstacle obstacle = obstacles.get(entry.className());
      tally.declined(
          declined.reason(),
          obstacle == null ? entry.title() : entry.className() + ": " + obstacle.detail());
    } catch (StepFailure failure) {
      tally.failed(entry, failure);
      return false;
    }
    return true;
  }

  private Object request(Entry entry) {
    Obstacle obstacle = obstacles.get(entry.className());
    if (obstacle != null) {
      throw new Declined(obstacle.reason(), false);
    }
    return survey.request(entry.className(), entry.name(), entry.descriptor(), entry.bci());
  }
}
