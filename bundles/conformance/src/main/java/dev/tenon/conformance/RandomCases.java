package dev.tenon.conformance;

import dev.tenon.ir.Kind;
import dev.tenon.testkit.RandomTests;
import dev.tenon.testkit.VectorTexts;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** The test kit's random functions, made fit to be called from C. */
final class RandomCases {
  private static final Pattern RESULT = Pattern.compile("(?m)^ +(%v\\d+): (\\w+) = ");
  private static final Pattern FLOAT_PARAMETER = Pattern.compile(": f(32|64)[,)]");

  /** C has other rules than a linkage for floats that find no register. */
  private static final int MOST_FLOATS = 8;

  private RandomCases() {}

  /** Several ops together, which is where a selector folds one into another. */
  static List<Case> expressions(int count, boolean fma) {
    return some(count, 12, fma, seed -> returningAll(RandomTests.expression(seed)));
  }

  /** Single ops on vectors, and short loops of them. */
  static List<Case> vectors(int count, boolean fma) {
    Map<Kind, List<String>> singles = new EnumMap<>(Kind.class);
    SplittableRandom random = new SplittableRandom(count);
    return some(
        count,
        3,
        fma,
        seed -> {
          if (seed % 4 == 0) {
            return RandomTests.vectors(seed).replaceAll("(?m)^(!round|poll) .*\n", "");
          }
          Kind kind = VectorTexts.KINDS.get(random.nextInt(VectorTexts.KINDS.size()));
          List<String> texts = singles.computeIfAbsent(kind, VectorTexts::eachOp);
          return texts.get(random.nextInt(texts.size()));
        });
  }

  /** Scalar loads are left out, because their addresses are random too. */
  private static List<Case> some(int count, int tries, boolean fma, LongFunction<String> texts) {
    return LongStream.iterate(0, seed -> seed + 1)
        .mapToObj(texts)
        .filter(text -> !text.contains(" load.") && (fma || !text.contains("fma ")))
        .filter(text -> FLOAT_PARAMETER.matcher(text).results().count() <= MOST_FLOATS)
        .map(text -> Oracle.of(text, tries))
        .filter(each -> !each.trials().isEmpty())
        .limit(count)
        .toList();
  }

  /**
   * Returns a hash of all results, with a number in place of a NaN, and does not keep them alive.
   */
  private static String returningAll(String text) {
    StringBuilder lines = new StringBuilder();
    List<String> names = new ArrayList<>();
    List<Kind> kinds = new ArrayList<>();
    for (Matcher result = RESULT.matcher(text); result.find(); ) {
      String name = result.group(1);
      Kind kind = Kind.valueOf(result.group(2).toUpperCase(Locale.ROOT));
      // A value with one use can be folded into it, so some do not get a second one here.
      if (text.split(name + "\\b", -1).length > 3 && names.size() % 2 == text.length() % 2) {
        continue;
      }
      if (kind == Kind.I1) {
        lines.append("%sx = from_bool %1$s\n".formatted(name));
      } else if (kind.isFloat()) {
        lines.append("%sn = cmp.eq %1$s, %1$s\n%1$sx = select %1$sn, %1$s, 7.0\n".formatted(name));
      }
      names.add(kind == Kind.I1 || kind.isFloat() ? name + "x" : name);
      kinds.add(kind == Kind.I1 ? Kind.I32 : kind);
    }
    return text.substring(0, text.indexOf("  keep_alive")).replace(") {\n", ") -> i64 {\n")
        + lines
        + CallCases.hashing(names, kinds::get)
        + "return %hash\n}\n";
  }
}
