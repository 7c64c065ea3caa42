package dev.tenon.plugin;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;

/**
 * What {@code --stress} asks of a compilation, and the random numbers to do it with. They follow
 * from the seed, the method and the step alone, so that a failure can be replayed.
 *
 * <p>A phase whose result must be right in any order of its work puts that to the test with one
 * line, which does nothing unless it was asked for:
 *
 * <pre>context.stress().shuffle(worklist);</pre>
 *
 * <p>Any thread may {@link #derive} from an instance, but only one may draw numbers from it.
 */
public final class Stress {
  /** A way to make rare things common. None may change what a program does. */
  public enum Kind {
    /** Guards fail now and then although their conditions hold. */
    GUARDS,
    /** Frames are deoptimized at each of their safepoints in turn. */
    SAFEPOINTS,
    /** The register allocator gets as few registers as the function can do with. */
    REGISTERS,
    /** What may be done in any order is done in a random one. */
    ORDER,
    /** Each method gets a random legal variation of its pipeline. */
    PIPELINES;

    /** Its name on the command line. */
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** No stress at all. */
  public static final Stress NONE = new Stress(Set.of(), 0);

  /** The step of SplitMix64, by Steele, Lea and Flood, which {@link #mix} completes. */
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private final EnumSet<Kind> kinds;
  private final long seed;
  private final long origin;
  private long drawn;

  /** What the command line asks for. */
  public Stress(Set<Kind> kinds, long seed) {
    this(kinds.isEmpty() ? EnumSet.noneOf(Kind.class) : EnumSet.copyOf(kinds), seed, mix(seed));
  }

  private Stress(EnumSet<Kind> kinds, long seed, long origin) {
    this.kinds = kinds;
    this.seed = seed;
    this.origin = origin;
  }

  /** Whether any kind was asked for. */
  public boolean isOn() {
    return !kinds.isEmpty();
  }

  /** Whether this kind was asked for. */
  public boolean has(Kind kind) {
    return kinds.contains(kind);
  }

  /** The same kinds, with numbers of their own that do not depend on what has been drawn here. */
  public Stress derive(String name) {
    return isOn() ? new Stress(kinds, seed, mix(origin + GOLDEN_RATIO * name.hashCode())) : this;
  }

  /** Draws a number from zero up to, but not including, a positive bound. */
  public int nextInt(int bound) {
    return (int) Long.remainderUnsigned(mix(origin + GOLDEN_RATIO * ++drawn), bound);
  }

  /** Puts the list in a random order under {@link Kind#ORDER}, and otherwise leaves it alone. */
  public void shuffle(List<?> list) {
    if (has(Kind.ORDER)) {
      for (int left = list.size(); left > 1; left--) {
        Collections.swap(list, left - 1, nextInt(left));
      }
    }
  }

  private static long mix(long value) {
    long mixed = (value ^ value >>> 30) * 0xBF58476D1CE4E5B9L;
    mixed = (mixed ^ mixed >>> 27) * 0x94D049BB133111EBL;
    return mixed ^ mixed >>> 31;
  }

  /** The options that ask for this stress. */
  @Override
  public String toString() {
    StringJoiner words = new StringJoiner(",", "--stress ", " --stress-seed " + seed);
    for (Kind kind : kinds) {
      words.add(kind.word());
    }
    return words.setEmptyValue("no stress").toString();
  }
}
