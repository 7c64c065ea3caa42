package dev.tenon.runtime;

import java.util.Collection;
import java.util.TreeSet;

/** Words the complaint about a name that is not among the known ones. */
public final class Names {
  private Names() {}

  /** Suggests the nearest known name if one is near, and otherwise lists them all. */
  public static String unknown(String kind, String name, Collection<String> known) {
    String complaint = "unknown " + kind + " '" + name + "'; ";
    if (known.isEmpty()) {
      return complaint + "there are none";
    }
    TreeSet<String> sorted = new TreeSet<>(known);
    String nearest = null;
    int best = Math.max(2, name.length() / 3) + 1;
    for (String candidate : sorted) {
      int distance = editDistance(name, candidate);
      if (distance < best) {
        best = distance;
        nearest = candidate;
      }
    }
    return nearest == null
        ? complaint + "choose from " + String.join(", ", sorted)
        : complaint + "did you mean '" + nearest + "'?";
  }

  /** Levenshtein's distance, keeping one row of the table. */
  private static int editDistance(String from, String to) {
    int[] row = new int[to.length() + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int replaced = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
