package dev.tenon.boot;

import java.util.List;
import jdk.vm.ci.code.CompilationRequest;
import jdk.vm.ci.code.CompilationRequestResult;
import jdk.vm.ci.hotspot.HotSpotCompilationRequestResult;
import jdk.vm.ci.hotspot.HotSpotJVMCIRuntime;
import jdk.vm.ci.hotspot.HotSpotVMConfigAccess;
import jdk.vm.ci.runtime.JVMCICompiler;
import jdk.vm.ci.runtime.JVMCICompilerFactory;
import jdk.vm.ci.runtime.JVMCIRuntime;

/**
 * HotSpot's top-tier compiler. It hands each request to the {@link Engine}, and turns requests away
 * until there is one.
 *
 * <p>Creating the shim must not wait for the boot thread, since that happens inside JVMCI's locks.
 * Nor may a request under {@code -Xbatch}, where the boot thread itself waits for compilations.
 */
final class Shim implements JVMCICompiler {
  private static final List<String> SUPPORTED_COLLECTORS = List.of("G1", "Parallel", "Serial");
  private static final List<String> OTHER_COLLECTORS = List.of("Z", "Shenandoah", "Epsilon");

  private final HotSpotVMConfigAccess config;
  private final Boot boot = Boot.INSTANCE;
  private final CompilationRequestResult outOfMemory =
      HotSpotCompilationRequestResult.failure("out of memory", true);

  /** Without an interpreter, HotSpot would repeat a request at once and for ever. */
  private final boolean retryWhileBooting;

  /** Turned away at once, a hot loop would ask thousands of times, and slow the boot down. */
  private final boolean waitWhileBooting;

  private Shim(HotSpotVMConfigAccess config) {
    this.config = config;
    this.retryWhileBooting = config.getFlag("UseInterpreter", Boolean.class);
    this.waitWhileBooting = config.getFlag("BackgroundCompilation", Boolean.class);
  }

  @Override
  public CompilationRequestResult compileMethod(CompilationRequest request) {
    try {
      return answer(request);
    } catch (OutOfMemoryError exhausted) {
      // HotSpot would print it on the application's output.
      return outOfMemory;
    }
  }

  private CompilationRequestResult answer(CompilationRequest request) {
    Engine engine = boot.engine();
    if (engine == null) {
      boot.start();
      engine = waitWhileBooting ? boot.awaitEngine() : null;
    }
    if (engine == null) {
      return HotSpotCompilationRequestResult.failure(
          "Tenon is not ready", retryWhileBooting && !boot.hasFailed());
    }
    Engine.Outcome outcome = engine.compile(request);
    return outcome.refusal() == null
        ? HotSpotCompilationRequestResult.success(outcome.inlinedBytecodes())
        : HotSpotCompilationRequestResult.failure(outcome.refusal(), outcome.retryable());
  }

  @Override
  public boolean isGCSupported(int collector) {
    for (String name : SUPPORTED_COLLECTORS) {
      if (config.getConstant("CollectedHeap::" + name, Integer.class, -1) == collector) {
        return true;
      }
    }
    return false;
  }

  /**
   * HotSpot would only ask at the first compilation, when the application is already running, and
   * beside C2 never.
   */
  static void stopUnlessCollectorIsSupported(HotSpotVMConfigAccess config) {
    for (String name : OTHER_COLLECTORS) {
      String flag = "Use" + name + "GC";
      if (config.getFlag(flag, Boolean.class, false)) {
        Exit.now(
            Exit.UNUSABLE_INPUT,
            "the "
                + name
                + " collector (-XX:+"
                + flag
                + ") is not supported; use one of "
                + String.join(", ", SUPPORTED_COLLECTORS),
            null);
      }
    }
  }

  /** Called while the VM starts, before {@code main}. */
  static final class Factory implements JVMCICompilerFactory {
    @Override
    public String getCompilerName() {
      return "tenon";
    }

    @Override
    public JVMCICompiler createCompiler(JVMCIRuntime runtime) {
      Shim shim =
          new Shim(new HotSpotVMConfigAccess(((HotSpotJVMCIRuntime) runtime).getConfigStore()));
      stopUnlessCollectorIsSupported(shim.config);
      shim.boot.startEvenIfIdle();
      return shim;
    }
  }
}
