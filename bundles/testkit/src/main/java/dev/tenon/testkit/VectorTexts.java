package dev.tenon.testkit;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes functions on vectors, unfolded and fit for lowered code. They take and return vectors, and
 * bring an operand into range where an op has a precondition.
 */
public final class VectorTexts {
  /** All kinds of vectors. */
  public static final List<Kind> KINDS =
      Arrays.stream(Kind.values()).filter(Kind::isVector).toList();

  private static final long[] INTEGERS = {0, -1, 1, 2, 3, 7, 8, 31, 63, 64, 127, -128, -2};
  private static final String[] FLOATS = {"0.0", "-0.0", "1.0", "-2.5", "1.0E10", "Infinity"};

  /** What an operand must be. */
  private enum Need {
    ANY,
    MASK,
    NONZERO,
    PICKING,
    SMALL
  }

  private record Operand(Kind kind, Need need) {}

  /** An op, with its attribute as it is written. */
  private record Form(String head, Kind result, List<Operand> operands) {}

  private record Named(String name, Kind kind) {}

  private final Random random;
  private final StringJoiner parameters = new StringJoiner(", ").add("%memory: ref[nonnull]");
  private final StringBuilder body = new StringBuilder();
  private final List<Named> values = new ArrayList<>();
  private int names;

  private VectorTexts(long seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
  }

  /**
   * For every op on such a vector, a function of that op alone. For one of several operands there
   * is another, in which the last is a constant.
   */
  public static List<String> eachOp(Kind kind) {
    List<String> texts = new ArrayList<>();
    for (Form form : new VectorTexts(kind.ordinal()).forms(kind)) {
      int count = form.operands().size();
      for (int variables = count; variables >= Math.max(1, count - 1); variables--) {
        VectorTexts text = new VectorTexts(texts.size());
        List<String> operands = new ArrayList<>();
        for (Operand operand : form.operands()) {
          boolean variable = operands.size() < variables;
          operands.add(variable ? text.parameter(operand.kind()) : text.constant(operand.kind()));
        }
        texts.add(text.returning(text.apply(form, operands)));
      }
    }
    return texts;
  }

  /** A loop of two rounds, in which each of a few ops works on what those before it gave. */
  static String random(long seed) {
    return new VectorTexts(seed).loop();
  }

  private String loop() {
    Kind carried = any(KINDS);
    body.append("jump loop(%s, 0)\n".formatted(parameter(carried)));
    body.append("loop(%%carried: %s, %%round: i32):\n".formatted(word(carried)));
    body.append("!round = before 0\npoll !round\n");
    Named last = new Named("%carried", carried);
    Named vector = last;
    values.add(last);
    for (int steps = random.nextInt(2, 7); steps > 0; steps--) {
      List<Form> forms = forms(vector.kind());
      String family = any(forms).head();
      // Half of the time all ops are as likely, however many variants they have.
      if (random.nextBoolean()) {
        family =
            any(forms.stream().map(form -> form.head().split("[. ]", 2)[0]).distinct().toList());
      }
      String start = family;
      Form form = any(forms.stream().filter(each -> each.head().startsWith(start)).toList());
      last = apply(form, form.operands().stream().map(operand -> pick(operand.kind())).toList());
      values.add(last);
      vector = last.kind().isVector() ? last : vector;
    }
    String next = pick(carried);
    body.append("%again = cmp.eq %round, 0\n");
    body.append("branch %%again, loop(%s, 1), done\ndone:\n".formatted(next));
    return returning(last);
  }

  private String returning(Named result) {
    String value = result.kind() == Kind.VOID ? "" : " " + result.name();
    return "func @f(%s) -> %s {\n%sreturn%s\n}\n"
        .formatted(parameters, word(result.kind()), body, value);
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** Mostly the latest value of the kind. */
  private String pick(Kind kind) {
    List<Named> known = values.stream().filter(value -> value.kind() == kind).toList();
    int choice = random.nextInt(8);
    if (choice < 2) {
      return constant(kind);
    } else if (choice == 2 || known.isEmpty()) {
      return parameter(kind);
    }
    return (choice == 3 ? any(known) : known.getLast()).name();
  }

  private String parameter(Kind kind) {
    if (kind == Kind.I1) {
      return line(kind, "cmp.lt " + parameter(Kind.I32) + ", 2");
    }
    String name = "%p" + names++;
    parameters.add(name + ": " + word(kind));
    return name;
  }

  private String constant(Kind kind) {
    if (!kind.isVector()) {
      return kind == Kind.I1 ? "true" : literal(kind) + ":" + word(kind);
    }
    int count = random.nextBoolean() ? 1 : kind.lanes();
    return constant(
        kind,
        IntStream.range(0, count)
            .mapToObj(_ -> literal(kind.scalar()))
            .collect(Collectors.joining(", ")));
  }

  private String literal(Kind kind) {
    if (kind.isFloat()) {
      return FLOATS[random.nextInt(FLOATS.length)];
    }
    boolean plain = random.nextInt(3) == 0;
    return Long.toString(plain ? random.nextInt(64) : INTEGERS[random.nextInt(INTEGERS.length)]);
  }

  private String constant(Kind kind, Object lanes) {
    return line(kind, "vector_constant." + word(kind) + " [" + lanes + "]");
  }

  private String line(Kind kind, String instruction) {
    String name = "%v" + names++;
    body.append(kind == Kind.VOID ? "" : name + ": " + word(kind) + " = ");
    body.append(instruction).append('\n');
    return name;
  }

  private Named apply(Form form, List<String> operands) {
    StringJoiner text = new StringJoiner(", ", form.head() + " ", "");
    for (int i = 0; i < operands.size(); i++) {
      text.add(meet(form.operands().get(i), operands.get(i)));
    }
    return new Named(line(form.result(), text.toString()), form.result());
  }

  private String meet(Operand operand, String value) {
    Kind kind = operand.kind();
    return switch (operand.need()) {
      case ANY -> value;
      case MASK -> line(kind, "compare_lanes.lt " + value + ", " + constant(kind, 0));
      case NONZERO -> line(kind, "lanewise.umax " + value + ", " + constant(kind, 1));
      case PICKING -> {
        int allowed = Byte.MIN_VALUE + Math.min(kind.lanes(), 16) - 1;
        yield line(kind, "lanewise.and " + value + ", " + constant(kind, allowed));
      }
      case SMALL ->
          kind.isVector()
              ? line(kind, "shift_lanes.shr " + value + ", 27")
              : line(kind, "and " + value + ", 63:i64");
    };
  }

  private List<Form> forms(Kind kind) {
    List<Form> forms = new ArrayList<>();
    addArithmetic(forms, kind);
    addConversions(forms, kind);
    addMoves(forms, kind);
    addAccesses(forms, kind);
    return forms;
  }

  private static void addArithmetic(List<Form> forms, Kind kind) {
    Operand vector = free(kind);
    for (Lanewise op : Lanewise.values()) {
      if (!op.appliesTo(kind)) {
        continue;
      }
      Operand[] operands = new Operand[op.operandCount()];
      Arrays.fill(operands, vector);
      if (op == Lanewise.DIV && kind.hasIntegerLanes()) {
        operands[1] = new Operand(kind, Need.NONZERO);
      }
      forms.add(form("lanewise." + word(op), kind, operands));
      if (op.shifts()) {
        forms.add(form("shift_lanes." + word(op), kind, vector, free(Kind.I32)));
      }
      if (op.reduces()) {
        forms.add(form("reduce." + word(op), kind.scalar(), vector));
      }
    }
    for (Condition condition : Condition.values()) {
      forms.add(form("compare_lanes." + word(condition), kind.mask(), vector, vector));
    }
    forms.add(form("blend", kind, mask(kind), vector, vector));
    forms.add(form("select", kind, free(Kind.I1), vector, vector));
    forms.add(form("mask_to_bits", Kind.I64, mask(kind)));
    forms.add(form("mask_from_bits", kind.mask(), free(Kind.I64)));
  }

  private void addConversions(List<Form> forms, Kind kind) {
    for (Kind other : KINDS) {
      for (LaneConversion how : LaneConversion.values()) {
        if (other.lanes() == kind.lanes() && how.appliesTo(kind, other)) {
          forms.add(form("convert_lanes." + word(how), other, free(kind)));
        }
      }
      if (other.bits() == kind.bits() && LaneConversion.ZERO_EXTEND.appliesTo(kind, other)) {
        forms.add(form("sum_lanes.cast", other, free(kind)));
        forms.add(form("sum_lanes.zero_extend", other, free(kind)));
      }
      if (other != kind && other.bits() == kind.bits()) {
        forms.add(form("reinterpret", other, free(kind)));
      } else if (other.lane() == kind.lane() && other.lanes() < kind.lanes()) {
        forms.add(form(indexed("part", kind.lanes() / other.lanes()), other, free(kind)));
      } else if (other.lane() == kind.lane() && other.lanes() == 2 * kind.lanes()) {
        forms.add(form("concat", other, free(kind), free(kind)));
      }
    }
  }

  private void addMoves(List<Form> forms, Kind kind) {
    Operand vector = free(kind);
    forms.add(form("broadcast", kind, free(kind.scalar())));
    forms.add(form(indexed("extract", kind.lanes()), kind.scalar(), vector));
    forms.add(form(indexed("insert", kind.lanes()), kind, vector, free(kind.scalar())));
    forms.add(form(indexed("slice", kind.lanes()), kind, vector, vector));
    forms.add(form("permute", kind, vector, free(kind.mask())));
    forms.add(form("compress_lanes", kind, vector, mask(kind)));
    forms.add(form("expand_lanes", kind, vector, mask(kind)));
    if (kind.lane() == Storage.BYTE) {
      forms.add(form("pick_bytes", kind, vector, new Operand(kind, Need.PICKING)));
    }
  }

  private static void addAccesses(List<Form> forms, Kind kind) {
    for (Op op : List.of(Op.VECTOR_LOAD, Op.VECTOR_STORE, Op.GATHER, Op.SCATTER)) {
      boolean indexed = op == Op.GATHER || op == Op.SCATTER;
      if (indexed && !Kind.hasVector(Storage.INT, kind.lanes())) {
        continue;
      }
      List<Operand> operands = new ArrayList<>();
      operands.add(new Operand(indexed ? kind.withLane(Storage.INT) : Kind.I64, Need.SMALL));
      Kind result = op.resultLetter() == 'v' ? Kind.VOID : kind;
      if (result == Kind.VOID) {
        operands.add(free(kind));
      }
      String head = op.mnemonic() + "." + word(kind.lane()) + " [offset 256] %memory,";
      forms.add(new Form(head, result, List.copyOf(operands)));
      operands.add(mask(kind));
      forms.add(new Form(head, result, List.copyOf(operands)));
    }
  }

  private String indexed(String mnemonic, int count) {
    return mnemonic + " [" + random.nextInt(count) + "]";
  }

  private static Form form(String head, Kind result, Operand... operands) {
    return new Form(head, result, List.of(operands));
  }

  private static Operand free(Kind kind) {
    return new Operand(kind, Need.ANY);
  }

  private static Operand mask(Kind kind) {
    return new Operand(kind.mask(), Need.MASK);
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
