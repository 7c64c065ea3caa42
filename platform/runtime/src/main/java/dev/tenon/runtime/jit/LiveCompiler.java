package dev.tenon.runtime.jit;

import dev.tenon.boot.Engine.Outcome;
import dev.tenon.boot.VmControl;
import dev.tenon.boot.VmControl.Code;
import dev.tenon.boot.VmControl.Entry;
import dev.tenon.platform.TrapCounters;
import dev.tenon.runtime.bisect.Probe;
import dev.tenon.runtime.pipeline.StepFailure;
import dev.tenon.runtime.report.ReportDesk;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * The compiler of a running VM, whose generation can be replaced at any time.
 *
 * <p>A swap only starts a new {@link Epoch}. Three chores do the rest: one retires the code of
 * earlier epochs, one releases generations that no compilation uses any more, and one runs the
 * {@link Watchdog}.
 *
 * <p>Compiler threads take no lock here. Under {@code -Xbatch} any other thread may stop to wait
 * for a compilation, which would in turn wait for that thread's lock.
 */
public final class LiveCompiler {
  /** The milliseconds between two batches of retirement, if nothing is being compiled. */
  private static final long BATCH_PAUSE = 50;

  /** A batch waits for the compiler to catch up with the one before, but no longer than this. */
  private static final long LONGEST_BATCH_PAUSE = 250;

  private static final long PUT_OFF_PAUSE = 5;

  /** The watchdog forgets unloaded methods at least once in so many adoptions. */
  private static final int ADOPTIONS_PER_ROUND = 256;

  private final VmControl vm;
  private final Settings settings;
  private final Statistics statistics;
  private final Requests requests;
  private final Trials trials;
  private final Watchdog watchdog;
  private final Ledger ledger = new Ledger();
  private final Queue<Runnable> releases = new ConcurrentLinkedQueue<>();
  private final AtomicInteger compiling = new AtomicInteger();
  private final Chore retiring;
  private final Chore releasing;
  private final Chore watching;
  private final ClassRelease classRelease;

  private volatile Epoch epoch = new Epoch(0, null, null);
  private long lastBatch = System.nanoTime();

  /** The consumer gets each failure and its method, before anything is done about it. */
  public LiveCompiler(
      VmControl vm,
      Settings settings,
      Logger log,
      Statistics statistics,
      Probe probe,
      ReportDesk report,
      Chronicle chronicle,
      BiConsumer<String, StepFailure> onFailure) {
    // Sets the counters up on this thread: a compiler thread may meet a full heap.
    TrapCounters.address();
    this.vm = vm;
    this.settings = settings;
    this.statistics = statistics;
    requests = new Requests(settings, log, statistics, probe, report, chronicle, onFailure);
    trials = new Trials(vm, settings.budgets().stepTime());
    watchdog = new Watchdog(vm, settings.only());
    retiring = new Chore("Tenon retirement", this::retire, log);
    releasing = new Chore("Tenon release", this::release, log);
    watching = new Chore("Tenon watchdog", () -> watchdog.round(epoch, this::compileUnasked), log);
    classRelease = new ClassRelease(log);
  }

  /**
   * Has the candidate compile some real methods, with every check on. Nothing is installed or kept.
   *
   * @throws dev.tenon.runtime.InputException if it fails, naming the step, the method and the cause
   */
  public void trial(Candidate candidate) {
    trials.run(candidate);
  }

  /**
   * Makes the candidate the generation that compiles, and returns at once. If it has guests, the
   * last good generation is kept to stand in for it.
   */
  public synchronized void publish(Candidate candidate) {
    Epoch old = epoch;
    int number = old.number() + 1;
    Tenure next =
        new Tenure(
            candidate,
            old.number() > 0,
            !vm.waitsForCompilations(),
            method ->
                watchdog.vouchesFor(method, epoch.number())
                    || requests.probe().hasWithheld(method)
                    || requests.settings().skip().match(method),
            this::releaseLater);
    begin(new Epoch(number, next, candidate.hasGuests() ? lastGood(old) : null));
  }

  /** Stops compiling, retires all code and releases every generation. Returns at once. */
  public synchronized void off() {
    begin(new Epoch(epoch.number() + 1, null, null));
  }

  private static @Nullable Tenure lastGood(Epoch old) {
    Tenure current = old.current();
    boolean better = current != null && (old.fallback() == null || current.health().isGood());
    return better ? current : old.fallback();
  }

  private void begin(Epoch next) {
    Epoch old = epoch;
    epoch = next;
    for (Tenure tenure : new Tenure[] {old.current(), old.fallback()}) {
      if (tenure != null && tenure != next.fallback()) {
        tenure.letGo();
      }
    }
    if (old.number() > 0) {
      retiring.wake();
    }
    if (old.number() > 0 || !settings.only().isEmpty()) {
      watching.wake();
    }
  }

  /** Answers a request of the VM. Several threads may call this at once. */
  public Outcome answer(Object request) {
    Entry entry = vm.entryOf(request);
    Epoch now = epoch;
    if (now.current() == null && entry.isLoop()) {
      return putOff();
    }
    return compile(request, entry, now).outcome();
  }

  /**
   * Answers for a loop while Tenon is off. Turned away for good, it would move to code that it can
   * never leave for ours. As it is, it asks again at once, so the answer takes its time.
   */
  private Outcome putOff() {
    if (!vm.waitsForCompilations()) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(PUT_OFF_PAUSE));
    }
    return new Outcome("off", true, 0);
  }

  private @Nullable Code compileUnasked(Object request, Entry entry, Epoch started) {
    return started == epoch ? compile(request, entry, started).code() : null;
  }

  private record Result(Outcome outcome, @Nullable Code code) {}

  private Result compile(Object request, Entry entry, Epoch started) {
    compiling.incrementAndGet();
    try {
      Requests.Answer answer = requests.answer(request, entry.method(), started);
      Outcome outcome = answer.outcome();
      Code code = answer.installed() == null ? null : record(answer.installed(), started);
      Ending ending = answer.ending();
      if (ending != null) {
        chronicle().ended(ending, code);
      }
      if (code != null) {
        trials.offer(entry, outcome.inlinedBytecodes());
        return new Result(outcome, code);
      }
      if (!outcome.retryable()) {
        watchdog.refused(entry, started.number());
        if (started != epoch || watchdog.size() % ADOPTIONS_PER_ROUND == 0) {
          watching.wake();
        }
      }
      return new Result(outcome, null);
    } finally {
      compiling.decrementAndGet();
    }
  }

  private Code record(Object installed, Epoch started) {
    Code code = vm.follow(installed);
    ledger.add(started.number(), code);
    classRelease.installed();
    if (started != epoch || ledger.needsSweep()) {
      retiring.wake();
    }
    return code;
  }

  private long retire() {
    if (ledger.needsSweep()) {
      ledger.sweep();
    }
    long since = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - lastBatch);
    if (since < (compiling.get() > 0 ? LONGEST_BATCH_PAUSE : BATCH_PAUSE)) {
      return BATCH_PAUSE;
    }
    boolean more = ledger.retireBatch(epoch.number());
    lastBatch = System.nanoTime();
    return more ? BATCH_PAUSE : Chore.UNTIL_WOKEN;
  }

  private void releaseLater(Runnable release) {
    releases.add(release);
    releasing.wake();
  }

  private long release() {
    for (Runnable next = releases.poll(); next != null; next = releases.poll()) {
      next.run();
    }
    return Chore.UNTIL_WOKEN;
  }

  /** Who is told what happens here. */
  public Chronicle chronicle() {
    return requests.chronicle();
  }

  /** Whether a compilation is under way. */
  public boolean isBusy() {
    return compiling.get() > 0;
  }

  /** The state of things, as maps, lists, strings and numbers. */
  public Map<String, Object> status() {
    Epoch now = epoch;
    Tenure current = now.current();
    Tenure fallback = now.fallback();
    Map<String, Object> status = new LinkedHashMap<>();
    status.put(
        "health", current == null ? "off" : current.health().hasFailed() ? "degraded" : "ok");
    status.putAll(statistics.counts());
    status.put("queueLength", compiling.get() + watchdog.waiting());
    status.put("retiring", ledger.countBefore(now.number()));
    if (fallback != null) {
      status.put("fallback", fallback.candidate().number());
    }
    status.put("quarantines", current == null ? List.of() : current.health().quarantines());
    status.put("failures", statistics.recentFailures());
    return status;
  }
}
