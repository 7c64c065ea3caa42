package dev.tenon.itests.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * All of a generator's randomness: a sequence of small numbers, drawn from a seed or replayed.
 *
 * <p>A failing program is shrunk by editing its sequence and generating again, so every sequence
 * must give a valid program, and 0 must be the simplest choice everywhere: no more statements, a
 * leaf, a constant. A replayed number that is too large is cut down to its bound, and a sequence
 * that has run out gives zeros. Spans mark the stretches that make one statement or expression. The
 * shrinker deletes them, and puts an inner one in the place of an outer one of the same kind.
 */
public final class Choices {
  private final SplittableRandom random;
  private final List<Integer> replayed;
  private final List<Integer> drawn = new ArrayList<>();
  private final List<Span> spans = new ArrayList<>();

  /** The choices from {@code start} up to {@code end}, which made one thing of a kind. */
  record Span(String kind, int start, int end) {}

  private Choices(SplittableRandom random, List<Integer> replayed) {
    this.random = random;
    this.replayed = replayed;
  }

  public static Choices seeded(long seed) {
    return new Choices(new SplittableRandom(seed), null);
  }

  public static Choices replaying(List<Integer> sequence) {
    return new Choices(null, List.copyOf(sequence));
  }

  /** One of 0 to {@code bound - 1}, all equally likely. */
  public int below(int bound) {
    return draw(bound, source -> source.nextInt(bound));
  }

  /** One of {@code low}, the simplest, to {@code high}, both included. */
  public int between(int low, int high) {
    return low + below(high - low + 1);
  }

  /** True so many times in a hundred. False is simpler. */
  public boolean chance(int percent) {
    return weighted(100 - percent, percent) == 1;
  }

  /** An index, as likely as its weight. One of weight 0 is never given, even in a replay. */
  public int weighted(int... weights) {
    int index = draw(weights.length, source -> land(weights, source));
    while (weights[index] == 0) {
      index = (index + 1) % weights.length;
    }
    return index;
  }

  /** One of the options, of which the first is the simplest. */
  public <T> T pick(List<T> options) {
    return options.get(below(options.size()));
  }

  /** Any int. */
  public int anyInt() {
    return below(1 << 16) << 16 | below(1 << 16);
  }

  /** Any long. */
  public long anyLong() {
    return (long) anyInt() << 32 | Integer.toUnsignedLong(anyInt());
  }

  /** Makes one thing, such as an "int expression", and marks the choices that went into it. */
  public <T> T span(String kind, Supplier<T> maker) {
    int start = drawn.size();
    T made = maker.get();
    spans.add(new Span(kind, start, drawn.size()));
    return made;
  }

  /**
   * Runs the action from 0 to {@code most} times, and about {@code usual} times. Each run is a span
   * that can be deleted without disturbing the others, which a count drawn beforehand would
   * prevent.
   */
  public void repeat(String kind, int usual, int most, Runnable action) {
    for (int count = 0; count < most; count++) {
      int start = drawn.size();
      // A first few are all but certain, or else many programs would be nearly empty.
      if (!chance(2 * count < usual ? 97 : 100 * usual / (usual + 2))) {
        return;
      }
      action.run();
      spans.add(new Span(kind, start, drawn.size()));
    }
    draw(1, _ -> 0);
  }

  /** What has been drawn so far. Replaying it makes the same choices. */
  public List<Integer> sequence() {
    return List.copyOf(drawn);
  }

  List<Span> spans() {
    return List.copyOf(spans);
  }

  private int draw(int bound, ToIntFunction<SplittableRandom> fresh) {
    if (bound <= 0) {
      throw new IllegalArgumentException("there is nothing to choose from");
    }
    int value;
    if (random != null) {
      value = fresh.applyAsInt(random);
    } else {
      value = drawn.size() < replayed.size() ? Math.min(replayed.get(drawn.size()), bound - 1) : 0;
    }
    drawn.add(value);
    return value;
  }

  private static int land(int[] weights, SplittableRandom source) {
    int point = source.nextInt(IntStream.of(weights).sum());
    int index = 0;
    for (; point >= weights[index]; index++) {
      point -= weights[index];
    }
    return index;
  }
}
