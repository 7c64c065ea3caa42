package dev.tenon.phase.parser;

import dev.tenon.count.Counter.Kind;
import dev.tenon.plugin.Host;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Phase.Objection;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The options that ask for counters. */
final class CountOptions {
  private static final String NONE = "none";
  private static final String ALL = "all";
  private static final Set<Kind> OFFERED = EnumSet.complementOf(EnumSet.of(Kind.WORK));
  private static final String CHOICES = NONE + ", " + ALL + ", or some of " + names(OFFERED);

  static final Option<String> COUNT =
      Option.text("count", NONE, "What compiled code counts: " + CHOICES + ".");

  static final Option<Integer> RECOMPILE_AFTER =
      Option.integer(
          "recompile-after",
          0,
          0,
          Integer.MAX_VALUE,
          "Compile a method again, without counters, after so many entries and loop iterations."
              + " 0 is never.");

  private CountOptions() {}

  /** The kinds that a value of {@link #COUNT} names; null if it is malformed. */
  static @Nullable Set<Kind> kinds(String text) {
    if (text.equals(NONE)) {
      return Set.of();
    }
    Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    for (String part : text.split(",", -1)) {
      String word = part.strip();
      Set<Kind> named = EnumSet.copyOf(OFFERED);
      named.removeIf(kind -> !word.equals(ALL) && !word.equals(name(kind)));
      if (named.isEmpty()) {
        return null;
      }
      kinds.addAll(named);
    }
    return kinds;
  }

  static @Nullable Objection objection(Option.Values options, Host host) {
    Set<Kind> kinds = kinds(options.of(COUNT));
    if (kinds == null) {
      return new Objection(COUNT, "must be " + CHOICES);
    }
    if (kinds.isEmpty()) {
      return options.of(RECOMPILE_AFTER) == 0
          ? null
          : new Objection(RECOMPILE_AFTER, "needs something to count; set 'count' too");
    }
    return host.hasCounters()
        ? null
        : new Objection(COUNT, "needs counters, which the host '" + host.name() + "' lacks");
  }

  static String names(Set<Kind> kinds) {
    StringJoiner names = new StringJoiner(",");
    for (Kind kind : kinds) {
      names.add(name(kind));
    }
    return names.toString();
  }

  private static String name(Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT);
  }
}
