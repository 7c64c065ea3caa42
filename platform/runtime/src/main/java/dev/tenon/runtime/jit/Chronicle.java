package dev.tenon.runtime.jit;

import dev.tenon.boot.VmControl;
import dev.tenon.boot.VmControl.Code;
import dev.tenon.explain.CompilationRecord;
import dev.tenon.runtime.Digest;
import dev.tenon.runtime.explain.Explainer;
import dev.tenon.runtime.explain.Jvm;
import dev.tenon.runtime.profiling.FlightEvents;
import dev.tenon.runtime.profiling.JitDump;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * Passes what happens in a JVM's compiler on to those who may ask about it: {@code explain}, the
 * flight recorder and perf.
 *
 * <p>A chore commits the recorder's events. The recorder takes locks, which a compiler thread must
 * not wait for. Until the JVM has started it, none of its classes is touched.
 */
public final class Chronicle {
  private final VmControl vm;
  private final Explainer explainer;
  private final Consumer<String> warnings;
  private final boolean hasRecorder = ModuleLayer.boot().findModule("jdk.jfr").isPresent();
  private final Queue<Runnable> events = new ConcurrentLinkedQueue<>();
  private final Chore committing;

  private volatile @Nullable JitDump dump;

  /** Opens the files that the settings name. The consumer hears if one cannot be written later. */
  public Chronicle(VmControl vm, Settings settings, Logger log, Consumer<String> warnings) {
    this.vm = vm;
    this.warnings = warnings;
    explainer = new Explainer(settings.explain(), new Jvm(vm, settings.only()), warnings);
    Path perf = settings.perf();
    dump = perf == null ? null : new JitDump(perf);
    committing = new Chore("Tenon events", this::commit, log);
  }

  public Explainer explainer() {
    return explainer;
  }

  /** The generation with this number is about to compile; for 0, Tenon is switched off. */
  public void swapped(int generation, String cause, @Nullable Digest digest) {
    explainer.swapped(generation);
    if (isRecorded()) {
      post(() -> FlightEvents.swap(generation, cause, digest == null ? "" : digest.hex()));
    }
  }

  void quarantined(int generation, String step, String cause) {
    if (isRecorded()) {
      post(() -> FlightEvents.quarantine(generation, step, cause));
    }
  }

  /** A full heap costs the record, and never the code. */
  void ended(Ending ending, @Nullable Code code) {
    CompilationRecord record = ending.record();
    try {
      explainer.file(record, code == null ? null : code::isInUse);
      if (code != null) {
        dump(ending, code);
      }
      if (record.outcome() != CompilationRecord.Outcome.POSTPONED && isRecorded()) {
        post(() -> FlightEvents.compilation(record));
      }
    } catch (OutOfMemoryError exhausted) {
      explainer.lost();
    }
  }

  private void dump(Ending ending, Code code) {
    JitDump file = dump;
    long address = file == null ? 0 : code.address();
    if (file != null && address != 0) {
      try {
        file.add(
            ending.record().method(), address, ending.code(), ending.lines(), ending.emitted());
      } catch (IOException cause) {
        dump = null;
        warnings.accept("--perf: cannot write its file: " + cause.getMessage());
      }
    }
  }

  private boolean isRecorded() {
    return hasRecorder && vm.hasStartedFlightRecorder();
  }

  private void post(Runnable event) {
    events.add(event);
    committing.wake();
  }

  private long commit() {
    for (Runnable event = events.poll(); event != null; event = events.poll()) {
      event.run();
    }
    return Chore.UNTIL_WOKEN;
  }
}
