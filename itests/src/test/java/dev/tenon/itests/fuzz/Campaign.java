package dev.tenon.itests.fuzz;

import dev.tenon.itests.fuzz.ProgramGenerator.Order;
import dev.tenon.itests.jit.Programs;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Runs batches of seeds, two at a time, shrinks what fails, and counts what was done. */
final class Campaign {
  private static final int WORKERS = 2;

  private static final int ATTEMPTS = Integer.getInteger("fuzz.shrink", 1500);

  /** An attempt that ends the JVM costs as much as this many others. */
  private static final int RESTART_COST = 5;

  /** The loops that make a program's arrays are the same in all, and do not count. */
  private static final Pattern VECTORIZED =
      Pattern.compile(
          " vectorizer at generated\\.(?<program>P\\d+)::(?!\\w+(Array|Row)\\().*: loop vectorized");

  private static final Pattern RECOGNISED =
      Pattern.compile(" vector-api at generated\\.(?<program>P\\d+)::.*: built as vector code");

  /** So many seeds from the first on, for each generator, in one JVM. */
  record Batch(Mode mode, long firstSeed, int seeds) {}

  /** A program that failed, as small as it could be made. */
  record Failure(String generator, long seed, Mode mode, Verdict verdict, Program program) {
    String headline() {
      return "%s program %d fails in %s: %s".formatted(generator, seed, mode, verdict.failure());
    }

    @Override
    public String toString() {
      String topics = System.getProperty("fuzz.topics");
      return """
          %s
          Replay: ./check --long itests -Dtest='FuzzTest#%s' -Dfuzz.generator=%s -Dfuzz.seed=%d -Dfuzz.mode=%d -Dfuzz.count=1%s
          %s"""
          .formatted(
              headline(),
              mode.jdk().isEmulated() ? "programsOnAArch64" : "manyPrograms",
              generator,
              seed,
              mode.number(),
              topics == null ? "" : " -Dfuzz.topics=" + topics,
              program.text());
    }
  }

  private final String name;
  private final List<ProgramGenerator> generators;
  private final int mostShrunk;
  private final List<Failure> failures = new ArrayList<>();
  private final Map<String, Long> counts = new TreeMap<>();

  /**
   * Makes a campaign whose files in {@link Programs#WORK} begin with its name.
   *
   * @param mostShrunk how many failures to shrink. That takes minutes, and one fault tends to fail
   *     many programs
   */
  Campaign(String name, List<ProgramGenerator> generators, int mostShrunk) {
    this.mostShrunk = mostShrunk;
    this.name = name;
    this.generators = generators;
  }

  /** The failures, each of which has been printed and written to a file. */
  List<Failure> run(List<Batch> batches) throws Exception {
    List<Callable<Batch>> jobs = new ArrayList<>();
    batches.forEach(batch -> jobs.add(() -> runBatch(batch)));
    try (ExecutorService workers = Executors.newFixedThreadPool(WORKERS)) {
      for (Future<Batch> job : workers.invokeAll(jobs)) {
        job.get();
      }
    }
    return List.copyOf(failures);
  }

  synchronized long count(String what) {
    return counts.getOrDefault(what, 0L);
  }

  synchronized String summary() {
    return counts.entrySet().stream()
        .map(count -> "%9d %s\n".formatted(count.getValue(), count.getKey()))
        .collect(Collectors.joining());
  }

  private Batch runBatch(Batch batch) throws Exception {
    Runner runner = new Runner(name + "-" + batch.firstSeed(), batch.mode());
    try (runner) {
      for (ProgramGenerator generator : generators) {
        List<Order> orders =
            LongStream.range(batch.firstSeed(), batch.firstSeed() + batch.seeds())
                .mapToObj(seed -> new Order("generated.P" + seed, Choices.seeded(seed)))
                .toList();
        List<Program> programs = generator.generate(orders);
        for (int i = 0; i < programs.size(); i++) {
          Verdict verdict = runner.judge(programs.get(i));
          tally(generator, batch.mode(), verdict);
          if (!verdict.passed()) {
            long seed = batch.firstSeed() + i;
            report(
                new Failure(generator.name(), seed, batch.mode(), verdict, programs.get(i)),
                generator,
                orders.get(i).choices());
          }
        }
      }
    }
    addStatistic("compilations", "compiled", runner.statistics());
    addStatistic("compilations for on-stack replacement", "osr", runner.statistics());
    List<String> log = runner.log();
    addRemarked("programs with a vectorized loop", VECTORIZED, log);
    addRemarked("programs with Vector API calls built as vector code", RECOGNISED, log);
    System.out.printf(
        "%d seeds from %d done in %s%n", batch.seeds(), batch.firstSeed(), batch.mode());
    return batch;
  }

  private void report(Failure original, ProgramGenerator generator, Choices choices)
      throws Exception {
    System.out.println(original.headline());
    String file = name + "-" + original.generator() + "-" + original.seed();
    Failure failure =
        add("failures", 1) <= mostShrunk ? shrink(file, original, generator, choices) : original;
    Files.writeString(Programs.WORK.resolve(file + ".txt"), failure.toString());
    synchronized (this) {
      failures.add(failure);
      System.out.println(failure);
    }
  }

  private static Failure shrink(
      String file, Failure original, ProgramGenerator generator, Choices choices) throws Exception {
    String kind = original.verdict().kind();
    Verdict[] last = {original.verdict()};
    try (Runner runner = new Runner(file, original.mode())) {
      Shrinker.Oracle oracle =
          program -> {
            Verdict verdict = runner.judge(program);
            boolean alike = verdict.kind().equals(kind);
            last[0] = alike ? verdict : last[0];
            return alike;
          };
      boolean endsJvm = kind.startsWith("exit") || kind.equals("hang");
      Program small =
          new Shrinker(generator, original.program(), choices, oracle)
              .shrink(endsJvm ? ATTEMPTS / RESTART_COST : ATTEMPTS);
      return new Failure(original.generator(), original.seed(), original.mode(), last[0], small);
    }
  }

  private void tally(ProgramGenerator generator, Mode mode, Verdict verdict) {
    add("programs", 1);
    add("programs from the " + generator.name() + " generator", 1);
    add("programs on " + mode.machine(), 1);
    add("programs by the " + mode.pipeline() + " pipeline", 1);
    add("programs under stress: " + (mode.stress().isEmpty() ? "none" : mode.stress()), 1);
    add("programs with the heap verified", mode.verifiesHeap() ? 1 : 0);
    add("calls into Tenon's code", verdict.entered());
    add("collections during such calls", verdict.collections());
  }

  private void addStatistic(String what, String key, String statistics) {
    Matcher value = Pattern.compile("\"" + key + "\": (\\d+)").matcher(statistics);
    add(what, value.find() ? Long.parseLong(value.group(1)) : 0);
  }

  private void addRemarked(String what, Pattern remark, List<String> log) {
    Stream<Matcher> found = log.stream().map(remark::matcher).filter(Matcher::find);
    add(what, found.map(line -> line.group("program")).distinct().count());
  }

  private synchronized long add(String what, long amount) {
    return counts.merge(what, amount, Long::sum);
  }
}
