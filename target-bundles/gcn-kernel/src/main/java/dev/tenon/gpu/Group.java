package dev.tenon.gpu;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One work-group on a JVM: a thread for each item, and the places where they meet. */
final class Group {
  /** The work-item that a thread runs. */
  record Item(Group group, int localId) {}

  private static final ThreadLocal<@Nullable Item> CURRENT = new ThreadLocal<>();

  /** The lanes of a wave, and the exchange that they are gathering for. */
  private final class Wave {
    final Condition exchanged = lock.newCondition();
    int[] values = new int[Gpu.WAVE_SIZE];
    int alive;
    int atBarrier;
    int atExchange;

    void releaseIfGathered() {
      if (atExchange > 0 && atExchange + atBarrier == alive) {
        atExchange = 0;
        values = new int[Gpu.WAVE_SIZE];
        exchanged.signalAll();
      }
    }
  }

  private final ReentrantLock lock = new ReentrantLock();
  private final Condition passed = lock.newCondition();
  private final Map<List<String>, Object> arrays = new HashMap<>();
  private final List<Wave> waves = new ArrayList<>();
  private final int id;
  private final int size;
  private int alive;
  private int atBarrier;
  private long barriers;

  private Group(int id, int size, int items) {
    this.id = id;
    this.size = size;
    alive = items;
    for (int first = 0; first < items; first += Gpu.WAVE_SIZE) {
      waves.add(new Wave());
      waves.getLast().alive = Math.min(Gpu.WAVE_SIZE, items - first);
    }
  }

  static void launch(int items, int size, IntConsumer kernel) {
    Throwable first = null;
    for (int id = 0; id < Math.ceilDiv(items, size); id++) {
      Throwable failure = new Group(id, size, Math.min(size, items - id * size)).run(kernel);
      first = first == null ? failure : first;
    }
    switch (first) {
      case null -> {}
      case RuntimeException exception -> throw exception;
      case Error error -> throw error;
      default -> throw new IllegalStateException("a work-item has failed", first);
    }
  }

  /** Gives the exception of the first item that has one. */
  private @Nullable Throwable run(IntConsumer kernel) {
    @Nullable Throwable[] failures = new Throwable[alive];
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int i = 0; i < failures.length; i++) {
        int local = i;
        threads.execute(() -> failures[local] = run(kernel, local));
      }
    }
    return Arrays.stream(failures).filter(Objects::nonNull).findFirst().orElse(null);
  }

  private @Nullable Throwable run(IntConsumer kernel, int local) {
    CURRENT.set(new Item(this, local));
    try {
      kernel.accept(id * size + local);
      return null;
    } catch (Throwable failure) {
      return failure;
    } finally {
      end(waves.get(local / Gpu.WAVE_SIZE));
    }
  }

  static Item item() {
    Item item = CURRENT.get();
    if (item == null) {
      throw new IllegalStateException("on a JVM, this kernel must be run by Gpu.launch");
    }
    return item;
  }

  int id() {
    return id;
  }

  int size() {
    return size;
  }

  /** The array of this call. Two calls are the same if all their callers are, as once inlined. */
  static Object shared(Supplier<Object> make) {
    Group group = item().group();
    List<String> calls =
        StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
            .walk(frames -> frames.map(Group::describe).toList());
    group.lock.lock();
    try {
      return group.arrays.computeIfAbsent(calls, _ -> make.get());
    } finally {
      group.lock.unlock();
    }
  }

  private static String describe(StackWalker.StackFrame frame) {
    return frame.getClassName()
        + "::"
        + frame.getMethodName()
        + frame.getDescriptor()
        + frame.getByteCodeIndex();
  }

  /** What each lane of the caller's wave passes; zero for those that take no part. */
  static int[] exchange(int value) {
    Item item = item();
    Wave wave = item.group().waves.get(item.localId() / Gpu.WAVE_SIZE);
    item.group().lock.lock();
    try {
      int[] values = wave.values;
      values[item.localId() % Gpu.WAVE_SIZE] = value;
      wave.atExchange++;
      wave.releaseIfGathered();
      while (wave.values == values) {
        wave.exchanged.awaitUninterruptibly();
      }
      return values;
    } finally {
      item.group().lock.unlock();
    }
  }

  void barrier() {
    Wave wave = waves.get(item().localId() / Gpu.WAVE_SIZE);
    lock.lock();
    try {
      long before = barriers;
      atBarrier++;
      wave.atBarrier++;
      release(wave);
      while (barriers == before) {
        passed.awaitUninterruptibly();
      }
    } finally {
      lock.unlock();
    }
  }

  private void end(Wave wave) {
    lock.lock();
    try {
      alive--;
      wave.alive--;
      release(wave);
    } finally {
      lock.unlock();
    }
  }

  /** Lets those go on who have only waited for an item of this wave. */
  private void release(Wave changed) {
    changed.releaseIfGathered();
    if (atBarrier == alive) {
      atBarrier = 0;
      waves.forEach(wave -> wave.atBarrier = 0);
      barriers++;
      passed.signalAll();
    }
  }
}
