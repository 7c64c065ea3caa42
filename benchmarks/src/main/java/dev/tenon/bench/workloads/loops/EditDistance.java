package dev.tenon.bench.workloads.loops;

import dev.tenon.bench.workloads.Checksum;
import dev.tenon.bench.workloads.Prose;
import dev.tenon.bench.workloads.Workload;
import java.util.Arrays;
import java.util.Random;

/** Levenshtein's distance between lines. Each cell waits for the one before it. */
public final class EditDistance implements Workload {
  private final String[] lines = new String[12];

  public EditDistance() {
    Prose prose = new Prose(new Random(8));
    Arrays.setAll(lines, _ -> prose.words(25));
  }

  @Override
  public void run(Checksum sum) {
    for (String one : lines) {
      for (String other : lines) {
        sum.add(distance(one, other));
      }
    }
  }

  private static int distance(String one, String other) {
    int[] above = new int[other.length() + 1];
    int[] row = new int[above.length];
    Arrays.setAll(above, column -> column);
    for (int i = 1; i <= one.length(); i++) {
      row[0] = i;
      for (int j = 1; j < row.length; j++) {
        int change = one.charAt(i - 1) == other.charAt(j - 1) ? 0 : 1;
        row[j] = Math.min(above[j - 1] + change, Math.min(above[j], row[j - 1]) + 1);
      }
      int[] done = row;
      row = above;
      above = done;
    }
    return above[other.length()];
  }
}
