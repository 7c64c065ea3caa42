package dev.tenon.phase.inliner;

import dev.tenon.ir.Function;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Phase;
import org.osgi.service.component.annotations.Component;

/**
 * Binds calls to their targets and builds the targets' bodies in their place.
 *
 * <pre>invoke virtual size(list)   =>   guard has_class ArrayList list; field_get size list</pre>
 *
 * Bodies come from the pipeline's {@link Frontend}. Its {@link CallExpander}s get each call first.
 */
@Component(service = Phase.class)
public final class Inliner implements Phase {
  private static final Description DESCRIPTION =
      Description.of("inliner", "Binds calls to their targets and replaces them by the bodies.")
          .withOptions(Limits.options())
          .requiring(Description.JAVA_LEVEL);

  @Override
  public Description description() {
    return DESCRIPTION;
  }

  @Override
  public void run(Function function, Context context) {
    InlineTree tree = new Inlining(function, context, Limits.of(context)).run();
    if (context.remarking()) {
      for (InlineTree.Node call : tree.calls()) {
        context.remark(call.remark());
      }
    }
  }
}
