package dev.tenon.aot.desugar;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each public method gives a list of the JDK's values, which is the same in any class loader. */
public final class Samples {
  interface Scaled {
    int factor();

    default IntSupplier times(int other) {
      return () -> factor() * other;
    }
  }

  enum Mark {
    DOT,
    DASH
  }

  record Mixed(boolean on, byte small, char letter, long wide, float real, @Nullable String text) {}

  private Samples() {}

  public static List<Object> lambdas() {
    IntSupplier bound = List.of(1, 2)::size;
    LongConsumer dropsAWideResult = Math::negateExact;
    dropsAWideResult.accept(1L << 40);
    IntToDoubleFunction widens = Math::sqrt;
    Function<Integer, Object> unboxesAndBoxes = Long::reverse;
    ToDoubleFunction<Character> fromALetter = Integer::bitCount;
    ToLongFunction<List<Integer>> unboxesAnErasedResult = List::getFirst;
    Predicate<List<Boolean>> unboxesATruth = List::getFirst;
    IntFunction<BigDecimal> constructs = BigDecimal::new;
    Scaled three = () -> 3;
    IntSupplier staysDynamic = (IntSupplier & Serializable) () -> 5;
    double half = bound.getAsInt() / 2.0;
    // The frames at the branch hold an object that is not yet initialized.
    BigDecimal made = new BigDecimal(half > 0 ? get(() -> (long) half) : 0);
    return List.of(
        widens.applyAsDouble(2),
        unboxesAndBoxes.apply(-7),
        fromALetter.applyAsDouble('z'),
        unboxesAnErasedResult.applyAsLong(List.of(-9)),
        unboxesATruth.test(List.of(true)),
        constructs.apply(-4),
        three.times(5).getAsInt(),
        staysDynamic.getAsInt(),
        made);
  }

  private static long get(Supplier<Long> supplier) {
    return supplier.get();
  }

  public static List<Object> switches() {
    List<Object> found = new ArrayList<>();
    for (Object each : Arrays.asList(null, Mark.DOT, Mark.DASH, "", "a", new int[1], 1, 2.0)) {
      found.add(
          switch (each) {
            case null -> -1;
            case Mark.DASH -> 1;
            case Mark mark -> 10 + mark.ordinal();
            case String text when text.isEmpty() -> 2;
            case CharSequence _, int[] _ -> 3;
            case Integer number -> 20 + number;
            default -> 4;
          });
    }
    Stream.of(Mark.values()).map(Samples::ofMark).forEach(found::add);
    Stream.of("one", "three", "").map(Samples::ofText).forEach(found::add);
    Stream.of('a', 'b', 'c').map(Samples::ofLetter).forEach(found::add);
    Stream.of((short) -300, (short) 0, (short) 9).map(Samples::ofNumber).forEach(found::add);
    return found;
  }

  private static int ofMark(Mark mark) {
    return switch (mark) {
      case DASH -> 1;
      case Mark _ -> 2;
    };
  }

  private static int ofText(String text) {
    return switch (text) {
      case "one" -> 1;
      case String other when other.length() > 3 -> 2;
      default -> 3;
    };
  }

  private static int ofLetter(Character letter) {
    return switch (letter) {
      case 'b' -> 1;
      case Character other when other > 'b' -> 2;
      default -> 3;
    };
  }

  private static int ofNumber(Short number) {
    return switch (number) {
      case -300 -> 1;
      case Short other when other > 0 -> 2;
      default -> 3;
    };
  }

  public static List<Object> greatestKeys() {
    return IntStream.rangeClosed(-6, 1).mapToObj(i -> ofKey(Integer.MAX_VALUE + i)).toList();
  }

  /** A table of jumps with a hole, after a site that is rewritten. */
  private static Object ofKey(int key) {
    IntSupplier itself = () -> key;
    return switch (itself.getAsInt()) {
      case Integer.MAX_VALUE - 4 -> 1;
      case Integer.MAX_VALUE - 3, Integer.MAX_VALUE - 1 -> 2;
      case Integer.MAX_VALUE -> 3;
      default -> 4;
    };
  }

  public static List<Object> records() {
    List<Mixed> all = new ArrayList<>();
    for (float real : new float[] {0f, -0f, Float.NaN}) {
      for (String text : Arrays.asList(null, "a", "b")) {
        all.add(new Mixed(true, (byte) -1, 'x', -1L << 40, real, text));
        all.add(new Mixed(false, (byte) -1, 'x', -1L << 40, real, text));
      }
    }
    List<Object> answers = new ArrayList<>();
    for (Mixed one : all) {
      answers.add(one.hashCode());
      Stream.concat(all.stream(), Stream.of("other", null))
          .forEach(other -> answers.add(one.equals(other)));
    }
    return answers;
  }
}
