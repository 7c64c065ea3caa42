package dev.tenon.conformance;

import static dev.tenon.conformance.Case.word;

import dev.tenon.elf.ObjectBuilder;
import dev.tenon.interpreter.Datum;
import dev.tenon.ir.Kind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Calls, frames of every size, and the addresses of constants. */
final class CallCases {
  private static final int TRIES = 4;
  private static final String CALLEES = "callee probe\ncallee spread\ncallee negate\ncallee fmod\n";

  /** The driver's {@code spread} takes four times these, which is more than registers hold. */
  private static final List<Kind> SPREAD =
      List.of(Kind.I32, Kind.F32, Kind.I64, Kind.F64, Kind.I32);

  private static final String LIBRARY =
      """
      func @f(%a: f64, %b: f64) -> f64 {
      %r: f64 = call [fmod] %a, %b
      %s: f64 = call [fmod] %b, 3.0
      %t = fadd %r, %s
      return %t
      }
      """;

  private static final String NARROW_RESULT =
      """
      func @f(%a: i32) -> i64 {
      %r: i32 = call [negate] %a
      %s = sext %r
      %z = zext %r
      %t = add %s, %z
      return %t
      }
      """;

  /** Reads the table, through a pointer too, in a loop that would keep both in registers. */
  private static final String CONSTANTS =
      """
      object &table: long[] length 4
      object &pointer: long[] length 1
      func @f(%n: i64) -> i64 {
      jump loop(0, 0)
      loop(%i: i64, %sum: i64):
      %direct = load.long &table, %i
      %second = load.long &pointer, 0
      %indirect = load.long %second, %i
      %product = mul %direct, %indirect
      %next = add %sum, %product
      %j = add %i, 8
      %more = cmp.lt %j, %n
      branch %more, loop(%j, %next), end
      end:
      return %next
      }
      """;

  private CallCases() {}

  /** Adds the constants that a case refers to. */
  static void addData(ObjectBuilder object) {
    ByteBuffer table = ByteBuffer.allocate(4 * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    table.putLong(2).putLong(3).putLong(5).putLong(7);
    object.data("table", table.array(), Long.BYTES, List.of());
    ObjectBuilder.Pointer toSecond = new ObjectBuilder.Pointer(0, "table", Long.BYTES);
    object.data("pointer", new byte[Long.BYTES], Long.BYTES, List.of(toSecond));
  }

  /** What the functions of the driver and the library give. */
  static Datum meaning(String callee, List<Datum> arguments) {
    Datum first = arguments.getFirst();
    return switch (callee) {
      case "probe" -> Datum.of(3 * first.bits() + 1);
      case "negate" -> Datum.of(-first.asInt());
      case "fmod" -> Datum.of(first.asDouble() % arguments.get(1).asDouble());
      default -> Datum.of(hash(arguments.stream().mapToLong(Datum::bits).toArray()));
    };
  }

  static long hash(long... words) {
    long hash = 0;
    for (long word : words) {
      hash = 31 * hash + word;
    }
    return hash;
  }

  /** Lines that define {@code %hash} as {@link #hash} of these values, sign-extended. */
  static String hashing(List<String> values, IntFunction<Kind> kinds) {
    StringBuilder lines = new StringBuilder();
    String hash = "0:i64";
    for (int i = 0; i < values.size(); i++) {
      String value = values.get(i);
      Kind kind = kinds.apply(i);
      if (kind.isFloat()) {
        kind = kind == Kind.F32 ? Kind.I32 : Kind.I64;
        lines.append("%%hb%d: %s = bitcast %s\n".formatted(i, word(kind), value));
        value = "%hb" + i;
      }
      if (kind == Kind.I32) {
        lines.append("%%hw%d = sext %s\n".formatted(i, value));
        value = "%hw" + i;
      }
      lines.append(
          "%%hm%d = mul %s, 31:i64\n%%h%1$d = add %%hm%1$d, %s\n".formatted(i, hash, value));
      hash = "%h" + i;
    }
    return lines + "%hash = add " + hash + ", 0\n";
  }

  static List<Case> calls() {
    String call = Case.callOf(Kind.I64, List.of(Kind.I64));
    return List.of(
        Oracle.of(CALLEES + LIBRARY, TRIES),
        Oracle.of(CALLEES + NARROW_RESULT, TRIES),
        passingOn(0),
        passingOn(70_000),
        recursion(),
        vectorsAcrossACall(),
        Case.of(CONSTANTS, call, List.of(Case.Trial.of(6, 8), Case.Trial.of(6 + 15 + 35, 24))));
  }

  static List<Case> frames() {
    List<Case> cases = new ArrayList<>();
    for (int live : new int[] {1, 2, 3, 8, 21, 70, 80, 300, 700}) {
      cases.add(pressure(live, false));
      cases.add(pressure(live, true));
    }
    return cases;
  }

  /** Takes many arguments and passes them on in another order, with an area in between or not. */
  private static Case passingOn(int areaBytes) {
    int count = 4 * SPREAD.size();
    String parameters = joined(count, i -> "%p" + i + ": " + word(SPREAD.get(i % SPREAD.size())));
    String arguments = joined(count, i -> i == 17 ? "-5:i64" : "%p" + (i + 5) % count);
    String area = "frame_address [area, bytes %d]\n".formatted(areaBytes);
    String last = "long [offset %d] ".formatted(areaBytes - Long.BYTES);
    String body = "%r: i64 = call [spread] " + arguments + "\n";
    if (areaBytes == 0) {
      body += "%s = sub %r, %p2\n";
    } else {
      body =
          "%%x = %sstore.%s%%x, 0, %%p2\n%s%%y = %1$s%%k = load.%2$s%%y, 0\n%%s = sub %%r, %%k\n"
              .formatted(area, last, body);
    }
    return Oracle.of(
        CALLEES + "func @f(" + parameters + ") -> i64 {\n" + body + "return %s\n}\n", TRIES);
  }

  /** A callee may keep only the low bytes of a register, or none. */
  private static Case vectorsAcrossACall() {
    int count = 6;
    StringBuilder body = new StringBuilder();
    for (int i = 0; i < count; i++) {
      body.append("%%v%d: i64x4 = vector_load.long [offset %d] %%memory, 0\n".formatted(i, 32 * i));
    }
    body.append("%r: i64 = call [probe] %a\n");
    for (int i = 0; i < count; i++) {
      body.append(
          "vector_store.long [offset %d] %%memory, 0, %%v%d\n".formatted(32 * (i + count), i));
    }
    return Oracle.of(
        CALLEES + "func @f(%memory: ref[nonnull], %a: i64) -> i64 {\n" + body + "return %r\n}\n",
        1);
  }

  /** Calls itself with more floats than registers hold, which move on by one at each level. */
  private static Case recursion() {
    int floats = 20;
    List<String> names = IntStream.range(0, floats).mapToObj(i -> "%x" + i).toList();
    String text =
        """
        callee SELF
        callee probe
        func @f(%%depth: i64, %s) -> i64 {
        %%outermost = cmp.lt %%depth, 0
        %%innermost = cmp.eq %%depth, 0
        branch %%outermost, start, next
        start:
        %%levels = neg %%depth
        %%all: i64 = call [SELF] %%levels, %s
        return %%all
        next:
        branch %%innermost, end, deeper
        deeper:
        %%less = sub %%depth, 1
        %%inner: i64 = call [SELF] %%less, %s
        %%sum = add %%inner, %%depth
        return %%sum
        end:
        %s%%r: i64 = call [probe] %%hash
        return %%r
        }
        """
            .formatted(
                joined(floats, i -> "%x" + i + ": f64"),
                joined(floats, i -> i + ".0"),
                joined(floats, i -> "%x" + (i + 1) % floats),
                hashing(names, _ -> Kind.F64));
    long[] rotated = new long[floats];
    Arrays.setAll(rotated, i -> Double.doubleToLongBits((i + 3) % floats));
    Case.Trial threeLevels = Case.Trial.of(3 * hash(rotated) + 1 + (3 + 2 + 1), -3);
    return Case.of(text, Case.callOf(Kind.I64, List.of(Kind.I64)), List.of(threeLevels));
  }

  /** Keeps so many values of each class at once, across a call or in a leaf. */
  private static Case pressure(int live, boolean calls) {
    List<Kind> kinds = List.of(Kind.I64, Kind.F64, Kind.I32, Kind.F32);
    StringBuilder body = new StringBuilder("%v0 = add %a, 1\n");
    List<String> values = new ArrayList<>();
    for (int i = 0; i < 2 * live; i += 4) {
      body.append(
          """
          %%v%2$d: f64 = to_float %%v%1$d
          %%v%3$d = trunc %%v%1$d
          %%v%4$d: f32 = to_float %%v%3$d
          %%v%5$d = mul %%v%1$d, %%a
          """
              .formatted(i, i + 1, i + 2, i + 3, i + 4));
    }
    IntStream.range(0, 2 * live).forEach(i -> values.add("%v" + i));
    String all = String.join(", ", values);
    body.append(calls ? "%b: i64 = call [probe] %a\n" : "%b = add %a, 0\n");
    // Without the parameters, each value could be computed where it is used.
    String text =
        """
        func @f(%%a: i64) -> i64 {
        %sjump loop(1, %s)
        loop(%%round: i32, %s):
        %s%%again = cmp.eq %%round, 1
        branch %%again, loop(0, %s), end
        end:
        %s%%r = xor %%hash, %%c
        return %%r
        }
        """
            .formatted(
                body,
                all,
                joined(2 * live, i -> "%w" + i + ": " + word(kinds.get(i % 4))),
                calls ? "%c: i64 = call [probe] %b\n" : "%c = add %b, 0\n",
                joined(2 * live, i -> "%w" + (i + 4 < 2 * live ? i + 4 : i % 4)),
                hashing(
                    values.stream().map(name -> name.replace('v', 'w')).toList(),
                    i -> kinds.get(i % 4)));
    return Oracle.of(CALLEES + text, 1);
  }

  private static String joined(int count, IntFunction<String> parts) {
    return IntStream.range(0, count).mapToObj(parts).collect(Collectors.joining(", "));
  }
}
