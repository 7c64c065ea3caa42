package dev.tenon.runtime.pipeline;

import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tenon.code.MachineCode;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Pass;
import dev.tenon.plugin.Phase;
import dev.tenon.plugin.Target;
import dev.tenon.runtime.Fakes;
import dev.tenon.runtime.Home;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.manifest.Manifest;
import dev.tenon.runtime.manifest.ManifestReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.function.Executable;

/** A small compiler and a directory of manifests for it. In their text, ~ is a line break. */
final class Toy {
  static final Option<Integer> DEPTH = Option.integer("depth", 4, 0, 100, "How deep.");
  static final Option<Double> SHARE = Option.number("share", 0.5, 0, 1, "");
  static final Option<Boolean> EAGER = Option.flag("eager", false, "");
  static final Option<String> LABEL = Option.text("label", "none", "");

  static final Catalog CATALOG =
      new Catalog(
          List.of(
              phase(named("read").requiring("empty").providing("high").breaking("empty")),
              phase(named("fold").withOptions(DEPTH, SHARE, EAGER, LABEL)),
              phase(named("inline").requiring("high")),
              phase(named("lower").requiring("high").providing("low").breaking("high")),
              phase(named("needy").requiring("magic"))),
          List.of(new ToyTarget("toy"), new ToyTarget("variant")),
          List.of(
              pass(named("peephole").requiring("selected").withOptions(DEPTH)),
              pass(allocator("greedy"))),
          List.of(new Fakes.FakeLinkage("other", "toy"), new Fakes.FakeLinkage("vm", "toy")));

  private final Path directory;

  private record ToyTarget(String name) implements Target {
    @Override
    public Description description() {
      return named(name).withOptions(EAGER);
    }

    @Override
    public boolean supports(Op op, Kind kind, Machine machine) {
      return machine.features().contains(op.mnemonic());
    }

    @Override
    public Target configured(Option.Values options) {
      return options.of(EAGER) ? new ToyTarget("eager-" + name) : this;
    }

    @Override
    public List<Pass> passes() {
      return List.of(
          pass(named("select").requiring("low").providing("selected")),
          pass(allocator("allocate")),
          Pass.of(
              named("encode").requiring("allocated").providing(Description.ENCODED),
              (unit, _) -> unit.put(MachineCode.class, Fakes.CODE)));
    }

    @Override
    public Map<String, Set<String>> cpus() {
      return Map.of("old", Set.of(), "future", Set.of("abs", "fma"));
    }
  }

  /** Ships the manifests {@code default} and {@code minimal}. */
  Toy(Path directory) {
    this.directory = directory;
    write(
        "pipelines/default.yaml",
        "version: 1~phases: [read, inline, fold, lower, fold: {id: late}]");
    write("pipelines/minimal.yaml", "version: 1~phases: [read, lower]");
  }

  private static Description named(String name) {
    return Description.of(name, "Does " + name + ".");
  }

  private static Description allocator(String name) {
    return named(name).requiring("selected").providing("allocated").breaking("selected");
  }

  private static Phase phase(Description description) {
    return Fakes.phase(description);
  }

  private static Pass pass(Description description) {
    return Pass.of(description, (_, _) -> {});
  }

  Path write(String name, String text) {
    try {
      Files.createDirectories(directory.resolve(name).getParent());
      return Files.writeString(directory.resolve(name), text.replace('~', '\n'));
    } catch (IOException cause) {
      throw new UncheckedIOException(cause);
    }
  }

  Manifest read(Path file) {
    return ManifestReader.read(file, new Home(directory));
  }

  Manifest read(String text) {
    return read(write("m.yaml", text));
  }

  static Generation resolve(Manifest manifest) {
    return Generation.resolve(manifest, CATALOG, new Fakes.FakeHost(Set.of("low")));
  }

  Generation resolve(String text) {
    return resolve(read(text));
  }

  /** The edits start in line 3. */
  Generation extend(String edits) {
    return resolve("version: 1~extends: default~" + edits);
  }

  /** The message, with paths relative to the directory. */
  String refusal(Executable action) {
    return assertThrows(InputException.class, action).getMessage().replace(directory + "/", "");
  }

  static String ids(List<? extends Step<?>> steps) {
    return steps.stream().map(Step::id).collect(Collectors.joining(" "));
  }
}
