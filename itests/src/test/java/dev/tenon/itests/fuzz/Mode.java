package dev.tenon.itests.fuzz;

import dev.tenon.itests.jit.Jdk;
import dev.tenon.itests.jit.Variant;
import java.util.ArrayList;
import java.util.List;

/**
 * One way to start Tenon for generated programs, known by a number. The lists that the number
 * indexes have lengths with no common factor, so successive numbers reach every combination.
 *
 * @param extraOptions for the launcher, beyond those that the number stands for
 */
record Mode(int number, List<String> extraOptions, Jdk jdk) {
  private static final String NO_AVX = " -XX:UseAVX=0";

  private static final List<String> MACHINES =
      List.of(
          "-XX:+UseG1GC",
          "-XX:+UseParallelGC",
          "-XX:+UseSerialGC",
          "-XX:+UseG1GC -XX:-UseCompressedOops",
          "-XX:+UseG1GC -XX:+UseCompactObjectHeaders",
          "-XX:+UseSerialGC" + NO_AVX,
          "-XX:+UseG1GC -Xmx64m");

  /** Real programs run under no stress, so that has the most turns. */
  private static final List<String> STRESSES =
      List.of(
          "",
          "all",
          "registers",
          "guards",
          "",
          "safepoints",
          "order",
          "pipelines",
          "",
          "registers,order",
          "guards,safepoints",
          "",
          "registers,order,pipelines");

  /** Each {@link Variant} has one, {@code minimal} two, and {@code default} the rest. */
  private static final int PIPELINE_TURNS = 23;

  /** The programs' loops are short, and reach a poll or align an access only with these. */
  private static final List<String> EAGER_VECTORIZER =
      List.of("vectorizer.costs=false", "vectorizer.strip=2", "vectorizer.align=1");

  Mode(int number) {
    this(number, List.of());
  }

  Mode(int number, List<String> extraOptions) {
    this(number, extraOptions, Jdk.HERE);
  }

  /** The same on AArch64. Where the mode turns AVX off, it gets the oldest processor. */
  Mode emulated() {
    return new Mode(
        number, extraOptions, machine().contains(NO_AVX) ? Jdk.OLD_AARCH64 : Jdk.AARCH64);
  }

  String machine() {
    String options = MACHINES.get(number % MACHINES.size());
    return jdk.isEmulated() ? options.replace(NO_AVX, "") : options;
  }

  String pipeline() {
    int turn = number % PIPELINE_TURNS;
    if (turn % 2 == 0 && turn > 0 && turn / 2 <= Variant.values().length) {
      return Variant.values()[turn / 2 - 1].manifest();
    }
    return turn % 10 == 3 ? "minimal" : "default";
  }

  /** The kinds of stress, or nothing. */
  String stress() {
    return STRESSES.get(number % STRESSES.size());
  }

  boolean verifiesHeap() {
    return number % 17 == 5;
  }

  /**
   * A hasty mode replaces a loop on the stack after a hundred iterations, and so compiles from thin
   * profiles. The others wait until the profile is good enough to bet on.
   */
  boolean isHasty() {
    return number % 3 == 0;
  }

  /** Whether loops get vectors wherever that is right, though it may not pay. */
  private boolean vectorizesAll() {
    return pipeline().equals("default") && number % 2 == 1;
  }

  List<String> tenonOptions() {
    List<String> options = new ArrayList<>(extraOptions);
    if (!options.contains("--pipeline")) {
      options.addAll(List.of("--pipeline", pipeline()));
      if (vectorizesAll()) {
        EAGER_VECTORIZER.forEach(option -> options.addAll(List.of("--set", option)));
      }
    }
    if (!stress().isEmpty()) {
      options.addAll(List.of("--stress", stress(), "--stress-seed", Integer.toString(number)));
    }
    return options;
  }

  /** Verifying the heap is slow, so there the collections are fewer. */
  List<String> jvmOptions() {
    int youngMegabytes = verifiesHeap() ? 32 : 6;
    List<String> options = new ArrayList<>();
    options.add("-Xmx256m");
    options.addAll(List.of(machine().split(" ", -1)));
    // These thresholds are yet to be scaled down by 50.
    options.add("-XX:Tier4BackEdgeThreshold=" + (isHasty() ? 5_000 : 50_000));
    options.add("-XX:Tier4MinInvocationThreshold=" + (isHasty() ? 600 : 3_000));
    options.add("-Xmn" + youngMegabytes + "m");
    options.add("-XX:MaxTenuringThreshold=0");
    options.add("-Dfuzzing.youngMegabytes=" + youngMegabytes);
    options.add("-Dfuzzing.collectionPeriod=" + (verifiesHeap() ? 100 : 23));
    if (verifiesHeap()) {
      options.addAll(
          List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:+VerifyBeforeGC", "-XX:+VerifyAfterGC"));
      // The VM's own tables would take most of the time, and compiled code does not write them.
      options.add("-XX:VerifySubSet=threads,heap");
    }
    return options;
  }

  @Override
  public String toString() {
    return "mode %d%s (%s %s%s)"
        .formatted(
            number,
            jdk.isEmulated() ? " on " + jdk.cpu() : "",
            String.join(" ", tenonOptions()),
            machine(),
            verifiesHeap() ? ", heap verified" : "");
  }
}
