package dev.tenon.phase.parser;

import dev.tenon.ir.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * The keys of a switch as ascending ranges, which cover all that the key can be. Neighbours have
 * different targets.
 */
final class SwitchRanges {
  /** The keys from low to high inclusive, with the number of their target. */
  record Range(long low, long high, int target, double probability) {
    long size() {
      return high - low + 1;
    }
  }

  private final List<Range> ranges = new ArrayList<>();
  private final Type possible;

  private SwitchRanges(Type possible) {
    this.possible = possible;
  }

  /**
   * Makes the ranges.
   *
   * @param keys ascending
   * @param targets for each key, then for the default
   * @param odds likewise; the default's is shared evenly among the gaps
   */
  static List<Range> of(int[] keys, int[] targets, double[] odds, Type possible) {
    int gaps = 0;
    for (int i = 0; i <= keys.length; i++) {
      gaps += gapStart(keys, i, possible) <= gapEnd(keys, i, possible) ? 1 : 0;
    }
    double gapOdds = odds[keys.length] / Math.max(gaps, 1);
    SwitchRanges result = new SwitchRanges(possible);
    for (int i = 0; i <= keys.length; i++) {
      result.add(
          gapStart(keys, i, possible), gapEnd(keys, i, possible), targets[keys.length], gapOdds);
      if (i < keys.length) {
        result.add(keys[i], keys[i], targets[i], odds[i]);
      }
    }
    return result.ranges;
  }

  private static long gapStart(int[] keys, int before, Type possible) {
    return before == 0 ? possible.min() : Math.max(keys[before - 1] + 1L, possible.min());
  }

  private static long gapEnd(int[] keys, int before, Type possible) {
    return before == keys.length ? possible.max() : Math.min(keys[before] - 1L, possible.max());
  }

  private void add(long low, long high, int target, double probability) {
    if (low > high || high < possible.min() || low > possible.max()) {
      return;
    }
    if (!ranges.isEmpty() && ranges.getLast().target == target) {
      Range last = ranges.removeLast();
      ranges.add(new Range(last.low, high, target, last.probability + probability));
    } else {
      ranges.add(new Range(low, high, target, probability));
    }
  }
}
