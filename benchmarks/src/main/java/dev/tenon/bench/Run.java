package dev.tenon.bench;

import dev.tenon.cli.compare.Outcome;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A guest that has ended well. Its results are lines of a key, a space and a number.
 *
 * @param seconds from its start to its exit
 * @param statistics what Tenon wrote, if it was asked to
 */
record Run(List<String> lines, double seconds, @Nullable Statistics statistics) {
  /** A run says nothing about its VM. */
  static final class Spoiled extends Exception {
    private final String output;

    Spoiled(String reason, String output) {
      super(reason);
      this.output = output;
    }

    Outcome.Spoiled outcome() {
      return new Outcome.Spoiled(String.valueOf(getMessage()), output);
    }
  }

  Run with(Statistics written) throws Spoiled {
    if (written.compiled() == 0) {
      throw new Spoiled("Tenon compiled nothing; give it more --seconds", "");
    }
    if (written.failed() > 0) {
      throw new Spoiled(
          written.failed() + " of Tenon's compilations failed; --tenon-option=--log=FILE shows why",
          "");
    }
    return new Run(lines, seconds, written);
  }

  double number(String key) throws Spoiled {
    Double number = numbers(key + " ").get("");
    if (number == null) {
      throw new Spoiled("it did not print " + key, String.join("\n", lines));
    }
    return number;
  }

  /** The results whose lines start with a prefix, by the rest of their keys. */
  Map<String, Double> numbers(String prefix) {
    Map<String, Double> numbers = new LinkedHashMap<>();
    for (String line : lines) {
      if (line.startsWith(prefix)) {
        int last = line.lastIndexOf(' ') + 1;
        numbers.put(
            line.substring(prefix.length(), last).strip(), Double.valueOf(line.substring(last)));
      }
    }
    return numbers;
  }
}
