package dev.tenon.hotspot.lowering;

import dev.tenon.analysis.internal.Leftovers;
import dev.tenon.hotspot.vm.VmCompilation;
import dev.tenon.ir.Function;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Phase;
import org.osgi.service.component.annotations.Component;

/** Replaces every Java op by what it means on HotSpot. */
@Component
public final class LoweringPhase implements Phase {
  private static final Description DESCRIPTION =
      Description.of("lowering", "Spells out HotSpot's objects, barriers, locks and calls.")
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
    return "hotspot";
  }

  @Override
  public void run(Function function, Context context) {
    if (!(function.compilation() instanceof VmCompilation compilation)) {
      throw new IllegalArgumentException("lowering needs a method of a running HotSpot VM");
    }
    Leftovers.remark(function, context);
    Composites.expand(function);
    new Lowering(function, compilation, context).run();
  }
}
