package dev.tenon.conformance;

import static dev.tenon.conformance.Case.word;

import dev.tenon.interpreter.Datum;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.LongStream;

/** Each op on scalars alone, with variables and with constants for operands. */
final class ArithmeticCases {
  private static final int TRIES = 16;
  private static final List<Kind> INTEGERS = List.of(Kind.I32, Kind.I64);
  private static final List<Kind> FLOATS = List.of(Kind.F32, Kind.F64);
  private static final List<Kind> NUMBERS = List.of(Kind.I32, Kind.I64, Kind.F32, Kind.F64);
  private static final long[] IMMEDIATES = {1, -1, 10, 33, 2047, 2048, -2048, -0x1234_5678_9ABCL};

  /** The ways to use the truth value %t: as a number, in a choice, in a branch, and kept. */
  private static final String USES =
      """
      %number = from_bool %t
      %chosen = select %t, %a, %b
      %again = cmp.eq %chosen, %a
      %not = xor %t, true
      %both = and %again, %not
      %either = or %again, %t
      branch %t, yes(%both), no
      no:
      branch %either, yes(%not), end(8)
      yes(%kept: i1):
      %some = select %kept, 2, 4
      jump end(%some)
      end(%x: i32):
      %r = add %x, %number
      """;

  private ArithmeticCases() {}

  static List<Case> integers() {
    List<Case> cases = new ArrayList<>();
    for (Op op : EnumSet.range(Op.ADD, Op.REVERSE_BYTES)) {
      INTEGERS.forEach(kind -> addForms(cases, op, kind));
    }
    for (Kind kind : INTEGERS) {
      LongStream.concat(LongStream.of(IMMEDIATES), new Inputs(1).integers(40))
          .forEach(
              bits ->
                  cases.add(
                      of("", kind, "%r = or " + literal(kind, bits) + ", " + literal(kind, 0))));
    }
    return cases;
  }

  static List<Case> floats(boolean fma) {
    List<Case> cases = new ArrayList<>();
    for (Op op : EnumSet.range(Op.FADD, Op.RINT)) {
      if (op != Op.FREM && (op != Op.FMA || fma)) {
        FLOATS.forEach(kind -> addForms(cases, op, kind));
      }
    }
    for (Op op : EnumSet.range(Op.SEXT8, Op.TRUNC)) {
      addForms(cases, op, op == Op.TRUNC ? Kind.I64 : Kind.I32);
    }
    for (Kind from : NUMBERS) {
      for (Kind to : NUMBERS) {
        if (from.isFloat() != to.isFloat()) {
          cases.add(conversion(to.isFloat() ? Op.TO_FLOAT : Op.TO_INT, from, to));
        }
        if (from != to && from.bits() == to.bits()) {
          cases.add(conversion(Op.BITCAST, from, to));
        } else if (from != to && from.isFloat() && to.isFloat()) {
          cases.add(conversion(Op.FCONVERT, from, to));
        }
      }
    }
    return cases;
  }

  static List<Case> comparisons() {
    List<Case> cases = new ArrayList<>();
    for (Kind kind : NUMBERS) {
      String parameters = "%a: " + word(kind) + ", %b: " + word(kind);
      for (Condition condition : Condition.values()) {
        for (String right :
            List.of("%b", literal(kind, 0), literal(kind, -1), literal(kind, 2047))) {
          String test = "%t = cmp." + word(condition) + " %a, " + right + "\n";
          cases.add(of(parameters, Kind.I32, test + USES));
          cases.add(of(parameters, kind, test + "%r = select %t, %a, %b"));
        }
      }
    }
    return cases;
  }

  private static void addForms(List<Case> cases, Op op, Kind kind) {
    String letters = op.operandLetters();
    Kind second = letters.endsWith("i") ? Kind.I32 : kind;
    Kind result =
        switch (op.resultLetter()) {
          case 'i' -> Kind.I32;
          case 'l' -> Kind.I64;
          default -> kind;
        };
    String a = "%a: " + word(kind);
    String b = "%b: " + word(second);
    String head = "%r = " + op.mnemonic();
    if (letters.length() == 1) {
      cases.add(of(a, result, head + " %a"));
    } else if (letters.length() == 3) {
      cases.add(of(a + ", " + b + ", %c: " + word(kind), result, head + " %a, %b, %c"));
    } else {
      cases.add(of(a + ", " + b, result, head + " %a, %b"));
      cases.add(of(b, result, head + " " + literal(kind, 0) + ", %b"));
      cases.add(of(b, result, head + " " + literal(kind, -7) + ", %b"));
      for (long immediate : IMMEDIATES) {
        cases.add(of(a, result, head + " %a, " + literal(second, immediate)));
      }
    }
  }

  private static Case conversion(Op op, Kind from, Kind to) {
    return of("%a: " + word(from), to, "%r: " + word(to) + " = " + op.mnemonic() + " %a");
  }

  /** An int is widened in both ways, which shows if the rest of its register is not as assumed. */
  private static Case of(String parameters, Kind result, String body) {
    String end =
        result == Kind.I32 ? "%s = sext %r\n%z = zext %r\n%w = add %s, %z\nreturn %w" : "return %r";
    Kind returned = result == Kind.I32 ? Kind.I64 : result;
    return Oracle.of(
        "func @f(%s) -> %s {\n%s\n%s\n}\n".formatted(parameters, word(returned), body.strip(), end),
        TRIES);
  }

  private static String literal(Kind kind, long value) {
    return (kind.isFloat() ? Double.toString((double) value) : Datum.of(kind, value))
        + ":"
        + word(kind);
  }
}
