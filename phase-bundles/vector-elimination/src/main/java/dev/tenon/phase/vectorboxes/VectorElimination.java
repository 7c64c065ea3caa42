package dev.tenon.phase.vectorboxes;

import dev.tenon.analysis.DeadCode;
import dev.tenon.ir.Block;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Phase;
import org.osgi.service.component.annotations.Component;

/**
 * Lets vectors travel without their objects, and makes an object only where one escapes.
 *
 * <pre>loop(b) { b = box(unbox(b) + x) } keep(b)   =>   loop(v) { v = v + x } keep(box(v))</pre>
 *
 * A box is immutable and its identity means nothing, so it may be made again anywhere. Polls are
 * never touched.
 */
@Component
public final class VectorElimination implements Phase {
  static final Option<Boolean> REBOX =
      Option.flag("rebox", true, "Allocate a box where it escapes, not where it was made.");
  static final Option<Boolean> REBOX_AT_CALLS =
      Option.flag("rebox-at-calls", true, "Do that also for a box that is passed to a call.");
  private static final Description DESCRIPTION =
      Description.of("vector-elimination", "Keeps vectors out of the objects of the Vector API.")
          .withOptions(REBOX, REBOX_AT_CALLS)
          .requiring(Description.JAVA_LEVEL);

  @Override
  public Description description() {
    return DESCRIPTION;
  }

  @Override
  public void run(Function function, Context context) {
    if (!hasBox(function)) {
      return;
    }
    DeadCode.remove(function);
    Boxes boxes = new Boxes(function);
    Preparation.run(function, boxes);
    new Placement(function, boxes, context).decide();
    new Rewriting(function, boxes).run();
    DeadCode.remove(function);
    if (context.remarking()) {
      new Remarks(function, context).leave(boxes);
    }
  }

  private static boolean hasBox(Function function) {
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.op() == Op.VECTOR_BOX) {
          return true;
        }
      }
    }
    return false;
  }
}
