package dev.tenon.bench.workloads;

import java.util.Random;
import java.util.StringJoiner;

/** Made-up words, of which a few are common and most are rare, as in a language. */
public final class Prose {
  private static final String[] SYLLABLES =
      "ka ro mi sten ul dra ve no tor pli an es qua bé lin go".split(" ", -1);
  private static final int VOCABULARY = 4000;

  private final Random random;

  public Prose(Random random) {
    this.random = random;
  }

  public String word() {
    StringBuilder word = new StringBuilder();
    int rank = 1 + random.nextInt(1 + random.nextInt(1 + random.nextInt(VOCABULARY)));
    for (int rest = rank; rest > 0; rest /= SYLLABLES.length) {
      word.append(SYLLABLES[rest % SYLLABLES.length]);
    }
    return word.toString();
  }

  public String words(int count) {
    StringJoiner text = new StringJoiner(" ");
    for (int i = 0; i < count; i++) {
      text.add(word());
    }
    return text.toString();
  }
}
