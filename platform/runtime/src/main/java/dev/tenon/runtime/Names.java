package dev.tenon.runtime;

import java.util.Collection;
import java.util.Locale;
import java.util.TreeSet;

/** Words the complaint about a name that is not among the known ones. */
public final class Names {
  private static final int MAX_SHOWN = 200;

  private Names() {}

  /** Suggests the nearest known name if one is near, and otherwise lists them all. */
  public static String unknown(String kind, String name, Collection<String> known) {
    String complaint = "unknown " + kind + " " + quote(name) + "; ";
    if (known.isEmpty()) {
      return complaint + "there are none";
    }
    TreeSet<String> sorted = new TreeSet<>(known);
    String nearest = null;
    int best = Math.max(2, name.length() / 3) + 1;
    for (String candidate : sorted) {
      boolean hopeless = Math.abs(name.length() - candidate.length()) >= best;
      int distance = hopeless ? best : editDistance(name, candidate);
      if (distance < best) {
        best = distance;
        nearest = candidate;
      }
    }
    // Another number is no slip of the pen, but another model or version.
    String letters = name.replaceAll("\\d", "");
    boolean isKin = sorted.stream().anyMatch(each -> each.replaceAll("\\d", "").equals(letters));
    return nearest == null || isKin
        ? complaint + "choose from " + String.join(", ", sorted)
        : complaint + "did you mean '" + nearest + "'?";
  }

  /** Quotes what a user wrote, and names the first character in it that they cannot see. */
  public static String quote(String text) {
    String shown = text.length() > MAX_SHOWN ? text.substring(0, MAX_SHOWN) + "..." : text;
    return "'" + shown + "'" + unseen("it", shown);
  }

  /** A remark on the first character that looks like a space or like nothing, if there is one. */
  public static String unseen(String holder, String text) {
    for (int character : text.codePoints().toArray()) {
      int type = Character.getType(character);
      if (character != ' ' && (type == Character.SPACE_SEPARATOR || type == Character.FORMAT)) {
        String name = character == 0xA0 ? "non-breaking space" : Character.getName(character);
        return " (%s has a %s, U+%04X)".formatted(holder, name.toLowerCase(Locale.ROOT), character);
      }
    }
    return "";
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
