package dev.tenon.itests.gcn;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Random Java expressions over the variables and arrays of a kernel. In a form, {@code $T} stands
 * for an operand of the same type and {@code $int} for one of that type.
 */
final class Expressions {
  /** The length of every array. */
  static final int LENGTH = 512;

  static final List<String> TYPES =
      List.of(
          "int", "int", "int", "long", "long", "float", "double", "byte", "short", "char",
          "boolean");

  private static final Pattern HOLE = Pattern.compile("\\$(\\w+)");

  private static final List<String> NUMERIC =
      forms(
          """
          $T + $T; $T - $T; $T * $T; $T * $T + $T; $T + $T + $T; - $T; $boolean ? $T : $T
          Math.min($T, $T); Math.max($T, $T); Math.abs($T); $any; $any
          """);
  private static final List<String> INTEGRAL =
      forms(
          """
          $T & $T; $T | $T; $T ^ $T; ~$T; $T & $T | $T; $T & ~$T; $T << $int; $T >> $int; $T >>> $int
          $T << $shift; $T >> $shift; $T >>> $shift; ($T << $shift) + $T; $T >>> $shift & $mask
          $T / ($T | 1); $T % ($T | 1); $T / $divisor; $T % $divisor; ($T & $mask) * ($T & $mask)
          Math.floorMod($T, $divisor); Math.max(Math.min($T, $mask), -$mask)
          """);
  private static final List<String> FLOATING =
      forms(
          "$T / $T; $T / $divisor; Math.fma($T, $T, $T); Math.sqrt(Math.abs($T)); Math.sqrt($T); -Math.abs($T) * $T; $T % $T");
  private static final List<String> NARROW =
      forms("$int; $T + $T; $T * $T + $T; $T >> $shift; $T ^ $T; $any; $boolean ? $T : $T");
  private static final Map<String, List<String>> OWN =
      Map.of(
          "int",
          forms(
              """
              Integer.bitCount($T); Integer.numberOfLeadingZeros($T); Long.numberOfTrailingZeros($long)
              Integer.rotateLeft($T, $int); Integer.reverseBytes($T); Integer.reverse($T); Long.compare($long, $long)
              Float.floatToIntBits($float); Double.compare($double, $double); Integer.divideUnsigned($T, $T | 1)
              $byte & 255; $short * $short; $char + $byte; $boolean ? 1 : 0; $long >>> 32; Math.round($float)
              """),
          "long",
          forms(
              """
              (long) $int * $int; Math.multiplyHigh($T, $T); Long.rotateRight($T, $int); Long.bitCount($T)
              Double.doubleToLongBits($double); Integer.toUnsignedLong($int); Long.remainderUnsigned($T, $T | 1)
              """),
          "float",
          forms("Float.intBitsToFloat($int); Math.signum($T); Math.copySign($T, (float) $int)"),
          "double",
          forms("Math.floor($T); Math.ceil($T); Math.rint($T); Double.longBitsToDouble($long)"),
          "boolean",
          forms(
              """
              $int < $int; $int == $int; $int >= $int; ($int & 3) != 0; ($int & 1) == 0; $long <= $long; $long != $long
              $float < $float; !($float >= $float); $double > $double; $double == $double; Float.isNaN($float)
              $byte > $byte; $char <= $short; Integer.compareUnsigned($int, $int) < 0
              $T && $T; $T || $T; $T ^ $T; $T & $T; !$T; $T ? $T : $T
              """));

  /** These fail for some values. */
  private static final List<String> RISKY = forms("$T / $T; $T % $T");

  /** A name, and whether it starts out the same in all items. */
  record Variable(String name, String type, boolean uniform, boolean assignable) {}

  final List<Variable> scope = new ArrayList<>();

  /** The arrays that no item writes. */
  final List<Variable> inputs = new ArrayList<>();

  private final Random random;

  Expressions(Random random) {
    this.random = random;
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** An expression in parentheses, or a name. If it is to be uniform, so are its variables. */
  String of(String type, int depth, boolean uniform) {
    if (depth <= 0 || random.nextInt(6) == 0) {
      return leaf(type, uniform);
    }
    if (!inputs.isEmpty() && random.nextInt(7) == 0) {
      Variable array = pick(inputs);
      return cast(type, array.type(), array.name() + "[" + index(depth - 1, uniform) + "]");
    }
    Matcher holes = HOLE.matcher(pick(formsOf(type, uniform)));
    String text =
        holes.replaceAll(
            hole -> fill(hole.group(1), type, depth - 1, uniform || random.nextInt(8) == 0));
    return "((" + type + ") (" + text + "))";
  }

  /** Now and then it is out of bounds for some items. */
  String index(int depth, boolean uniform) {
    return switch (uniform ? 0 : random.nextInt(24)) {
      case 1 -> "(" + of("int", depth, false) + " & " + (LENGTH - 1) + ") + 9";
      case 2, 3, 4, 5, 6, 7 -> "i + " + random.nextInt(4);
      default -> of("int", depth, uniform) + " & " + (LENGTH - 1);
    };
  }

  static String cast(String to, String from, String value) {
    if (to.equals(from)) {
      return value;
    }
    return to.equals("boolean")
        ? "(" + value + " > 0)"
        : "((" + to + ") " + (from.equals("boolean") ? "(" + value + " ? 1 : 0)" : value) + ")";
  }

  private String fill(String hole, String type, int depth, boolean uniform) {
    return switch (hole) {
      case "T" -> of(type, depth, uniform);
      case "any" -> of(pick(TYPES.subList(0, TYPES.size() - 1)), depth, uniform);
      case "shift" -> pick(List.of("1", "2", "3", "8", "16", "24", "31", "32", "33", "63"));
      case "mask" -> pick(List.of("1", "7", "255", "0xFF00", "0xFFFF", "0xFFFFFF"));
      case "divisor" -> pick(List.of("2", "3", "7", "-1", "-8", "10", "64", "1000003"));
      default -> of(hole, depth, uniform);
    };
  }

  private List<String> formsOf(String type, boolean uniform) {
    boolean integral = type.equals("int") || type.equals("long");
    if (integral && !uniform && random.nextInt(60) == 0) {
      return RISKY;
    }
    return switch (type) {
      case "boolean" -> OWN.get(type);
      case "byte", "short", "char" -> NARROW;
      default ->
          pick(
              List.of(
                  NUMERIC,
                  NUMERIC,
                  integral ? INTEGRAL : FLOATING,
                  integral ? INTEGRAL : NUMERIC,
                  OWN.get(type)));
    };
  }

  private String leaf(String type, boolean uniform) {
    List<Variable> visible =
        scope.stream().filter(variable -> variable.uniform() || !uniform).toList();
    List<Variable> typed =
        visible.stream().filter(variable -> variable.type().equals(type)).toList();
    if (visible.isEmpty() || (random.nextInt(5) == 0 && !type.equals("boolean"))) {
      return constant(type);
    }
    Variable variable = pick(typed.isEmpty() || random.nextInt(8) == 0 ? visible : typed);
    return cast(type, variable.type(), variable.name());
  }

  private String constant(String type) {
    if (type.equals("float") || type.equals("double")) {
      return cast(
          type,
          "double",
          "("
              + pick(List.of("0.0", "-0.0", "0.5", "-1.0", "4.0", "0.1", "1e10", "1e-40", "3.0"))
              + ")");
    }
    long value =
        random.nextBoolean() ? random.nextInt(-20, 70) : random.nextLong() >> random.nextInt(64);
    return cast(type, "long", "(" + value + "L)");
  }

  private static List<String> forms(String text) {
    return List.of(text.strip().split("; |\n", -1));
  }
}
