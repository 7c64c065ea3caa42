package dev.tenon.hotspot.model;

import jdk.vm.ci.meta.LineNumberTable;
import org.jspecify.annotations.Nullable;

/**
 * A method's source lines. JVMCI's own look-up takes the entries for sorted, which they need not
 * be.
 */
final class LineTable {
  private final int[] starts;
  private final int[] lines;

  LineTable(@Nullable LineNumberTable table) {
    starts = table == null ? new int[0] : table.getBcis();
    lines = table == null ? starts : table.getLineNumbers();
  }

  /** That of the entry which starts nearest before the index, or -1. */
  int lineOf(int bci) {
    int best = -1;
    for (int i = 0; i < starts.length; i++) {
      if (starts[i] <= bci && (best < 0 || starts[i] > starts[best])) {
        best = i;
      }
    }
    return best < 0 ? -1 : lines[best];
  }
}
