package dev.tenon.runtime.explain;

import dev.tenon.explain.CompilationRecord;
import dev.tenon.runtime.MethodPatterns;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/**
 * The recent requests, within a bound on memory. Any thread may add or read, and none takes a lock.
 *
 * <p>When it is full, the oldest entry of the lowest rank goes. An application's hottest methods
 * are among the first to be compiled, so age alone would lose just those.
 */
final class History {
  /** The JVM repeats a request that was put off thousands of times a second. */
  static final int MOST_POSTPONED = 64;

  private static final List<String> JDK_PACKAGES = List.of("java.", "jdk.", "sun.", "com.sun.");

  private final Queue<Entry> postponed = new ConcurrentLinkedQueue<>();
  private final Queue<Entry> library = new ConcurrentLinkedQueue<>();
  private final Queue<Entry> application = new ConcurrentLinkedQueue<>();
  private final Queue<Entry> wanted = new ConcurrentLinkedQueue<>();
  private final List<Queue<Entry>> ranks = List.of(postponed, library, application, wanted);

  private final long limit;
  private final MethodPatterns favourites;
  private final AtomicLong weight = new AtomicLong();
  private final AtomicInteger postponements = new AtomicInteger();
  private volatile boolean overflowed;

  /** It takes at most so many bytes, and the favourites are the last to go. */
  History(long limit, MethodPatterns favourites) {
    this.limit = limit;
    this.favourites = favourites;
  }

  void add(Entry entry, CompilationRecord.Outcome outcome) {
    weight.addAndGet(entry.weight());
    if (outcome == CompilationRecord.Outcome.POSTPONED) {
      postponed.add(entry);
      if (postponements.incrementAndGet() > MOST_POSTPONED) {
        dropOldest(postponed);
      }
    } else {
      rankOf(entry.method).add(entry);
    }
    for (Queue<Entry> rank : ranks) {
      while (weight.get() > limit && dropOldest(rank)) {
        overflow();
      }
    }
  }

  private Queue<Entry> rankOf(String method) {
    if (favourites.match(method)) {
      return wanted;
    }
    for (String prefix : JDK_PACKAGES) {
      if (method.startsWith(prefix)) {
        return library;
      }
    }
    return application;
  }

  private boolean dropOldest(Queue<Entry> rank) {
    Entry oldest = rank.poll();
    if (oldest != null) {
      dropped(oldest, rank);
    }
    return oldest != null;
  }

  private void dropped(Entry entry, Queue<Entry> rank) {
    weight.addAndGet(-entry.weight());
    if (rank == postponed) {
      postponements.decrementAndGet();
    }
  }

  /** Forgets the entries of the generations before this one. */
  void forgetBefore(int generation) {
    for (Queue<Entry> rank : ranks) {
      for (Entry entry : rank.toArray(new Entry[0])) {
        if (entry.generation < generation && rank.remove(entry)) {
          dropped(entry, rank);
        }
      }
    }
  }

  /** The entries that pass the test, oldest first. */
  List<Entry> find(Predicate<Entry> test) {
    List<Entry> found = new ArrayList<>();
    for (Queue<Entry> rank : ranks) {
      for (Entry entry : rank) {
        if (test.test(entry)) {
          found.add(entry);
        }
      }
    }
    found.sort(Comparator.comparingLong(Entry::order));
    return found;
  }

  long weight() {
    return weight.get();
  }

  /** An entry is lost for lack of room. */
  void overflow() {
    overflowed = true;
  }

  /** Whether any entry has been dropped for lack of room. */
  boolean hasOverflowed() {
    return overflowed;
  }
}
