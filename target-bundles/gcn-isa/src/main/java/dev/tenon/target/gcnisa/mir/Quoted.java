package dev.tenon.target.gcnisa.mir;

import java.util.Locale;

/** Text in double quotes, as both the machine IR and assembly have it. */
public final class Quoted {
  private Quoted() {}

  /** Quotes a text. A quote or backslash gets a backslash, and a control character is in octal. */
  public static String of(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ') {
        quoted.append(String.format(Locale.ROOT, "\\%03o", (int) c));
      } else {
        quoted.append(c == '"' || c == '\\' ? "\\" : "").append(c);
      }
    }
    return quoted.append('"').toString();
  }

  /** The text itself if it is a plain name, and else quoted. */
  public static String unlessPlain(String name) {
    return name.matches("[A-Za-z_][\\w.$]*") ? name : of(name);
  }
}
