package dev.tenon.phase.inliner;

import dev.tenon.plugin.Context;
import dev.tenon.plugin.Option;

/** The phase's options, read once. Sizes are bytes of bytecode; frequencies are runs per entry. */
record Limits(
    int maxDepth,
    int maxRecursion,
    int trivialSize,
    int smallSize,
    int hotSize,
    int favouredSize,
    int maxCompiledSize,
    int maxBytecodes,
    int maxValues,
    double hotFrequency,
    double coldFrequency) {

  private static final int FRUGAL_DIVISOR = 8;

  private static final Option<Integer> MAX_DEPTH =
      Option.integer(
          "max-depth", 16, 0, 64, "Levels of inlining, not counting trivial and forced methods.");
  private static final Option<Integer> MAX_RECURSION =
      Option.integer("max-recursion", 1, 0, 16, "How often a method is inlined into itself.");
  private static final Option<Integer> TRIVIAL_SIZE =
      Option.integer(
          "trivial-size", 12, 0, 1000, "Bytes of bytecode that are inlined even at a cold call.");
  private static final Option<Integer> SMALL_SIZE =
      Option.integer(
          "small-size", 35, 0, 65535, "Bytes of bytecode that are inlined at any warm call.");
  private static final Option<Integer> HOT_SIZE =
      Option.integer(
          "hot-size", 325, 0, 65535, "Bytes of bytecode that are inlined at a hot call.");
  private static final Option<Integer> FAVOURED_SIZE =
      Option.integer(
          "favoured-size",
          4000,
          0,
          65535,
          "Bytes of bytecode that are inlined at a warm call that another phase favours.");
  private static final Option<Integer> MAX_COMPILED_SIZE =
      Option.integer(
          "max-compiled-size",
          2500,
          0,
          1 << 20,
          "Bytes of machine code above which a compiled method is called instead.");
  private static final Option<Integer> MAX_BYTECODES =
      Option.integer(
          "max-bytecodes",
          2500,
          0,
          1 << 20,
          "Bytes of bytecode inlined into one method, on top of as many as it has itself.");
  private static final Option<Integer> MAX_VALUES =
      Option.integer(
          "max-values",
          4000,
          0,
          1 << 20,
          "IR values that inlining adds to one method, on top of as many as it has itself.");
  private static final Option<Double> HOT_FREQUENCY =
      Option.number("hot-frequency", 0.25, 1e-6, 1e6, "Runs per entry from which a call is hot.");
  private static final Option<Double> COLD_FREQUENCY =
      Option.number("cold-frequency", 0.004, 0, 1e6, "Runs per entry below which a call is cold.");

  static Option<?>[] options() {
    return new Option<?>[] {
      MAX_DEPTH,
      MAX_RECURSION,
      TRIVIAL_SIZE,
      SMALL_SIZE,
      HOT_SIZE,
      FAVOURED_SIZE,
      MAX_COMPILED_SIZE,
      MAX_BYTECODES,
      MAX_VALUES,
      HOT_FREQUENCY,
      COLD_FREQUENCY
    };
  }

  /** A frugal compilation gets only trivial and forced methods, and fewer of those. */
  static Limits of(Context context) {
    boolean frugal = context.frugal();
    return new Limits(
        context.option(MAX_DEPTH),
        context.option(MAX_RECURSION),
        context.option(TRIVIAL_SIZE),
        frugal ? 0 : context.option(SMALL_SIZE),
        frugal ? 0 : context.option(HOT_SIZE),
        frugal ? 0 : context.option(FAVOURED_SIZE),
        context.option(MAX_COMPILED_SIZE),
        context.option(MAX_BYTECODES),
        context.option(MAX_VALUES) / (frugal ? FRUGAL_DIVISOR : 1),
        context.option(HOT_FREQUENCY),
        context.option(COLD_FREQUENCY));
  }
}
