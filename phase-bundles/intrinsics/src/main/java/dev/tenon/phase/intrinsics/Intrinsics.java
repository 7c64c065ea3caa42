package dev.tenon.phase.intrinsics;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Invocation;
import dev.tenon.ir.Op;
import dev.tenon.model.JavaMethod;
import dev.tenon.plugin.CallExpander;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Phase;
import java.util.ArrayList;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Replaces calls of well-known library methods by instructions.
 *
 * <pre>invoke Integer.bitCount(x)   =>   bit_count x</pre>
 *
 * An inliner offers it each call as it is met. As a phase it takes the calls that are left.
 */
@Component(service = Phase.class)
public final class Intrinsics implements Phase, CallExpander {
  private static final Description DESCRIPTION =
      Description.of("intrinsics", "Replaces calls of well-known library methods by instructions.")
          .requiring(Description.JAVA_LEVEL);

  private static final Table TABLE = Table.standard();

  @Override
  public Description description() {
    return DESCRIPTION;
  }

  @Override
  public void run(Function function, Context context) {
    List<Instruction> invokes = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Instruction each = block.first(); each != null; each = each.next()) {
        if (each.op() == Op.INVOKE
            && TABLE.find(each.attribute(Invocation.class).method()) != null
            && !SlowPath.holds(each)) {
          invokes.add(each);
        }
      }
    }
    context.stress().shuffle(invokes);
    Builder builder = new Builder(function);
    for (Instruction invoke : invokes) {
      // No intrinsic asks how often its call runs.
      if (CallSite.rebuild(invoke, builder, 1, site -> expand(site, context))
          && context.remarking()) {
        String name = invoke.attribute(Invocation.class).method().fullName();
        context.remark(invoke.requiredState().position(), name + ": built as an intrinsic");
      }
    }
  }

  @Override
  public boolean expand(CallSite site, Context context) {
    Intrinsic intrinsic = TABLE.find(site.method());
    return intrinsic != null && selectsItsMethod(site) && intrinsic.build(site, context);
  }

  private static boolean selectsItsMethod(CallSite site) {
    return switch (site.invocation().dispatch()) {
      case STATIC, DIRECT -> true;
      // Arrays override nothing.
      case VIRTUAL -> site.method().is(JavaMethod.Trait.BOUND) || Sites.receiverArray(site) != null;
      case INTERFACE -> false;
    };
  }
}
