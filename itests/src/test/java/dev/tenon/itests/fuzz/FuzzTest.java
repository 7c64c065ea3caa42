package dev.tenon.itests.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.fuzz.Campaign.Batch;
import dev.tenon.itests.fuzz.Campaign.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Generated programs give the same answers on Tenon's code as in the interpreter. */
class FuzzTest {
  private static final int SEEDS_PER_JVM = 100;
  private static final int EMULATED_SEEDS_PER_JVM = 20;

  @Test
  void aFewPrograms() throws Exception {
    Campaign campaign = new Campaign("fuzz-quick", Generators.ALL, 1);
    check(campaign, List.of(new Batch(new Mode(0), 0, 30), new Batch(new Mode(1), 30, 30)));
    assertTrue(campaign.count("compilations for on-stack replacement") > 0, campaign.summary());
    assertTrue(campaign.count("collections during such calls") > 0, campaign.summary());
    assertTrue(campaign.count("programs with a vectorized loop") > 0, campaign.summary());
    assertTrue(
        campaign.count("programs with Vector API calls built as vector code") > 0,
        campaign.summary());
  }

  /**
   * Runs {@code fuzz.count} programs, from {@code fuzz.seed} on. The generators and the modes take
   * turns, unless {@code fuzz.generator} or {@code fuzz.mode} names one.
   */
  @Test
  @Tag("long")
  void manyPrograms() throws Exception {
    many("fuzz", 10_000, SEEDS_PER_JVM, mode -> mode);
  }

  /** The same under emulation. The answers are still those of this machine's interpreter. */
  @Test
  @Tag("long")
  void programsOnAArch64() throws Exception {
    many("fuzz-aarch64", 280, EMULATED_SEEDS_PER_JVM, Mode::emulated);
  }

  private static void many(String name, int count, int seedsPerJvm, UnaryOperator<Mode> place)
      throws Exception {
    String only = System.getProperty("fuzz.generator");
    List<ProgramGenerator> generators =
        only == null ? Generators.ALL : List.of(Generators.named(only));
    int seeds = Math.ceilDiv(Integer.getInteger("fuzz.count", count), generators.size());
    List<Batch> batches = new ArrayList<>();
    for (int done = 0; done < seeds; done += seedsPerJvm) {
      long first = Long.getLong("fuzz.seed", 0) + done;
      Mode mode = new Mode(Integer.getInteger("fuzz.mode", (int) (first / seedsPerJvm)));
      batches.add(new Batch(place.apply(mode), first, Math.min(seedsPerJvm, seeds - done)));
    }
    check(new Campaign(name, generators, 3), batches);
  }

  private static void check(Campaign campaign, List<Batch> batches) throws Exception {
    List<Failure> failures = campaign.run(batches);
    System.out.print(campaign.summary());
    assertEquals(List.of(), failures.stream().limit(3).toList(), failures.size() + " failed");
  }
}
