package dev.tenon.hotspot.model;

import jdk.vm.ci.meta.LineNumberTable;
import org.jspecify.annotations.Nullable;

/**
 * A method's source lines. JVMCI's own look-up takes the entries for sorted, which they need not
 * be.
 */
final class LineTable {
  private static final int LINE_BITS = 16;

  /** Each has the index where it starts in its upper half, and its line in the lower. */
  private final int[] entries;

  LineTable(@Nullable LineNumberTable table) {
    entries = table == null ? new int[0] : table.getLineNumbers();
    int[] starts = table == null ? entries : table.getBcis();
    for (int i = 0; i < entries.length; i++) {
      entries[i] |= starts[i] << LINE_BITS;
    }
  }

  /** That of the entry which starts nearest before the index, or -1. */
  int lineOf(int bci) {
    int nearest = -1;
    int line = -1;
    for (int entry : entries) {
      int start = entry >>> LINE_BITS;
      if (start <= bci && start > nearest) {
        nearest = start;
        line = (char) entry;
      }
    }
    return line;
  }
}
