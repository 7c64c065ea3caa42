package dev.tenon.runtime;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;

/**
 * A choice of methods. A pattern is {@code package.Class::method}, where {@code *} stands for any
 * text. A descriptor after it picks one overload.
 */
public final class MethodPatterns {
  private final List<String> patterns = new ArrayList<>();

  /** Takes the values of an option. */
  public MethodPatterns(String option, List<String> texts) {
    for (String text : texts) {
      check(option + " " + text, text);
      patterns.add(composed(text));
    }
  }

  /** Refuses a text that is no pattern. */
  public static void check(String where, String text) {
    int separator = text.indexOf("::");
    if (separator <= 0 || separator + 2 == text.length()) {
      throw new InputException(where, "expected package.Class::method, with * as wildcard");
    }
  }

  public boolean isEmpty() {
    return patterns.isEmpty();
  }

  /** Whether any pattern matches a method's full name, which ends in its descriptor. */
  public boolean match(String fullName) {
    for (String pattern : patterns) {
      String method = composed(fullName);
      int end = pattern.indexOf('(') < 0 ? method.lastIndexOf('(') : method.length();
      if (matches(pattern, method.substring(0, end))) {
        return true;
      }
    }
    return false;
  }

  /** Whether any pattern could match a method of the class with this name. */
  public boolean mayMatchIn(String className) {
    for (String pattern : patterns) {
      if (matches(pattern.substring(0, pattern.indexOf("::")), composed(className))) {
        return true;
      }
    }
    return false;
  }

  /** Editors and file systems differ on whether an accent is a character of its own. */
  private static String composed(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  /** On a mismatch, lets the last wildcard take one more character. No earlier one ever need. */
  private static boolean matches(String pattern, String text) {
    int inPattern = 0;
    int inText = 0;
    int afterWildcard = -1;
    int wildcardEnd = 0;
    while (inText < text.length()) {
      boolean more = inPattern < pattern.length();
      if (more && pattern.charAt(inPattern) == '*') {
        afterWildcard = ++inPattern;
        wildcardEnd = inText;
      } else if (more && pattern.charAt(inPattern) == text.charAt(inText)) {
        inPattern++;
        inText++;
      } else if (afterWildcard >= 0) {
        inPattern = afterWildcard;
        inText = ++wildcardEnd;
      } else {
        return false;
      }
    }
    while (inPattern < pattern.length() && pattern.charAt(inPattern) == '*') {
      inPattern++;
    }
    return inPattern == pattern.length();
  }
}
