package dev.tenon.phase.loops;

import dev.tenon.ir.Position;
import dev.tenon.plugin.Context;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells the user about loops. Each round looks at a loop anew, but a refusal is told only once. */
final class Remarks {
  private final Context context;
  private final Set<String> refusals = new HashSet<>(0);

  Remarks(Context context) {
    this.context = context;
  }

  void hoisted(@Nullable Position position, int count) {
    if (count > 0 && context.remarking()) {
      context.remark(position, "instructions hoisted: " + count);
    }
  }

  void did(@Nullable Position position, Transformation transformation) {
    if (context.remarking()) {
      context.remark(position, "loop " + transformation.outcome());
    }
  }

  /** Without a transformation, it is about the main loop that the policy did not get to plan. */
  void declined(@Nullable Position position, @Nullable Transformation wanted, String reason) {
    if (context.remarking()) {
      String outcome = wanted == null ? "given a main loop" : wanted.outcome();
      String message = "loop not " + outcome + ": " + reason;
      if (refusals.add(position + message)) {
        context.remark(position, message);
      }
    }
  }
}
