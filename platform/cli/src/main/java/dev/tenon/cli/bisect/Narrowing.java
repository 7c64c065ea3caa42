package dev.tenon.cli.bisect;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Finds a few items that suffice for some effect, in about log n questions for each.
 *
 * <p>It assumes that no items have no effect, and that more items keep it. The last item of the
 * shortest prefix that suffices is needed. If it is not enough, the same goes for what lies before
 * it. So of several answers, it gives the one nearest the front. Whatever the assumption is worth,
 * the test has said yes to the very answer.
 */
final class Narrowing {
  private Narrowing() {}

  /**
   * Returns items in their order, or none if not even all suffice.
   *
   * @param likely so many items at the front are tried first
   * @param most once it has found so many and needs more, it returns all that it has not ruled out
   */
  static <T> List<T> narrow(List<T> items, int likely, int most, Predicate<List<T>> suffices) {
    int lacking = 0;
    int enough = items.size();
    boolean guessing = likely > 0 && likely < items.size();
    if (guessing && suffices.test(items.subList(0, likely))) {
      enough = likely;
    } else if (!items.isEmpty() && suffices.test(items)) {
      lacking = guessing ? likely : 0;
    } else {
      return List.of();
    }
    List<T> found = new ArrayList<>();
    while (found.size() < most) {
      while (enough - lacking > 1) {
        int middle = (lacking + enough) / 2;
        if (suffices.test(join(items.subList(0, middle), found))) {
          enough = middle;
        } else {
          lacking = middle;
        }
      }
      found.addFirst(items.get(--enough));
      if (enough == 0 || suffices.test(List.copyOf(found))) {
        return found;
      }
      lacking = 0;
    }
    return join(items.subList(0, enough), found);
  }

  private static <T> List<T> join(List<T> front, List<T> back) {
    List<T> all = new ArrayList<>(front);
    all.addAll(back);
    return all;
  }
}
