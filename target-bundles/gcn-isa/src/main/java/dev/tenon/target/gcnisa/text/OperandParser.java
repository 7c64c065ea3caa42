package dev.tenon.target.gcnisa.text;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.RegClass;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.mir.Temp;
import dev.tenon.target.gcnisa.op.Constants;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the operands of one kernel. A temporary's first mention gives it its recorded class. */
final class OperandParser {
  private static final int MAX_TEMPS = 1 << 20;
  private static final Pattern TEMP = Pattern.compile("%(\\d{1,9})(?::(\\w+))?(?:@(.+))?");
  private static final Pattern CLASS = Pattern.compile("(s|v|lv)([1-9]\\d{0,2})(b?)");
  private static final Pattern CONSTANT =
      Pattern.compile("(#?)(-?\\d[\\w.+-]*)(?::b(8|16|32|64))?");
  private static final Pattern PLACE =
      Pattern.compile(
          "(?:([sva])(?:(\\d{1,3})|\\[(\\d{1,3}):(\\d{1,3})])|(\\w+))(?:\\.([0-3]))?(?::(\\w+))?");

  private final Map<Integer, RegClass> classes = new HashMap<>();

  /** Makes the kernel's temporaries, and one for each id that the text skips. */
  void declareIn(Kernel kernel) {
    int count = classes.keySet().stream().mapToInt(id -> id + 1).max().orElse(0);
    for (int id = 0; id < count; id++) {
      kernel.newTemp(classes.getOrDefault(id, RegClass.S1));
    }
  }

  Operand next(Words words) {
    String word = words.next("an operand");
    return word.endsWith("!")
        ? operand(word.substring(0, word.length() - 1), words).killedLate()
        : operand(word, words);
  }

  /** The number in a word such as {@code %3}. */
  static int id(String word, Words words) {
    int id = word.startsWith("%") ? words.integer(word.substring(1)) : -1;
    if (id < 0 || id >= MAX_TEMPS) {
      throw words.error("expected a temporary below %" + MAX_TEMPS);
    }
    return id;
  }

  private Operand operand(String word, Words words) {
    Matcher temp = TEMP.matcher(word);
    if (temp.matches()) {
      int id = id("%" + temp.group(1), words);
      RegClass regClass = temp.group(2) == null ? classes.get(id) : regClass(temp.group(2), words);
      if (regClass == null) {
        throw words.error("the first mention of %" + id + " needs a class, as in %" + id + ":v1");
      }
      classes.putIfAbsent(id, regClass);
      Operand operand = Operand.of(new Temp(id, regClass));
      return temp.group(3) == null
          ? operand
          : operand.at(registers(temp.group(3), words).register());
    }
    Matcher constant = CONSTANT.matcher(word);
    if (constant.matches()) {
      int bytes = constant.group(3) == null ? 4 : words.integer(constant.group(3)) / 8;
      long bits = bits(constant.group(2), bytes, words);
      return constant.group(1).isEmpty()
          ? Operand.constant(bits, bytes)
          : Operand.literal(bits, bytes);
    }
    if (word.startsWith("undef:")) {
      return Operand.undefined(regClass(word.substring("undef:".length()), words));
    }
    return word.equals("off") ? Operand.OFF : registers(word, words);
  }

  private static long bits(String digits, int bytes, Words words) {
    if (digits.matches("-?\\d+\\.\\d+([eE][+-]?\\d+)?") && bytes > 1) {
      return switch (bytes) {
        case 2 -> Float.floatToFloat16(Float.parseFloat(digits));
        case 4 -> Float.floatToRawIntBits(Float.parseFloat(digits));
        default -> Double.doubleToRawLongBits(Double.parseDouble(digits));
      };
    }
    long bits = words.number(digits);
    if (bits != Constants.signExtend(bits, bytes) && bits >>> (bytes * 8) != 0) {
      throw words.error(
          "this constant has more than " + bytes * 8 + " bits. A wider one ends in :b64");
    }
    return bits;
  }

  private static Operand registers(String word, Words words) {
    Matcher place = PLACE.matcher(word);
    Operand whole =
        !place.matches()
            ? null
            : place.group(1) == null
                ? Register.special(place.group(5)).orElse(null)
                : numbered(place, words);
    if (whole == null) {
      throw words.error("expected an operand, not " + Words.shown(word));
    }
    Register first =
        whole.register().plusBytes(place.group(6) == null ? 0 : words.integer(place.group(6)));
    return Operand.of(
        first, place.group(7) == null ? whole.regClass() : regClass(place.group(7), words));
  }

  private static Operand numbered(Matcher place, Words words) {
    int first = words.integer(place.group(place.group(2) == null ? 3 : 2));
    int last = place.group(2) == null ? words.integer(place.group(4)) : first;
    boolean scalar = place.group(1).equals("s");
    if (first >= (scalar ? Chip.SGPRS : Chip.VGPRS) || last < first) {
      throw words.error("there is no such register");
    }
    int base = place.group(1).equals("a") ? Register.FIRST_ACCUMULATOR : Register.FIRST_VGPR;
    return scalar
        ? Operand.sgpr(first, last - first + 1)
        : Operand.of(Register.numbered(base + first), RegClass.vector(last - first + 1));
  }

  private static RegClass regClass(String word, Words words) {
    Matcher parts = CLASS.matcher(word);
    if (!parts.matches()) {
      throw words.error(
          "expected a register class such as s2, v1 or v2b, not " + Words.shown(word));
    }
    int bytes = words.integer(parts.group(2)) * (parts.group(3).isEmpty() ? 4 : 1);
    return new RegClass(!parts.group(1).equals("s"), bytes, !parts.group(1).equals("v"));
  }
}
