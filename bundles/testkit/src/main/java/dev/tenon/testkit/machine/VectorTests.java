package dev.tenon.testkit.machine;

import static dev.tenon.testkit.machine.Computation.Input.any;
import static dev.tenon.testkit.machine.Computation.Input.mask;
import static dev.tenon.testkit.machine.Samples.word;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.model.Storage;
import dev.tenon.plugin.VectorUnit;
import dev.tenon.testkit.machine.Computation.Input;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** Runs every op that the target states, on every shape, against the interpreter. */
public abstract class VectorTests {
  private static final List<String> ON_EXTENDED =
      List.of(
          "%r = lanewise.add %x0, %x1",
          "%r = lanewise.sub %x0, %x1",
          "%r = lanewise.mul %x0, %x1",
          "%r = lanewise.add %c, %x1",
          "%m = lanewise.mul %x0, %x1\n%r = lanewise.add %m, %c",
          "%m = lanewise.mul %x0, %x1\n%r = lanewise.sub %c, %m",
          "%d = lanewise.sub %x0, %x1\n%r = lanewise.abs %d");

  private record Trial(Computation code, List<Runner> machines) {}

  private final List<Runner> runners;
  private final List<Kind> vectors;
  private final List<Trial> trials = new ArrayList<>();
  private final Random random = new Random(1);

  /** Each vector of up to so many bits must be held by one of the processors. */
  protected VectorTests(List<Runner> runners, int widest) {
    this.runners = runners;
    vectors =
        Arrays.stream(Kind.values())
            .filter(kind -> kind.isVector() && kind.bits() <= widest)
            .toList();
  }

  /** The shapes of the Vector API, each case on one of the machines that have it. */
  @TestFactory
  Stream<DynamicTest> usualShapes() {
    return vectors.stream()
        .filter(kind -> kind.bits() >= 64)
        .map(kind -> DynamicTest.dynamicTest(word(kind), () -> check(kind, 4, true)));
  }

  @Tag("long")
  @TestFactory
  Stream<DynamicTest> allShapes() {
    return vectors.stream()
        .map(kind -> DynamicTest.dynamicTest(word(kind), () -> check(kind, 40, false)));
  }

  private void check(Kind kind, int samples, boolean quickly) {
    trials.clear();
    lanewise(kind);
    shifts(kind);
    masks(kind);
    conversions(kind);
    sums(kind);
    lanes(kind);
    shuffles(kind);
    products(kind);
    fusions(kind);
    assertFalse(trials.isEmpty(), "no processor holds " + word(kind));
    for (Trial trial : trials) {
      List<Runner> machines = trial.machines;
      Runner one = machines.get(random.nextInt(machines.size()));
      trial.code.check(quickly ? List.of(one) : machines, samples);
    }
    runners.forEach(Runner::finish);
  }

  private void lanewise(Kind kind) {
    for (Lanewise op : Lanewise.values()) {
      if (op.appliesTo(kind)) {
        String operands = "%a, %b, %c".substring(0, 4 * op.operandCount() - 2);
        Input[] inputs = new Input[op.operandCount()];
        Arrays.fill(inputs, any(kind));
        String code = "%r = lanewise." + word(op) + " ";
        add(Op.LANEWISE, op, kind, kind, code + operands, inputs);
        if (op.reduces()) {
          add(Op.REDUCE, op, kind, kind.scalar(), "%r = reduce." + word(op) + " %a", any(kind));
        }
        if (op.operandCount() > 1) {
          String known = constant("%k", kind, _ -> random.nextInt());
          add(Op.LANEWISE, op, kind, kind, known + code + operands.replace("%b", "%k"), inputs);
        }
      }
    }
    if (kind.hasFloatLanes()) {
      String sum = "%s = lanewise.add %a, %b\n%r = lanewise.fma ";
      for (String operands : List.of("%s, %b, %c", "%b, %s, %c", "%c, %b, %s", "%a, %a, %a")) {
        add(Op.LANEWISE, Lanewise.FMA, kind, kind, sum + operands, any(kind), any(kind), any(kind));
      }
    } else {
      String and = not(kind, "%a") + "%r = lanewise.and ";
      add(Op.LANEWISE, Lanewise.AND, kind, kind, and + "%n, %b", any(kind), any(kind));
      add(Op.LANEWISE, Lanewise.AND, kind, kind, and + "%b, %n", any(kind), any(kind));
    }
  }

  private void shifts(Kind kind) {
    for (Lanewise op : Lanewise.values()) {
      if (op.shifts() && op.appliesTo(kind)) {
        String code = "%r = shift_lanes." + word(op) + " %a, ";
        add(Op.SHIFT_LANES, op, kind, kind, code + "%b", any(kind), any(Kind.I32));
        for (int most : new int[] {kind.laneBits() - 1, kind.laneBits()}) {
          String counts = constant("%k", kind, _ -> most) + "%n = lanewise.and %b, %k\n";
          String each = "%r = lanewise." + word(op) + " %a, %n";
          add(Op.LANEWISE, op, kind, kind, counts + each, any(kind), any(kind));
        }
        for (int count : new int[] {0, 3, 8, 32, -8, -1}) {
          add(Op.SHIFT_LANES, op, kind, kind, code + count, any(kind));
        }
      }
    }
  }

  private void masks(Kind kind) {
    Kind mask = kind.mask();
    for (Condition condition : Condition.values()) {
      String code = "%r = compare_lanes." + word(condition) + " %a, %b";
      add(Op.COMPARE_LANES, condition, kind, mask, code, any(kind), any(kind));
      for (String sides : kind.hasFloatLanes() ? List.of("%a, %b", "%b, %a") : List.<String>of()) {
        String choice = code.replace("%r", "%m: " + word(mask)) + "\n%r = blend %m, " + sides;
        add(Op.COMPARE_LANES, condition, kind, kind, choice, any(kind), any(kind));
      }
    }
    String zero = constant("%z", kind, _ -> 0) + not(mask, "%a");
    for (String operands : List.of("%a, %b, %c", "%n, %b, %c", "%a, %z, %c", "%n, %z, %c")) {
      String code = zero + "%r = blend " + operands;
      add(Op.BLEND, null, kind, kind, code, mask(kind), any(kind), any(kind));
    }
    for (int run : new int[] {1, 2, 4}) {
      for (int period : new int[] {8, 32}) {
        int bits = random.nextInt();
        String known = constant("%k", mask, lane -> -((bits >> (lane / run % period)) & 1));
        add(Op.BLEND, null, kind, kind, known + "%r = blend %k, %a, %b", any(kind), any(kind));
      }
    }
    String select = "%t = cmp.lt %c, 3\n%r = select %t, %a, %b";
    add(Op.BLEND, null, kind, kind, select, any(kind), any(kind), any(Kind.I32));
    add(Op.MASK_TO_BITS, null, mask, Kind.I64, "%r = mask_to_bits %a", mask(kind));
    long[] seldom = new long[kind.lanes() + 1];
    seldom[0] = -1;
    for (String tested : List.of("%a", "%m")) {
      String code =
          "%m = lanewise.and %a, %b\n%s: i64 = mask_to_bits "
              + tested
              + "\n%t = cmp.ne %s, 0\n%r = from_bool %t";
      add(Op.MASK_TO_BITS, null, mask, Kind.I32, code, new Input(mask, seldom), mask(kind));
    }
  }

  private void conversions(Kind kind) {
    for (Kind other : vectors) {
      for (LaneConversion how : LaneConversion.values()) {
        if (other.lanes() == kind.lanes() && how.appliesTo(kind, other)) {
          String code = "%r = convert_lanes." + word(how) + " %a";
          add(Op.CONVERT_LANES, how, kind, other, code, any(kind));
        }
      }
      if (other != kind && other.bits() == kind.bits()) {
        add(Op.REINTERPRET, null, kind, other, "%r = reinterpret %a", any(kind));
      }
      if (other.lane() == kind.lane() && other.lanes() < kind.lanes()) {
        for (int index : indexes(kind.lanes() / other.lanes())) {
          add(Op.PART, null, kind, other, "%r = part [" + index + "] %a", any(kind));
        }
      }
      if (other.lane() == kind.lane() && other.lanes() * 2 == kind.lanes()) {
        add(Op.CONCAT, null, kind, kind, "%r = concat %a, %b", any(other), any(other));
      }
    }
  }

  /** Machines can add a sum of lanes to another, and sum the distances between lanes. */
  private void sums(Kind kind) {
    if (kind.hasFloatLanes()) {
      return;
    }
    for (Lanewise max : List.of(Lanewise.MAX, Lanewise.UMAX)) {
      for (String operands : List.of("%a, %b", "%b, %a", "%a, %a")) {
        add(Op.LANEWISE, max, kind, kind, distance("%r", max, operands), any(kind), any(kind));
      }
    }
    for (Kind wide : vectors) {
      if (wide.bits() != kind.bits() || !LaneConversion.ZERO_EXTEND.appliesTo(kind, wide)) {
        continue;
      }
      for (LaneConversion how : List.of(LaneConversion.CAST, LaneConversion.ZERO_EXTEND)) {
        String sum = " = sum_lanes." + word(how);
        String added = "%s: " + word(wide) + sum + " %a\n%r = lanewise.add %b, %s";
        String ofDistances = distance("%d", Lanewise.UMAX, "%a, %b") + "\n%r" + sum + " %d";
        add(Op.SUM_LANES, how, kind, wide, "%r" + sum + " %a", any(kind));
        add(Op.SUM_LANES, how, kind, wide, added, any(kind), any(wide));
        if (kind.lane() == Storage.BYTE) {
          add(Op.SUM_LANES, how, kind, wide, ofDistances, any(kind), any(kind));
        }
      }
    }
  }

  private static String distance(String name, Lanewise max, String operandsOfMin) {
    return "%%high = lanewise.%s %%a, %%b\n%%low = lanewise.%s %s\n%s = lanewise.sub %%high, %%low"
        .formatted(word(max), word(max).replace("max", "min"), operandsOfMin, name);
  }

  private void lanes(Kind kind) {
    Input scalar = any(kind.scalar());
    add(Op.BROADCAST, null, kind, kind, "%r = broadcast %a", scalar);
    for (IntUnaryOperator lanes : List.<IntUnaryOperator>of(_ -> 0, _ -> -1, _ -> 5, i -> i - 2)) {
      add(Op.VECTOR_CONSTANT, null, kind, kind, constant("%r", kind, lanes));
    }
    for (int lane : indexes(kind.lanes())) {
      String index = " [" + lane + "] %a";
      add(Op.EXTRACT, null, kind, kind.scalar(), "%r = extract" + index, any(kind));
      add(Op.INSERT, null, kind, kind, "%r = insert" + index + ", %b", any(kind), scalar);
      add(Op.SLICE, null, kind, kind, "%r = slice" + index + ", %b", any(kind), any(kind));
    }
  }

  private void shuffles(Kind kind) {
    String permute = "%r = permute %a, %b";
    add(Op.PERMUTE, null, kind, kind, permute, any(kind), any(kind.mask()));
    int half = kind.lanes() / 2;
    List<IntUnaryOperator> patterns =
        List.of(
            i -> i,
            i -> i ^ 1,
            i -> i ^ 2,
            i -> i ^ 4,
            i -> i + half,
            i -> i + half / 2,
            i -> i + half / 4,
            i -> ~i,
            i -> i < half ? i : i ^ (half / 2),
            _ -> random.nextInt());
    for (IntUnaryOperator pattern : patterns) {
      long[] known = new long[kind.lanes()];
      Arrays.setAll(known, i -> pattern.applyAsInt(i) & (kind.lanes() - 1));
      Lanes indexes = Lanes.of(kind.mask(), known);
      String code = constant("%b", kind.mask(), i -> (int) known[i]) + permute;
      add(unit -> unit.permutes(kind, indexes), kind, kind, code, any(kind));
    }
    if (kind.lane() == Storage.BYTE) {
      Input picks = new Input(kind, LongStream.range(-3, Math.min(16, kind.lanes())).toArray());
      add(Op.PICK_BYTES, null, kind, kind, "%r = pick_bytes %a, %b", any(kind), picks);
    }
    for (Op op : List.of(Op.COMPRESS_LANES, Op.EXPAND_LANES)) {
      add(op, null, kind, kind, "%r = " + op.mnemonic() + " %a, %b", any(kind), mask(kind));
    }
  }

  /** Products of lanes that are known to be small have instructions of their own. */
  private void products(Kind kind) {
    if (kind.hasFloatLanes() || kind.laneBits() < Integer.SIZE) {
      return;
    }
    Kind narrow = kind.withLane(kind.lane() == Storage.INT ? Storage.SHORT : Storage.INT);
    Kind bytes = kind.withLane(Storage.BYTE);
    String converted = ": " + word(kind) + " = convert_lanes.";
    String factors =
        String.join(
            "\n",
            "%s" + converted + "cast %a",
            "%t" + converted + "cast %b",
            "%u" + converted + "zero_extend %b",
            "%v" + converted + "zero_extend %c",
            "%w" + converted + "cast %c",
            constant("%k", kind, _ -> 0x7FFF) + constant("%l", kind, _ -> -3),
            "%m = lanewise.and %d, %k");
    for (String pair : List.of("st", "su", "sv", "vs", "ws", "ww", "uv", "sk", "wl", "mt", "dl")) {
      String code = factors + "\n%r = lanewise.mul %" + pair.charAt(0) + ", %" + pair.charAt(1);
      Input[] inputs = {any(narrow), any(narrow), any(bytes), any(kind)};
      add(Op.LANEWISE, Lanewise.MUL, kind, kind, code, inputs);
    }
  }

  /** Sums of products, and ops on the halves of a register that are extended or cut. */
  private void fusions(Kind kind) {
    if (kind.hasFloatLanes()) {
      return;
    }
    for (String last : List.of("add %m, %c", "add %c, %m", "sub %c, %m", "sub %m, %c")) {
      String code = "%m = lanewise.mul %a, %b\n%r = lanewise." + last;
      add(Op.LANEWISE, Lanewise.MUL, kind, kind, code, any(kind), any(kind), any(kind));
    }
    add(
        Op.LANEWISE,
        Lanewise.OR,
        kind,
        kind,
        not(kind, "%a") + "%r = lanewise.or %n, %b",
        any(kind),
        any(kind));
    if (kind.lane() == Storage.BYTE || kind.bits() < Long.SIZE) {
      return;
    }
    Storage half =
        kind.lane() == Storage.LONG
            ? Storage.INT
            : kind.lane() == Storage.INT ? Storage.SHORT : Storage.BYTE;
    Kind narrow = kind.withLane(half);
    Kind whole = kind.reinterpreted(half);
    String cuts =
        "%s: NARROW = convert_lanes.cast %a\n%t: NARROW = convert_lanes.cast %b\n"
            .replace("NARROW", word(narrow));
    add(
        Op.CONVERT_LANES,
        LaneConversion.CAST,
        kind,
        narrow.withLanes(whole.lanes()),
        cuts + "%r = concat %s, %t",
        any(kind),
        any(kind));
    for (int choice = 0; choice < 16; choice++) {
      StringBuilder factors = new StringBuilder();
      for (int i = 0; i < 2; i++) {
        String how = (choice >> i & 1) == 0 ? "cast" : "zero_extend";
        factors.append(
            "%%h%d: %s = part [%d] %%%c\n"
                .formatted(i, word(narrow), choice >> (2 + i) & 1, 'a' + i));
        factors.append(
            "%%x%1$d: %2$s = convert_lanes.%3$s %%h%1$d\n".formatted(i, word(kind), how));
      }
      for (int i = 0; i < ON_EXTENDED.size(); i++) {
        // Machines have instructions for operands that are alike, so those get every op.
        if ((choice & 0b0101) != (choice >> 1 & 0b0101) && i != choice % ON_EXTENDED.size()) {
          continue;
        }
        String code = factors + ON_EXTENDED.get(i);
        add(
            unit ->
                unit.has(Op.LANEWISE, Lanewise.MUL, kind, kind)
                    && (!code.contains("abs") || unit.has(Op.LANEWISE, Lanewise.ABS, kind, kind)),
            kind,
            kind,
            code,
            any(whole),
            any(whole),
            any(kind));
      }
    }
  }

  /** The ends, the middle and its neighbours, and one at random. */
  private int[] indexes(int count) {
    return IntStream.of(0, 1, count / 2, count / 2 + 1, count - 1, random.nextInt(count))
        .filter(index -> index < count)
        .distinct()
        .toArray();
  }

  private static String constant(String name, Kind kind, IntUnaryOperator lane) {
    int unused = Math.max(0, Integer.SIZE - kind.laneBits());
    return IntStream.range(0, kind.lanes())
        .map(i -> lane.applyAsInt(i) << unused >> unused)
        .mapToObj(value -> value + (kind.hasFloatLanes() ? ".0" : ""))
        .collect(Collectors.joining(", ", name + " = vector_constant." + word(kind) + " [", "]\n"));
  }

  private static String not(Kind kind, String value) {
    return constant("%ones", kind, _ -> -1) + "%n = lanewise.xor " + value + ", %ones\n";
  }

  private void add(
      Op op, @Nullable Enum<?> variant, Kind kind, Kind result, String code, Input... inputs) {
    add(unit -> unit.has(op, variant, kind, result), kind, result, code, inputs);
  }

  private void add(
      Predicate<VectorUnit> stated, Kind kind, Kind result, String code, Input... inputs) {
    List<Runner> machines = new ArrayList<>();
    for (Runner runner : runners) {
      VectorUnit unit = runner.vectors();
      Stream<Kind> kinds =
          Stream.concat(Stream.of(kind, result), Stream.of(inputs).map(Input::kind));
      if (kinds.filter(Kind::isVector).allMatch(unit::holds) && stated.test(unit)) {
        machines.add(runner);
      }
    }
    if (!machines.isEmpty()) {
      trials.add(new Trial(new Computation(code, result, List.of(inputs)), machines));
    }
  }
}
