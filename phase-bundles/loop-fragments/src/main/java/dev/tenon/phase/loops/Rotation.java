package dev.tenon.phase.loops;

import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.analysis.internal.Copying;
import dev.tenon.analysis.internal.Fragment;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Moves a loop's test from its top to its bottom, with a copy in front.
 *
 * <pre>while (test) { body }   =>   if (test) do { body } while (test)</pre>
 *
 * The poll moves to the new header and keeps its state, so the interpreter would test once more.
 *
 * @param body the {@link #bodyOf} the loop
 */
record Rotation(CanonicalLoop loop, Block body) implements Transformation {
  /** The block that would become the header; null if the loop cannot be rotated. */
  static @Nullable Block bodyOf(CanonicalLoop loop) {
    Instruction end = loop.header().terminator();
    if (end.op() != Op.BRANCH || loop.resumePoint() == null) {
      return null;
    }
    for (Instruction at = end.previous(); at != null; at = at.previous()) {
      if (!at.effect().isRemovable() && at.op() != Op.GUARD && at != loop.resumePoint()) {
        return null;
      }
    }
    Block first = end.edge(0).target();
    Block second = end.edge(1).target();
    if (loop.contains(first) == loop.contains(second)) {
      return null;
    }
    Block body = loop.contains(first) ? first : second;
    return body.predecessorCount() == 1 ? body : null;
  }

  @Override
  public int copies() {
    return 0;
  }

  @Override
  public String outcome() {
    return "rotated";
  }

  @Override
  public void apply(Copying copying, Builder builder) {
    Instruction poll = Objects.requireNonNull(loop.resumePoint());
    Fragment header = copying.openTop(loop, List.of(loop.header()));
    header.copy().withoutPoll().inside(header.entryArguments());
    builder.before(Objects.requireNonNull(body.first()));
    builder.append(poll.op(), Type.VOID, null, poll.requiredState());
    poll.remove();
  }
}
