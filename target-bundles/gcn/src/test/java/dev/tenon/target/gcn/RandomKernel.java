package dev.tenon.target.gcn;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.op.Vop2;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes machine IR that mixes a stock of variables of many classes, in divergent branches and
 * uniform loops, and stores a digest of them all for each lane.
 */
final class RandomKernel {
  private static final List<String> CLASSES =
      List.of("v1", "v1", "v1", "v2", "v2", "v3", "v4", "v2b", "v1b", "s1", "s1", "s2", "s2", "s4");

  /** {@code <v1>} reads a variable of a class, {@code [v1]} sets one, and {@code $a} is local. */
  private static final List<String> STATEMENTS =
      List.of(
          "[v1], [s2] = v_add_co_u32 <v1>, <v1>",
          "[v1], [s2] = v_addc_co_u32 <v1>, <v1>, <s2>",
          "[v1], [s2] = v_add_co_u32 123456789, <v1>",
          "[v1] = v_cndmask_b32 <v1>, <v1>, <s2>",
          "[v1] = v_xor_b32 <s1>, <v1>",
          "[v1] = v_mov_b32 987654321",
          "[v1] = MULTIPLY_ADD <v1>, <v1>, <v1>",
          "[v1] = p_extract_vector <v4>, 2",
          "[v2] = v_lshlrev_b64 1, <v2>",
          "[v2], [s2] = v_mad_u64_u32 <v1>!, <v1>!, <v2>!",
          "[v2] = p_create_vector <v1>, <v1>",
          "[v1], [v1] = p_split_vector <v2>",
          "[v3] = p_create_vector <v1>, <v2>",
          "[v2], [v1] = p_split_vector <v3>",
          "[v4] = p_create_vector <v2>, <s1>, <v1>",
          "[v1], [v3] = p_split_vector <v4>",
          "[v1], [v1] = p_parallel_copy <v1>, <v1>",
          "[v2b], [v1b], [v1b] = p_split_vector <v1>",
          "[v1] = p_create_vector <v1b>, <v1b>, <v2b>",
          "[v2b] = v_add_u16 <v2b>, <v2b>",
          "[v1b] = v_xor_b32.sdwa <v1b>, <v2b> src0_sel(BYTE_0) src1_sel(BYTE_1) dst_sel(BYTE_0)"
              + " dst_unused(2)",
          "[s2] = v_cmp_lt_u32 <v1>, <v1>",
          "[s1] = s_mov_b32 55555",
          "[s1], scc = s_addk_i32 <s1> imm(77)",
          "[s1], $a:s1@scc = s_add_u32 <s1>, <s1>\n[s1], scc = s_addc_u32 <s1>, <s1>, $a@scc",
          "[s2], scc = s_xor_b64 <s2>, <s2>",
          "[s2] = p_create_vector <s1>, <s1>",
          "[s1], [s1] = p_split_vector <s2>",
          "[s4] = p_create_vector <s1>, <s2>, <s1>",
          "[s2], [s2] = p_split_vector <s4>");

  private static final Pattern MENTION = Pattern.compile("([<\\[])(\\w+)[>\\]]|\\$a");
  private static final int DEEPEST = 3;
  private static final String LANE = "%2";

  /** A block's edges are only known once later blocks are. */
  private record Text(int index, List<Integer> logical, List<Integer> linear, List<String> lines) {}

  private final Random random;
  private final Chip chip;
  private final List<Text> blocks = new ArrayList<>();
  private final List<String> classes = new ArrayList<>();
  private List<String> values = new ArrayList<>();
  private int temps = 3;

  private RandomKernel(Chip chip, int seed) {
    this.chip = chip;
    random = new Random(seed);
  }

  /** With so many variables of each class. */
  static String write(Chip chip, int seed, int stock) {
    RandomKernel kernel = new RandomKernel(chip, seed);
    kernel.open();
    kernel.add("%0:s2, %1:s1, %2:v1 = p_start\np_logical_start");
    for (int i = 0; i < stock; i++) {
      CLASSES.forEach(kernel::declare);
    }
    kernel.body(0);
    kernel.finish();
    return "kernel k %s ssa\n%s"
        .formatted(
            chip, kernel.blocks.stream().map(RandomKernel::print).collect(Collectors.joining()));
  }

  private static String print(Text block) {
    return "b%d:%s%s\n%s\n"
        .formatted(
            block.index(),
            edges("logical", block.logical()),
            edges("linear", block.linear()),
            String.join("\n", block.lines()));
  }

  private static String edges(String cfg, List<Integer> targets) {
    String list = targets.stream().map(index -> "b" + index).collect(Collectors.joining(", "));
    return targets.isEmpty() ? "" : " " + cfg + "(" + list + ")";
  }

  private Text open() {
    blocks.add(new Text(blocks.size(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>()));
    return blocks.getLast();
  }

  private Text add(String line) {
    blocks.getLast().lines().add(line);
    return blocks.getLast();
  }

  private String temp(String regClass) {
    return "%" + temps++ + ":" + regClass;
  }

  private String define(String regClass, String computation) {
    String result = temp(regClass);
    add(result + computation);
    return result;
  }

  private void declare(String regClass) {
    List<String> dwords = new ArrayList<>();
    for (int i = 0; i < dwords(regClass); i++) {
      dwords.add(
          regClass.startsWith("s")
              ? "" + random.nextInt()
              : define("v1", " = v_mul_u32_u24 " + random.nextInt() + ", " + LANE));
    }
    String opcode = regClass.endsWith("b") ? "p_extract_vector %s, 1" : "p_create_vector %s";
    classes.add(regClass);
    values.add(define(regClass, " = " + opcode.formatted(String.join(", ", dwords))));
  }

  private static int dwords(String regClass) {
    return regClass.endsWith("b") ? 1 : Integer.parseInt(regClass.substring(1));
  }

  private int variable(String regClass) {
    int[] all =
        IntStream.range(0, classes.size()).filter(i -> classes.get(i).equals(regClass)).toArray();
    return all[random.nextInt(all.length)];
  }

  private void body(int depth) {
    for (int i = random.nextInt(6, 14); i > 0; i--) {
      switch (depth < DEEPEST ? random.nextInt(12) : -1) {
        case 0 -> branch(depth);
        case 1 -> loop(depth);
        default -> statement(STATEMENTS.get(random.nextInt(STATEMENTS.size())));
      }
    }
  }

  private void statement(String pattern) {
    List<String> before = List.copyOf(values);
    String local = pattern.contains("$") ? "%" + temps++ : "";
    String tied = Vop2.V_MAC_F32.existsOn(chip) ? "v_mac_f32" : "v_fmac_f32";
    add(
        MENTION
            .matcher(pattern.replace("MULTIPLY_ADD", tied))
            .replaceAll(
                mention -> {
                  if (mention.group(1) == null) {
                    return local;
                  }
                  int variable = variable(mention.group(2));
                  if (mention.group(1).equals("<")) {
                    return before.get(variable);
                  }
                  values.set(variable, temp(mention.group(2)));
                  return values.get(variable);
                }));
  }

  private boolean isVector(int variable) {
    return classes.get(variable).startsWith("v");
  }

  /** The wave runs both sides, so the scalars go on from the first into the second. */
  private void branch(int depth) {
    String bit = define("v1", " = v_and_b32 " + (1 << random.nextInt(6)) + ", " + LANE);
    String mask = define("s2", " = v_cmp_eq_u32 0, " + bit);
    add("p_logical_end");
    String saved = define("s2", " = s_mov_b64 exec");
    Text fork = add("exec = s_mov_b64 " + mask);
    List<String> before = List.copyOf(values);
    Text first = side(fork, fork, depth);
    add("exec, scc = s_andn2_b64 " + saved + ", " + mask);
    List<String> afterFirst = List.copyOf(values);
    IntStream.range(0, values.size())
        .filter(this::isVector)
        .forEach(i -> values.set(i, before.get(i)));
    Text second = side(fork, first, depth);
    Text join = open();
    first.logical().add(join.index());
    link(second, join);
    for (int i = 0; i < values.size(); i++) {
      if (isVector(i) && !afterFirst.get(i).equals(values.get(i))) {
        values.set(
            i, define(classes.get(i), " = p_phi " + afterFirst.get(i) + ", " + values.get(i)));
      }
    }
    add("exec = s_mov_b64 " + saved + "\np_logical_start");
  }

  private Text side(Text fork, Text previous, int depth) {
    Text side = open();
    fork.logical().add(side.index());
    previous.linear().add(side.index());
    add("p_logical_start");
    body(depth + 1);
    return add("p_logical_end");
  }

  private void loop(int depth) {
    link(add("p_logical_end"), open());
    Text header = add("p_logical_start");
    List<String> before = values;
    List<String> phis = classes.stream().map(this::temp).toList();
    values = new ArrayList<>(phis);
    String count = temp("s1");
    body(depth + 1);
    String next = define("s1", ", scc = s_add_u32 " + count + ", 1");
    String done = define("s1", "@scc = s_cmp_eq_u32 " + next + ", 3");
    Text test =
        add("p_logical_end\ns_cbranch_scc1 %s@scc -> b%d".formatted(done, blocks.size() + 1));
    link(test, open());
    link(add("p_logical_start\np_logical_end\ns_branch -> b" + header.index()), header);
    link(test, open());
    add("p_logical_start");
    header.lines().addFirst(count + " = p_linear_phi 0, " + next);
    for (int i = 0; i < phis.size(); i++) {
      String opcode = isVector(i) ? "p_phi" : "p_linear_phi";
      header
          .lines()
          .addFirst("%s = %s %s, %s".formatted(phis.get(i), opcode, before.get(i), values.get(i)));
    }
  }

  private static void link(Text from, Text to) {
    from.logical().add(to.index());
    from.linear().add(to.index());
  }

  private void finish() {
    String digest = LANE;
    for (int i = 0; i < values.size(); i++) {
      for (String dword : dwordsOf(i)) {
        digest = define("v1", " = v_mul_lo_u32 " + digest + ", 31");
        digest = define("v1", " = v_xor_b32 " + dword + ", " + digest);
      }
    }
    String array = define("s2", " = s_load_dwordx2 %0, off");
    String address =
        define("v2", ", %s = v_mad_u64_u32 %s, 4, %s".formatted(temp("s2"), LANE, array));
    add("flat_store_dword %s, off, %s\np_logical_end\ns_endpgm".formatted(address, digest));
  }

  private List<String> dwordsOf(int variable) {
    String value = values.get(variable);
    String regClass = classes.get(variable);
    if (regClass.endsWith("b")) {
      String zeros = regClass.equals("v1b") ? "0:b8, 0:b16" : "0:b16";
      return List.of(define("v1", " = p_create_vector " + value + ", " + zeros));
    }
    List<String> parts =
        Stream.generate(() -> temp(regClass.charAt(0) + "1")).limit(dwords(regClass)).toList();
    add(String.join(", ", parts) + " = p_split_vector " + value);
    return parts;
  }
}
