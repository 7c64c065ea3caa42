package dev.tenon.cli;

import dev.tenon.runtime.InputException;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/**
 * The name of a new plug-in. It is also a directory, a Maven artifact and the stem of Java names,
 * so only what is good for all of those is let in, and it needs escaping in none of them.
 */
record PluginName(String text) {
  private static final int MAX_LENGTH = 64;
  private static final Pattern FORM = Pattern.compile("[a-z][a-z0-9]*(-[a-z0-9]+)*");

  PluginName {
    if (text.length() > MAX_LENGTH) {
      throw new InputException("NAME", "a name has at most " + MAX_LENGTH + " characters");
    }
    if (!FORM.matcher(text).matches()) {
      throw new InputException(
          "'" + text + "'",
          "a name is lower-case letters and digits with single hyphens between them, and starts"
              + " with a letter, such as 'fold-2'");
    }
    if (SourceVersion.isKeyword(text)) {
      throw new InputException(
          "'" + text + "'", "this is a Java keyword, so it cannot name the project's package");
    }
  }

  /** The last part of the package: {@code fold_2} for {@code fold-2}. */
  String packagePart() {
    return text.replace('-', '_');
  }

  /** The start of class names: {@code Fold2} for {@code fold-2}. */
  String classStem() {
    return Pattern.compile("(?:^|-)(.)")
        .matcher(text)
        .replaceAll(initial -> initial.group(1).toUpperCase(Locale.ROOT));
  }
}
