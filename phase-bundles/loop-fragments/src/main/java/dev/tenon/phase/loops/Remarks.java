package dev.tenon.phase.loops;

import dev.tenon.explain.Remark;
import dev.tenon.ir.Position;
import dev.tenon.plugin.Context;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells the user about loops. Each round looks at a loop anew, but a refusal is told only once. */
final class Remarks {
  private record Refusal(@Nullable Position position, String message) {}

  private final Context context;
  private final Set<Refusal> refusals = new HashSet<>(0);

  Remarks(Context context) {
    this.context = context;
  }

  void hoisted(@Nullable Position position, int count) {
    if (count > 0 && context.detailing()) {
      context.remark(Remark.Kind.DETAIL, position, "instructions hoisted: " + count);
    }
  }

  void tookUsualSide(@Nullable Position position) {
    if (context.remarking()) {
      context.remark(
          Remark.Kind.LOOP_TRANSFORMED,
          position,
          "loop rid of an invariant branch, by a bet on its usual side");
    }
  }

  void did(@Nullable Position position, Transformation transformation) {
    if (context.remarking()) {
      context.remark(Remark.Kind.LOOP_TRANSFORMED, position, "loop " + transformation.outcome());
    }
  }

  /** Without a transformation, it is about the main loop that the policy did not get to plan. */
  void declined(@Nullable Position position, @Nullable Transformation wanted, String reason) {
    if (context.remarking()) {
      String outcome = wanted == null ? "unrolled" : wanted.outcome();
      String message = "loop not " + outcome + ": " + reason;
      if (refusals.add(new Refusal(position, message))) {
        context.remark(Remark.Kind.LOOP_NOT_TRANSFORMED, position, message);
      }
    }
  }
}
