package dev.tenon.cli.compare;

import dev.tenon.cli.child.Launcher;
import dev.tenon.cli.statistics.Sample;
import dev.tenon.runtime.InputException;
import java.io.BufferedReader;
import java.io.FileReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * What is measured.
 *
 * @param pattern finds a number in the command's output. Without it, a run's seconds count.
 */
public record Metric(@Nullable Pattern pattern, boolean higherIsBetter) {
  public static final Metric TIME = new Metric(null, false);

  private static final MathContext SHOWN_DIGITS = new MathContext(4);

  /** The output has no number that could be used. */
  static final class Unreadable extends Exception {
    Unreadable(String reason) {
      super(reason);
    }
  }

  /** What the options ask for. */
  public static Metric of(@Nullable String regex, boolean higherIsBetter) {
    if (regex == null) {
      if (higherIsBetter) {
        throw new InputException("--higher-is-better", "needs --metric REGEX");
      }
      return TIME;
    }
    Pattern pattern;
    try {
      pattern = Pattern.compile(regex);
    } catch (PatternSyntaxException mistake) {
      throw new InputException("--metric " + regex, mistake.getDescription(), mistake);
    }
    if (pattern.matcher("").groupCount() == 0) {
      throw new InputException(
          "--metric " + regex, "expected a group around the number, as in 'took (\\S+) ms'");
    }
    return new Metric(pattern, higherIsBetter);
  }

  /** The value of a run that took so long and wrote this file. The last match counts. */
  double read(double seconds, Path output) throws IOException, Unreadable {
    if (pattern == null) {
      return seconds;
    }
    String last = null;
    try (var lines = new BufferedReader(new FileReader(output.toFile(), StandardCharsets.UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        Matcher match = pattern.matcher(Launcher.isEcho(line) ? "" : line);
        while (match.find()) {
          last = match.group(1) == null || match.group(1).isEmpty() ? last : match.group(1);
        }
      }
    }
    if (last == null) {
      throw new Unreadable("no line of its output matches --metric");
    }
    double value;
    try {
      value = new BigDecimal(last.strip()).doubleValue();
    } catch (NumberFormatException notANumber) {
      value = Double.NaN;
    }
    if (!Sample.admits(value)) {
      throw new Unreadable("--metric found '" + last + "', which is not a number above 0");
    }
    return value;
  }

  /** A value to four digits, with its unit if that is known. */
  String show(double value) {
    BigDecimal rounded = BigDecimal.valueOf(value).round(SHOWN_DIGITS);
    int scale = rounded.scale() + SHOWN_DIGITS.getPrecision() - rounded.precision();
    return rounded.setScale(scale).toPlainString() + (pattern == null ? " s" : "");
  }
}
