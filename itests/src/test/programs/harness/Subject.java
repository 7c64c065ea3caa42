package harness;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.vm.ci.hotspot.HotSpotJVMCIRuntime;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.hotspot.VMField;
import jdk.vm.ci.runtime.JVMCI;

/**
 * A method whose code is under test, with the proofs that Tenon's code ran. In the interpreter
 * actions run once and nothing is demanded.
 *
 * <p>The proofs rest on the launch: top-tier code can only be Tenon's, {@code -Xbatch} keeps code
 * from arriving unseen, and no method of a class named {@code *Cases} is inlined into a caller.
 */
public final class Subject {
  private static final int TOP_TIER = 4;
  private static final int MAX_WARMING_CALLS = 200_000;
  private static final int MISSES_BEFORE_WAITING = 32;
  private static final int MIN_PROBES = 10;
  private static final int MAX_ATTEMPTS = 20;
  private static final boolean INLINING = Boolean.getBoolean("harness.inlining");

  private static final boolean OPTIMIZING = Boolean.getBoolean("harness.optimizing");

  private static boolean proving;

  private final String name;
  private final HotSpotResolvedJavaMethod method;

  Subject(Method reflected) {
    name = reflected.getDeclaringClass().getName() + "::" + reflected.getName();
    method =
        proving
            ? (HotSpotResolvedJavaMethod)
                JVMCI.getRuntime().getHostJVMCIBackend().getMetaAccess().lookupJavaMethod(reflected)
            : null;
  }

  /** The one method of that name. */
  public static Subject of(Class<?> holder, String name) {
    List<Method> found =
        Stream.of(holder.getDeclaredMethods()).filter(each -> each.getName().equals(name)).toList();
    if (found.size() != 1) {
      throw new IllegalArgumentException(holder + " has " + found.size() + " methods " + name);
    }
    return new Subject(found.getFirst());
  }

  /** Declares that this JVM runs Tenon. */
  public static void demandProofs() {
    proving = true;
  }

  /** Whether calls now enter top-tier code. */
  public boolean isCompiled() {
    return method.hasCompiledCodeAtLevel(TOP_TIER);
  }

  /** Waits for a compilation that is under way, and tells whether there was one or is code. */
  boolean getsCodeAfterAll() {
    return CompileQueue.awaits(name) || isCompiled();
  }

  /** Whether Tenon has code that enters one of the method's loops. Always so in the interpreter. */
  private boolean hasLoopCode() {
    return !proving
        || IntStream.range(0, method.getCodeSize())
            .anyMatch(bci -> method.hasCodeAtLevel(bci, TOP_TIER));
  }

  /** Repeats the action until the method has Tenon's code. */
  public Subject warm(Callable<?> action) throws Exception {
    action.call();
    for (int calls = 0; proving && !isCompiled(); calls++) {
      require(calls < MAX_WARMING_CALLS || getsCodeAfterAll(), "never got Tenon's code");
      action.call();
    }
    return this;
  }

  /** The result of an action that begins in Tenon's code, whatever becomes of that. */
  public Object enters(Callable<?> action) {
    require(!proving || isCompiled(), "has no code of Tenon's");
    return Outcome.of(action);
  }

  /**
   * The result of an action that begins in Tenon's code, where an inlined callee invalidates it.
   */
  public Object leaves(Callable<?> action) {
    int compilations = compilations();
    Object result = enters(action);
    require(
        !proving || !INLINING || !isCompiled() || wasCompiledSince(compilations),
        "kept its code, and gave " + Outcome.describe(result));
    return result;
  }

  /** A loop that goes on in the interpreter may have its method compiled again. */
  private boolean wasCompiledSince(int compilations) {
    CompileQueue.awaits(name); // Code is installed before it is logged.
    return compilations() > compilations;
  }

  /** The result of an action that begins in Tenon's code, and leaves it valid at the first try. */
  public Object keeps(Callable<?> action) {
    Object result = enters(action);
    require(!proving || isCompiled(), "lost its code, and gave " + Outcome.describe(result));
    return result;
  }

  /**
   * The result of an action that Tenon's code survives. An attempt that deoptimizes must give the
   * same, and is followed by more warming.
   */
  public Object stays(Callable<?> warming, Callable<?> action) throws Exception {
    String first = null;
    for (int attempt = 0; ; attempt++) {
      require(attempt < MAX_ATTEMPTS, "keeps losing Tenon's code");
      int compilations = warm(warming).compilations();
      String result = Outcome.describe(enters(action));
      first = first == null ? result : first;
      require(result.equals(first), "gave " + first + " and then " + result);
      if (!proving || (isCompiled() && compilations() == compilations)) {
        return result;
      }
    }
  }

  /**
   * As {@link #stays}. With all phases at work, the action may add only so many bytes to its
   * thread's allocation counter.
   */
  public Object allocatesAtMost(long bytes, Callable<?> warming, Callable<?> action)
      throws Exception {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long[] allocated = {0};
    warm(warming); // The first call from compiled code after this may still go to the interpreter.
    Object result =
        stays(
            warming,
            () -> {
              long before = threads.getCurrentThreadAllocatedBytes();
              Object given = action.call();
              allocated[0] = threads.getCurrentThreadAllocatedBytes() - before;
              return given;
            });
    require(
        !proving || !OPTIMIZING || allocated[0] <= bytes, "allocated " + allocated[0] + " bytes");
    return result;
  }

  /**
   * The result of the method's only call, whose loop must move into Tenon's code and stay there.
   * The loop runs the given probe now and then, which tells whether it has stayed long enough.
   */
  public Object replacesOnStack(Function<BooleanSupplier, ?> call) {
    int[] probesInCode = {0};
    int[] misses = {0};
    Object result =
        call.apply(
            () -> {
              if (!hasLoopCode() && ++misses[0] % MISSES_BEFORE_WAITING == 0) {
                CompileQueue.awaits(name);
              }
              probesInCode[0] = hasLoopCode() ? probesInCode[0] + 1 : 0;
              return probesInCode[0] >= MIN_PROBES;
            });
    require(probesInCode[0] >= MIN_PROBES, "did not stay in Tenon's code for its loop");
    return result;
  }

  /** Demands that the latest code has inlined these methods, if the pipeline inlines at all. */
  public Subject requireInlined(String... callees) {
    return requireRemarks(callees, ": inlined");
  }

  /**
   * Demands that the latest code makes a loop's range checks before it, if all phases are at work.
   * Without tiers the library may have no profile yet, and its loops then seem too short for that.
   */
  public Subject requirePredicated() {
    boolean tiered =
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
            .getVMOption("TieredCompilation")
            .getValue()
            .equals("true");
    return OPTIMIZING && tiered
        ? requireRemarks(new String[] {"checks"}, " moved before the loop")
        : this;
  }

  void requireBuilt(Builds builds) {
    if (proving && Stream.of(builds.stub()).allMatch(Subject::vmHas)) {
      requireRemarks(builds.value(), ": built by an intrinsic");
    }
  }

  private static boolean vmHas(String stub) {
    Map<String, VMField> fields = HotSpotJVMCIRuntime.runtime().getConfigStore().getFields();
    VMField field =
        fields.getOrDefault("StubRoutines::" + stub, fields.get("CompilerToVM::Data::" + stub));
    return !field.value.equals(0L) && !field.value.equals(false);
  }

  private Subject requireRemarks(String[] callees, String decision) {
    if (proving && INLINING) {
      if (compilations() == 0) {
        CompileQueue.awaits(name); // Code is installed before it is logged.
      }
      for (String callee : callees) {
        List<String> remarks =
            Log.latestRemarks(name).stream().filter(remark -> remark.contains(callee)).toList();
        require(
            remarks.stream().anyMatch(remark -> remark.contains(decision)),
            "lacks the remark '" + callee + decision + "' among " + remarks);
      }
    }
    return this;
  }

  /** How often Tenon has compiled the method. */
  public int compilations() {
    return proving ? Log.compilations(name) : 0;
  }

  private void require(boolean condition, String complaint) {
    if (!condition) {
      throw new AssertionError(name + " " + complaint);
    }
  }
}
