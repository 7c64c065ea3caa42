package dev.tenon.itests.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Makes bad input from good samples. Pure noise would stop at a reader's first check, so most input
 * is a sample with a few words, lines or bytes changed.
 */
final class Damage {
  private static final List<Pattern> UNITS =
      List.of(
          Pattern.compile("[\\w%@.$/-]+"),
          Pattern.compile("[\\w%@.$/-]+"),
          Pattern.compile(".*\n"),
          Pattern.compile("(?s)\\W"));

  private static final List<String> AWKWARD =
      List.of(
          ("0 -1 2147483648 -9223372036854775809 99999999999999999999999 1e999 NaN 0x - null"
                  + " [ ] { } ( ) < > \" ' \\ \\u \"\\U7fffffff\" \"\\x\" \"\\ud800\" : , * & ! ? | #"
                  + " % @ .. &a *a !!binary --- \0 \t \r \n \u00a0 \ufeff \ud83d\ude00")
              .split(" ", -1));

  /** Enough to overflow a recursive reader's stack, or to stall a quadratic one. */
  private static final int FLOOD_BYTES = 200_000;

  /** Each char is one byte. */
  private final List<String> samples;

  Damage(List<byte[]> samples) {
    this.samples = samples.stream().map(sample -> new String(sample, ISO_8859_1)).toList();
  }

  byte[] of(long seed) {
    Random random = new Random(seed);
    if (random.nextInt(50) == 0) {
      byte[] noise = new byte[random.nextInt(200)];
      random.nextBytes(noise);
      return noise;
    }
    String text = pick(samples, random);
    do {
      text = edit(text, random);
    } while (random.nextInt(3) == 0 && text.length() < FLOOD_BYTES);
    return text.getBytes(ISO_8859_1);
  }

  private String edit(String text, Random random) {
    Pattern unit = pick(UNITS, random);
    List<MatchResult> places = unit.matcher(text).results().toList();
    if (places.isEmpty()) {
      return text;
    }
    MatchResult place = pick(places, random);
    String before = text.substring(0, place.start());
    String after = text.substring(place.end());
    String awkward = new String(pick(AWKWARD, random).getBytes(UTF_8), ISO_8859_1);
    if (random.nextInt(100) == 0) {
      String flood = random.nextBoolean() ? place.group() : awkward;
      return before + flood.repeat(FLOOD_BYTES / flood.length()) + after;
    }
    return switch (random.nextInt(10)) {
      case 0 -> before;
      case 1 -> before + after;
      case 2 -> before + (char) random.nextInt(256) + after;
      case 3 -> before + awkward + after;
      case 4 -> before + awkward + place.group() + after;
      case 5 -> before + pick(places, random).group() + place.group() + after;
      case 6 -> before + borrow(unit, random) + after;
      default -> before + pick(places, random).group() + after;
    };
  }

  private String borrow(Pattern unit, Random random) {
    List<MatchResult> pieces = unit.matcher(pick(samples, random)).results().toList();
    return pieces.isEmpty() ? "" : pick(pieces, random).group();
  }

  private static <T> T pick(List<T> items, Random random) {
    return items.get(random.nextInt(items.size()));
  }
}
