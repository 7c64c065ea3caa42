package dev.tenon.itests.scale;

import dev.tenon.code.MachineCode;
import dev.tenon.ir.Block;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.itests.jit.Programs;
import dev.tenon.platform.JitHost;
import dev.tenon.plugin.Compilation;
import dev.tenon.runtime.Home;
import dev.tenon.runtime.manifest.ManifestReader;
import dev.tenon.runtime.osgi.Bundles;
import dev.tenon.runtime.osgi.Deployment;
import dev.tenon.runtime.pipeline.Generation;
import dev.tenon.runtime.pipeline.Observer;
import dev.tenon.runtime.pipeline.Pipeline;
import dev.tenon.runtime.pipeline.Runner;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * The distribution's default pipeline, run on the caller's thread in a JVM made by {@link #launch}.
 *
 * <p>That JVM has C1 alone. So the compiler runs as the same code as in an application, and there
 * is no profile by which to leave a path out. Nor is there another pipeline to fall back on.
 */
final class Compiler {
  private final JitHost host;
  private final Pipeline pipeline;

  Compiler() {
    Home home = new Home(Path.of(System.getProperty("tenon.home")));
    // Started from a daemon, the framework's threads do not keep the JVM alive.
    Deployment deployment =
        CompletableFuture.supplyAsync(() -> Bundles.loadWithHost(home, List.of())).join();
    host = deployment.host("the distribution");
    pipeline =
        Generation.resolve(
                ManifestReader.read(home.manifest("default"), home), deployment.catalog(), host)
            .pipeline();
  }

  /** Runs a class's {@code main} in a JVM that can make a compiler. */
  static Programs.Result launch(Class<?> main, String... arguments) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                Programs.JAVA,
                "-XX:+UnlockExperimentalVMOptions",
                "-XX:+EnableJVMCI",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx1g",
                "--sun-misc-unsafe-memory-access=allow",
                "-XX:CompileCommand=quiet",
                "-XX:CompileCommand=dontinline," + Bodies.class.getName() + "::risky",
                "-Xbootclasspath/a:" + Programs.HOME.resolve("lib/boot.zip"),
                "--add-modules=jdk.internal.vm.ci",
                "--add-exports=jdk.internal.vm.ci/jdk.vm.ci.services=ALL-UNNAMED",
                "-Dtenon.home=" + Programs.HOME,
                "-cp",
                Path.of(main.getProtectionDomain().getCodeSource().getLocation().toURI())
                    + ":"
                    + Programs.HOME.resolve("lib/platform/*"),
                main.getName()));
    command.addAll(List.of(arguments));
    return Programs.run(Programs.process(main.getSimpleName(), command));
  }

  /** Code that is ready to be installed. */
  record Product(Function function, MachineCode code) {
    Object install() {
      return function.compilation().install(code);
    }

    /** The instructions, and the slots of their frame states, which the VM must be told of. */
    long size() {
      long size = 0;
      for (Block block : function.blocks()) {
        for (Instruction at = block.first(); at != null; at = at.next()) {
          size += 1 + (at.state() == null ? 0 : at.requiredState().slotCount());
        }
      }
      return size;
    }
  }

  Product compile(Specimen specimen, boolean verifying, Observer observer) {
    return compile(host.begin(specimen.request(), _ -> false), verifying, observer);
  }

  /** Starts a compilation that may inline methods which the JVM's own Tenon has declined. */
  Compilation begin(Object request) {
    return host.begin(request, _ -> true);
  }

  Product compile(Compilation compilation, boolean verifying, Observer observer) {
    Function function = new Function(compilation);
    observer.begun(function);
    Runner runner = new Runner(pipeline, verifying, observer);
    runner.runPhases(function);
    return new Product(function, runner.runTarget(function));
  }

  /** Fails unless all of the method becomes code that gives the right answers. */
  void prove(Specimen specimen) throws ReflectiveOperationException {
    specimen.check(compileWhole(specimen).install());
  }

  /** Compiles with every check on, and fails if some of the method is left out. */
  Product compileWhole(Specimen specimen) {
    Product product = compile(specimen, true, new NothingLeftOut());
    if (product.code().bytes().length < specimen.parts) {
      throw new AssertionError(product.function().name() + " has been folded away");
    }
    return product;
  }

  /** The parser leaves code to the interpreter by ending a path with a deoptimization. */
  private static final class NothingLeftOut implements Observer {
    @Override
    public void afterPhase(String step, Function function) {
      for (Block block : step.equals("parser") ? function.blocks() : List.<Block>of()) {
        Instruction end = block.terminator();
        if (end.op() == Op.DEOPTIMIZE) {
          throw new AssertionError("the code stops at " + end.requiredState().position());
        }
      }
    }

    @Override
    public boolean wantsRemarks() {
      return false;
    }

    @Override
    public void timed(String step, long nanoseconds) {}
  }
}
