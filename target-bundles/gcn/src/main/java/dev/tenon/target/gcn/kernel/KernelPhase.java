package dev.tenon.target.gcn.kernel;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;
import dev.tenon.plugin.CallExpander;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.NativeLinkage;
import dev.tenon.plugin.Phase;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/**
 * Builds the calls of the kernel library, and tells the optimizer what a launch guarantees: that
 * the index is not negative, and that no array argument is null.
 */
@Component(service = Phase.class)
public final class KernelPhase implements Phase, CallExpander {
  private static final String LIBRARY = "dev.tenon.gpu.Gpu";
  private static final String ATOMICS = "dev.tenon.gpu.Atomics";

  private static final Description DESCRIPTION =
      Description.of("gcn-kernel", "Builds the calls of the kernel library for AMD GPUs.")
          .requiring(Description.JAVA_LEVEL);

  /** Made by the component runtime. */
  public KernelPhase() {}

  @Override
  public Description description() {
    return DESCRIPTION;
  }

  @Override
  public String host() {
    return NativeLinkage.HOST;
  }

  @Override
  public void run(Function function, Context context) {
    if (!isForGcn(context)) {
      return;
    }
    for (int i = 0; i < function.entry().parameterCount(); i++) {
      Parameter parameter = function.entry().parameter(i);
      if (parameter.kind() == Kind.REF) {
        parameter.setType(parameter.type().withNullness(Type.Nullness.NEVER));
      } else if (i == 0 && parameter.type().equals(Type.I32)) {
        parameter.setType(Type.INDEX);
      }
    }
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.op() == Op.ARRAY_LENGTH
            && at.operand(0).unrefined() instanceof Instruction array
            && GcnOp.of(array) == GcnOp.SHARED
            && array.operand(0).type().isWithin(Type.LENGTH)) {
          at.replaceWith(array.operand(0));
          at.remove();
        }
      }
    }
  }

  @Override
  public boolean expand(CallSite site, Context context) {
    if (!isForGcn(context)) {
      return false;
    }
    String holder = site.method().holder().name();
    Value result =
        holder.equals(ATOMICS)
            ? atomic(site)
            : holder.equals(LIBRARY) ? libraryCall(site, context.target().groupSize()) : null;
    if (result != null) {
      site.returns(result.kind() == Kind.VOID ? null : result);
    }
    return result != null;
  }

  private static boolean isForGcn(Context context) {
    return context.target().architecture().equals(GcnOp.ARCHITECTURE);
  }

  private static Value atomic(CallSite site) {
    String name = site.method().name().replaceAll("(?=[A-Z])", "_").toUpperCase(Locale.ROOT);
    return GcnOp.valueOf("ATOMIC_" + name)
        .build(site.builder(), site.resultType(), site.arguments());
  }

  /** Null for a method that is compiled from its bytecode. */
  private static @Nullable Value libraryCall(CallSite site, int groupSize) {
    Builder builder = site.builder();
    return switch (site.method().name()) {
      case "groupId" ->
          GcnOp.GROUP_ID.build(builder, Type.range(Kind.I32, 0, Integer.MAX_VALUE / groupSize));
      case "localId" -> GcnOp.LOCAL_ID.build(builder, Type.range(Kind.I32, 0, groupSize - 1));
      case "groupSize" -> builder.i32(groupSize);
      case "barrier" -> GcnOp.BARRIER.build(builder, Type.VOID);
      case "ballot" -> GcnOp.BALLOT.build(builder, Type.I64, site.arguments());
      case "readLane" ->
          site.method().result() == Storage.INT
              ? GcnOp.READ_LANE.build(builder, Type.I32, site.arguments())
              : null;
      case "sharedInts",
          "sharedLongs",
          "sharedFloats",
          "sharedDoubles",
          "sharedShorts",
          "sharedBytes" ->
          shared(site);
      default -> null;
    };
  }

  /** No two calls are built at the same count of values, and a copy of one keeps its number. */
  private static Value shared(CallSite site) {
    Builder builder = site.builder();
    JavaClass type = Objects.requireNonNull(site.method().resultType());
    return GcnOp.SHARED.build(
        builder,
        Type.exactly(type),
        site.argument(0),
        builder.i32(Objects.requireNonNull(type.component()).storage().bytes()),
        builder.i32(builder.function().valueCount()));
  }
}
