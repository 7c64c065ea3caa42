package dev.tenon.conformance;

import dev.tenon.ir.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * One function, and what it must do.
 *
 * @param text lowered IR. The callee {@link #SELF} is the function itself.
 * @param call C statements that call {@code f} with the words {@code a[0]} and up, or with {@code
 *     memory}, and return the result as a word
 */
record Case(String text, String call, Observer observer, List<Trial> trials) {
  static final String SELF = "SELF";

  /** Describes what a call has left. Equal descriptions mean equal behaviour. */
  interface Observer {
    String describe(long result, long[] memory);
  }

  /**
   * One call.
   *
   * @param input for messages
   */
  record Trial(String input, long[] arguments, long[] memory, String expected) {
    /** One that takes numbers and returns an integer. */
    static Trial of(long expected, long... arguments) {
      return new Trial(Arrays.toString(arguments), arguments, new long[0], Long.toString(expected));
    }
  }

  /** A function that returns an integer and leaves memory alone. */
  static Case of(String text, String call, List<Trial> trials) {
    return new Case(text, call, (result, _) -> Long.toString(result), trials);
  }

  /** The call of a function of scalars, where a reference is the address of the memory. */
  static String callOf(Kind result, List<Kind> parameters) {
    StringJoiner types = new StringJoiner(", ").setEmptyValue("void");
    StringJoiner arguments = new StringJoiner(", ");
    int words = 0;
    for (Kind kind : parameters) {
      types.add(word(kind));
      arguments.add(kind == Kind.REF ? "memory" : "to_%s(a[%d])".formatted(word(kind), words++));
    }
    String call = "((%s (*)(%s)) f)(%s)".formatted(word(result), types, arguments);
    return result == Kind.VOID
        ? call + "; return 0;"
        : "return from_%s(%s);".formatted(word(result), call);
  }

  /**
   * The name of a kind or the like in text IR. The driver has a type of that name for each kind.
   */
  static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
