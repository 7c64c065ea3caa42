package dev.tenon.aot.lowering;

import dev.tenon.analysis.internal.Leftovers;
import dev.tenon.aot.program.NativeCompilation;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import dev.tenon.plugin.CallExpander;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Host;
import dev.tenon.plugin.NativeLinkage;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Phase;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/**
 * Replaces every Java op by what it means with no JVM. As an expander it keeps the inliner out of
 * the library's methods that this host builds itself.
 */
@Component(service = Phase.class)
public final class LoweringPhase implements Phase, CallExpander {
  static final Option<Integer> STACK =
      Option.integer(
          "stack-kilobytes",
          1024,
          1,
          1 << 20,
          "How much stack the calls below a function may take before it reports an overflow.");

  static final Option<String> ALLOCATOR =
      Option.text(
          "allocator",
          "malloc",
          "The C function that gives the memory for a new record in an array of pointers.");

  private static final Description DESCRIPTION =
      Description.of("lowering", "Spells out arrays, calls and error codes for callers in C.")
          .withOptions(STACK, ALLOCATOR)
          .requiring(Description.JAVA_LEVEL)
          .providing(Description.LOWERED)
          .breaking(Description.JAVA_LEVEL, Description.RESHAPED);

  /** Made by the component runtime. */
  public LoweringPhase() {}

  @Override
  public Description description() {
    return DESCRIPTION;
  }

  @Override
  public String host() {
    return NativeLinkage.HOST;
  }

  @Override
  public @Nullable Objection objection(Option.Values options, Host host) {
    String allocator = options.of(ALLOCATOR);
    return allocator.matches("[A-Za-z_]\\w*")
        ? null
        : new Objection(ALLOCATOR, "must be the name of a C function, not '" + allocator + "'");
  }

  @Override
  public void run(Function function, Context context) {
    NativeCompilation compilation = (NativeCompilation) function.compilation();
    if (compilation.program().isOfKernels()) {
      KernelObstacles.checkSignature(compilation);
      compilation.setGroupSize(context.target().groupSize());
    }
    Library.expandRest(function);
    Leftovers.remark(function, context);
    Preparation.run(function);
    Obstacles.check(function, compilation);
    if (compilation.program().isOfKernels()) {
      KernelObstacles.checkCalls(function, compilation);
    }
    Set<Instruction> collected = new Lifetimes(function, compilation).check();
    new Tracing(compilation).trace(function);
    new Lowering(function, compilation, collected, context).run();
    if (compilation.program().isOfKernels()) {
      KernelObstacles.checkAllocations(function, compilation);
    }
  }

  @Override
  public boolean expand(CallSite site, Context context) {
    return Library.expand(site);
  }

  /** An object that crosses a call needs memory, and one that is returned cannot have any. */
  @Override
  public boolean favours(JavaMethod callee) {
    if (callee.result() == Storage.REF) {
      return true;
    }
    for (int i = 0; i < callee.parameters().size(); i++) {
      JavaClass type = callee.parameterType(i);
      if (type != null && type.storage() == Storage.REF && !type.isArray()) {
        return true;
      }
    }
    return false;
  }
}
