package dev.tenon.bench.workloads;

import dev.tenon.bench.workloads.apps.Caches;
import dev.tenon.bench.workloads.apps.Ciphers;
import dev.tenon.bench.workloads.apps.Compression;
import dev.tenon.bench.workloads.apps.Graphs;
import dev.tenon.bench.workloads.apps.HtmlPages;
import dev.tenon.bench.workloads.apps.JavaCompiler;
import dev.tenon.bench.workloads.apps.JsonBinding;
import dev.tenon.bench.workloads.apps.Messages;
import dev.tenon.bench.workloads.apps.PersistentCollections;
import dev.tenon.bench.workloads.apps.Templates;
import dev.tenon.bench.workloads.loops.EditDistance;
import dev.tenon.bench.workloads.loops.HeatFlow;
import dev.tenon.bench.workloads.loops.RadixSort;
import dev.tenon.bench.workloads.values.Ledger;
import dev.tenon.bench.workloads.values.Rays;
import dev.tenon.bench.workloads.values.WideIntegers;
import dev.tenon.bench.workloads.vectors.ByteScan;
import dev.tenon.bench.workloads.vectors.FirFilter;
import dev.tenon.bench.workloads.vectors.PixelBlend;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;

/** All workloads, group by group. */
public final class Catalog {
  /**
   * A workload that is not loaded yet.
   *
   * @param checksum what one run gives on any correct JVM
   */
  public record Entry(String group, String name, long checksum, Callable<Workload> maker) {
    public boolean answersTo(String word) {
      return name.equals(word) || group.equals(word);
    }
  }

  // A constructor reference would initialize its class, and so load every library.
  public static final List<Entry> ENTRIES =
      List.of(
          new Entry("apps", "bouncy-castle", 0xd0cabcba20b380a3L, () -> new Ciphers()),
          new Entry("apps", "caffeine", 0x45716f1ff053e38fL, () -> new Caches()),
          new Entry("apps", "ecj", 0xf8988b0fc23d16a3L, () -> new JavaCompiler()),
          new Entry("apps", "freemarker", 0x7d9c962c2fa01208L, () -> new Templates()),
          new Entry("apps", "gson", 0xb0f089f19fabdc44L, () -> new JsonBinding()),
          new Entry("apps", "jgrapht", 0x28c197ffb3bbf345L, () -> new Graphs()),
          new Entry("apps", "jsoup", 0x1bfe2d1e3668b0a3L, () -> new HtmlPages()),
          new Entry("apps", "protobuf", 0x5ba90334e8248d54L, () -> new Messages()),
          new Entry("apps", "scala", 0x9f46d4cf3f445cc0L, () -> new PersistentCollections()),
          new Entry("apps", "xz", 0x479f9df6f2a37f63L, () -> new Compression()),
          new Entry("loops", "edit-distance", 0xd1cea6eca0c65a88L, () -> new EditDistance()),
          new Entry("loops", "heat-flow", 0x2137bb997109b5c4L, () -> new HeatFlow()),
          new Entry("loops", "radix-sort", 0x59c034921566741fL, () -> new RadixSort()),
          new Entry("vectors", "byte-scan", 0x69af6e582a2ded8cL, () -> new ByteScan()),
          new Entry("vectors", "fir-filter", 0x2ad356eeba0125eaL, () -> new FirFilter()),
          new Entry("vectors", "pixel-blend", 0xa7635f6e78eac33cL, () -> new PixelBlend()),
          new Entry("values", "ledger", 0xc001c2016950e958L, () -> new Ledger()),
          new Entry("values", "rays", 0x85cfd433844238c8L, () -> new Rays()),
          new Entry("values", "wide-integers", 0xa3a174f4b13319a5L, () -> new WideIntegers()));

  private Catalog() {}

  public static Optional<Entry> find(String name) {
    return ENTRIES.stream().filter(entry -> entry.name().equals(name)).findFirst();
  }
}
