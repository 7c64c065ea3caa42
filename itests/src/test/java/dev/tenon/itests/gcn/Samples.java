package dev.tenon.itests.gcn;

import dev.tenon.target.gcnisa.Chip;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The kernels in {@code src/test/kernels}, their twins in OpenCL C, and launches of them. */
final class Samples {
  private static final Path SOURCES = Path.of("src/test/kernels").toAbsolutePath();
  private static final List<String> NAMES = List.of("Streams", "Groups", "Numbers", "Flow");

  /** Two groups and a part of a wave. */
  private static final int ITEMS = 600;

  /** For kernels that need whole groups. */
  private static final int WHOLE = 1024;

  /** These make clang's arithmetic Java's. */
  private static final List<String> EXACT =
      List.of(
          "-fwrapv",
          "-ffp-contract=off",
          "-cl-fp32-correctly-rounded-divide-sqrt",
          "-Xclang",
          "-fdenormal-fp-math-f32=ieee");

  static final Classes CLASSES =
      Classes.compile(
          "samples", NAMES.stream().map(name -> SOURCES.resolve(name + ".java")).toList());

  /** One launch of each kernel, on arrays that are long enough. */
  static final List<Trial> USUAL = CLASSES.kernels().stream().map(Samples::trial).toList();

  /** Those, and launches in which some items fail. */
  static final List<Trial> ALL =
      USUAL.stream()
          .flatMap(trial -> Stream.concat(Stream.of(trial), trial.withShortArrays().stream()))
          .toList();

  private static final Map<Chip, Path> twins = new EnumMap<>(Chip.class);

  private Samples() {}

  /** What {@code clang -O2} makes of the twins. It is made once. */
  static Path twins(Chip chip) {
    return twins.computeIfAbsent(chip, Samples::clang);
  }

  private static Path clang(Chip chip) {
    String includes =
        NAMES.stream().map(name -> "#include \"" + name + ".cl\"\n").collect(Collectors.joining());
    Path object = Tools.WORK.resolve("clang-" + chip + ".out");
    List<String> target = List.of("--target=amdgcn-amd-amdhsa", "-mcpu=" + chip, "-nogpulib");
    Tools.output(
        "clang-19",
        "-cl-std=CL2.0",
        target,
        "-O2",
        EXACT,
        "-I",
        SOURCES,
        "-o",
        object,
        Tools.write("twins.cl", includes));
    return object;
  }

  private static Trial trial(Method kernel) {
    Data data = new Data(kernel.getName().hashCode());
    return switch (kernel.getDeclaringClass().getName()) {
      case "Groups" -> new Trial(kernel, WHOLE, forGroups(kernel, data));
      case "Flow" -> new Trial(kernel, ITEMS, forFlow(kernel, data));
      default -> new Trial(kernel, ITEMS, forOthers(kernel, data));
    };
  }

  private static List<Object> forOthers(Method kernel, Data data) {
    return switch (kernel.getName()) {
      case "saxpy" ->
          List.of(2.7f, data.wild(float[].class, ITEMS), data.wild(float[].class, ITEMS));
      case "fusedDaxpy" ->
          List.of(-1 / 3.0, data.wild(double[].class, ITEMS), data.wild(double[].class, ITEMS));
      case "gather" ->
          List.of(
              data.wild(long[].class, 90),
              data.between(int[].class, ITEMS, 0, 90),
              1L << 40,
              new long[ITEMS]);
      case "transpose" -> List.of(data.wild(int[].class, ITEMS), 24, 25, new int[ITEMS]);
      case "blur" -> List.of(data.wild(byte[].class, ITEMS), 30, 20, new byte[ITEMS]);
      case "upperCase" -> List.of(data.between(char[].class, ITEMS, 32, 300), new boolean[ITEMS]);
      case "polynomial" ->
          List.of(data.between(double[].class, 13, -9, 9), data.wild(double[].class, ITEMS));
      case "sparse" ->
          List.of(
              sorted(data, ITEMS + 1, 4000),
              data.between(int[].class, 4000, 0, 50),
              data.between(float[].class, 4000, -9, 9),
              data.between(float[].class, 50, -9, 9),
              new float[ITEMS]);
      case "crc32" -> List.of(data.wild(byte[].class, 11 * ITEMS), 11, new int[ITEMS]);
      case "gravity" ->
          List.of(data.between(float[].class, 4 * ITEMS, 0, 9), 12, new float[3 * ITEMS]);
      default -> data.arguments(kernel, ITEMS);
    };
  }

  private static List<Object> forGroups(Method kernel, Data data) {
    return switch (kernel.getName()) {
      case "reduce" -> List.of(data.wild(int[].class, WHOLE - 50), new int[1]);
      case "tiledProduct" ->
          List.of(
              data.between(float[].class, WHOLE, -9, 9),
              data.between(float[].class, WHOLE, -9, 9),
              32,
              new float[WHOLE]);
      case "histogram" -> List.of(data.wild(byte[].class, 7000), WHOLE, new int[256]);
      case "extremes" ->
          List.of(
              data.wild(long[].class, WHOLE),
              data.between(int[].class, WHOLE, 0, 200),
              new long[200],
              new long[200]);
      default -> data.arguments(kernel, WHOLE);
    };
  }

  private static List<Object> forFlow(Method kernel, Data data) {
    return switch (kernel.getName()) {
      case "mandelbrot" -> List.of(30, 0.1f, 50, new int[ITEMS]);
      case "collatz" -> List.of(1L << 33, new int[ITEMS]);
      case "binarySearch" ->
          List.of(sorted(data, 300, 700), data.between(int[].class, ITEMS, -9, 709));
      case "find" ->
          List.of(
              data.between(byte[].class, 8 * ITEMS, 0, 3), new byte[] {1, 0, 2}, 8, new int[ITEMS]);
      case "interpret" -> List.of(programs(data), 12, data.wild(int[].class, ITEMS));
      case "median" -> List.of(data.wild(int[].class, ITEMS + 8), new int[ITEMS]);
      default -> data.arguments(kernel, ITEMS);
    };
  }

  private static int[] sorted(Data data, int length, int bound) {
    return Arrays.stream((int[]) data.between(int[].class, length, 0, bound)).sorted().toArray();
  }

  private static byte[] programs(Data data) {
    byte[] code = (byte[]) data.between(byte[].class, 12 * ITEMS, -1, 8);
    IntStream.of(17, 900, 5000).forEach(at -> code[at] = 40);
    return code;
  }
}
