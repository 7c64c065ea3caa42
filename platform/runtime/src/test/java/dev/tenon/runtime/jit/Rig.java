package dev.tenon.runtime.jit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.boot.Engine.Outcome;
import dev.tenon.code.MachineCode;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Function;
import dev.tenon.ir.Op;
import dev.tenon.plugin.CodeUnit;
import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Pass;
import dev.tenon.plugin.Phase;
import dev.tenon.runtime.Fakes;
import dev.tenon.runtime.bisect.Probe;
import dev.tenon.runtime.pipeline.Catalog;
import dev.tenon.runtime.pipeline.Generation;
import dev.tenon.runtime.report.ReportDesk;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;

/** A live compiler on fakes. Plug-ins whose names begin with "guest" are not shipped. */
final class Rig {
  static final Phase PARSER = parser("parser", (function, _) -> parse(function));

  final FakeVm vm = new FakeVm();
  final List<String> blamed = new CopyOnWriteArrayList<>();
  final List<Integer> released = new CopyOnWriteArrayList<>();
  final LiveCompiler compiler;

  private final ByteArrayOutputStream log = new ByteArrayOutputStream();
  private final Path directory;
  private int generations;

  record FakePass(Description description, BiConsumer<CodeUnit, Context> body) implements Pass {
    @Override
    public void run(CodeUnit unit, Context context) {
      body.accept(unit, context);
    }
  }

  Rig(Path directory, Map<String, String> settings) {
    this.directory = directory;
    compiler =
        new LiveCompiler(
            vm,
            Settings.from(settings),
            Logs.to(log),
            new Statistics(false),
            Probe.NONE,
            ReportDesk.NONE,
            new Chronicle(vm, Settings.from(settings), Logs.to(log), blamed::add),
            (_, failure) -> blamed.add(failure.step()));
  }

  /** Gives an empty function a body. */
  static void parse(Function function) {
    if (function.entry().first() == null) {
      new Builder(function).at(function.entry()).exit(Op.RETURN);
    }
  }

  /** A phase that no pipeline can do without. */
  static Phase parser(String name, BiConsumer<Function, Context> body) {
    return new Fakes.FakePhase(
        Description.of(name, "").providing(Description.PARSED).breaking(Description.EMPTY), body);
  }

  static Phase phase(String name, BiConsumer<Function, Context> body) {
    return new Fakes.FakePhase(Description.of(name, ""), body);
  }

  /** The next generation, with these phases, and these passes before the target's one. */
  Candidate candidate(List<Phase> phases, Pass... passes) {
    List<String> passNames = new ArrayList<>();
    for (Pass pass : passes) {
      passNames.add(pass.description().name());
    }
    passNames.add("encoding");
    String manifest =
        "version: 1\nphases: %s\ntarget: {name: toy, passes: %s}"
            .formatted(
                phases.stream().map(phase -> phase.description().name()).toList(), passNames);
    Catalog catalog =
        new Catalog(
            phases,
            List.of(new Fakes.FakeTarget(Description.of("toy", ""))),
            List.of(passes),
            List.of(new Fakes.FakeLinkage("vm", "toy")));
    Fakes.FakeHost host = new Fakes.FakeHost(Set.of(Description.PARSED));
    Generation generation = Generation.resolve(Fakes.manifest(directory, manifest), catalog, host);
    int number = ++generations;
    return new Candidate(number, host, generation, Rig::isShipped, () -> released.add(number));
  }

  private static boolean isShipped(Object plugin) {
    return !(plugin instanceof Phase phase && phase.description().name().startsWith("guest"))
        && !(plugin instanceof Pass pass && pass.description().name().startsWith("guest"));
  }

  void publish(Phase... phases) {
    compiler.publish(candidate(List.of(phases)));
  }

  /** Asks for the method of this name, as the VM would. */
  Outcome ask(String name) {
    return ask(name, new ArrayList<>());
  }

  Outcome ask(String name, List<MachineCode> installed) {
    return compiler.answer(
        Fakes.compilation("p.A::" + name + "()V", Compilation.METHOD_ENTRY, installed));
  }

  /** One part of the status, as text. */
  String status(String key) {
    return Objects.toString(compiler.status().get(key));
  }

  void assertLogged(String text) {
    assertTrue(log.toString(UTF_8).contains(text), log.toString(UTF_8));
  }

  /** Waits for background work. The limit only keeps a fault from hanging the build. */
  static void await(BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      assertTrue(System.nanoTime() - start < Duration.ofMinutes(2).toNanos(), "it never happened");
      LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
    }
  }
}
