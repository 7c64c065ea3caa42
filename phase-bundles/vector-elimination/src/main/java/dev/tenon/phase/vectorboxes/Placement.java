package dev.tenon.phase.vectorboxes;

import dev.tenon.analysis.Frequencies;
import dev.tenon.analysis.Loops;
import dev.tenon.ir.Block;
import dev.tenon.ir.Dominators;
import dev.tenon.ir.Edge;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.phase.vectorboxes.Boxed.Reason;
import dev.tenon.phase.vectorboxes.Boxed.Rebox;
import dev.tenon.plugin.Context;
import java.util.ArrayDeque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decides for each escape of a {@link Boxed} reference where its object comes from. It edits
 * nothing.
 *
 * <p>An escape takes a new box that stands as close above it as can be. Where there is no such
 * place, or the new boxes would run more often than the old, the reference is kept. Keeping a merge
 * makes all that flows into it escape. A reference is kept once at most, so this ends.
 */
final class Placement {
  /** New boxes may run this much more often than the old one, for the errors of the estimates. */
  private static final double BOX_SLACK = 1.01;

  /** The same for a merge. Its first value is often at hand, but that is not worth a register. */
  private static final double MERGE_SLACK = 1.5;

  /** Each is a good deal of code. */
  private static final int MOST_REBOXES = 16;

  private final Function function;
  private final Boxes boxes;
  private final boolean reboxes;
  private final boolean reboxesAtCalls;
  private final Anchors anchors;
  private final Frequencies frequencies;
  private final Webs webs;
  private final ArrayDeque<Boxed> keptMerges = new ArrayDeque<>();

  Placement(Function function, Boxes boxes, Context context) {
    this.function = function;
    this.boxes = boxes;
    reboxes = context.option(VectorElimination.REBOX);
    reboxesAtCalls = context.option(VectorElimination.REBOX_AT_CALLS);
    Dominators dominators = function.dominators();
    anchors = new Anchors(function, dominators);
    frequencies = new Frequencies(function, new Loops(function));
    webs = new Webs(function, boxes, frequencies);
  }

  void decide() {
    if (function.compilation().showsLocals()) {
      for (Boxed boxed : boxes.all()) {
        keep(boxed, Reason.DEBUGGER, null);
      }
      return;
    }
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        visit(at);
      }
    }
    for (Boxed merge = keptMerges.poll(); merge != null; merge = keptMerges.poll()) {
      Boxed.Kept kept = Objects.requireNonNull(merge.kept);
      for (Use use : Use.into(merge.reference)) {
        Boxed source = boxes.of(use.value());
        if (source != null && kept.escape() != null) {
          escape(source, use, kept.escape());
        } else if (source != null) {
          keep(source, kept.reason(), null);
        }
      }
    }
  }

  private void visit(Instruction at) {
    for (int i = 0; i < at.operandCount(); i++) {
      visit(boxes.of(at.operand(i)), at, null, i);
    }
    for (int e = 0; e < at.edgeCount(); e++) {
      for (int i = 0; i < at.edge(e).argumentCount(); i++) {
        visit(boxes.of(at.edge(e).argument(i)), at, at.edge(e), i);
      }
    }
    for (FrameState frame = at.state(); frame != null; frame = frame.caller()) {
      for (int i = frame.frameSize() - frame.lockCount(); i < frame.frameSize(); i++) {
        Boxed locked = boxes.of(frame.slot(i));
        if (locked != null) {
          keep(locked, Reason.LOCKED, null);
        }
      }
    }
  }

  private void visit(@Nullable Boxed boxed, Instruction user, @Nullable Edge edge, int index) {
    if (boxed == null || user.op() == Op.REFINE || boxed.isOpenedBy(user)) {
      return;
    }
    Use use = new Use(user, edge, index);
    if (user.op() == Op.LOCK || user.op() == Op.UNLOCK) {
      keep(boxed, Reason.LOCKED, null);
    } else if (boxes.of(use.merge()) == null) {
      escape(boxed, use, use);
    }
  }

  /**
   * Finds an object for a use.
   *
   * @param cause the use itself, or the escape of the merge that it flows into
   */
  private void escape(Boxed boxed, Use use, Use cause) {
    if (boxed.kept != null) {
      return;
    }
    if (!reboxes || (!reboxesAtCalls && cause.user().op() == Op.INVOKE)) {
      keep(boxed, Reason.OPTION, cause);
      return;
    }
    for (Rebox earlier : boxed.reboxes) {
      if (anchors.dominates(earlier.before, use.user())) {
        earlier.escapes.add(use);
        return;
      }
    }
    Anchors.Anchor anchor = anchors.of(use.user());
    Instruction before = anchor == null || anchor.limit() == null ? use.user() : anchor.limit();
    if (anchor == null || !anchors.isAvailable(boxed.reference, before)) {
      keep(boxed, Reason.NO_STATE, cause);
      return;
    }
    boxed.reboxing += frequencies.of(before.block());
    if (boxed.reboxing > allowance(boxed) || boxed.reboxes.size() == MOST_REBOXES) {
      keep(boxed, Reason.CHEAPER, cause);
      return;
    }
    boxed.reboxes.add(new Rebox(before, anchor.state(), cause));
    boxed.reboxes.getLast().escapes.add(use);
  }

  /** How often new boxes may run, by how often old ones would if the reference were kept. */
  private double allowance(Boxed boxed) {
    double own = frequencies.of(boxed.block());
    return boxed.isMerge() ? MERGE_SLACK * Math.min(own, webs.boxing(boxed)) : BOX_SLACK * own;
  }

  private void keep(Boxed boxed, Reason reason, @Nullable Use escape) {
    if (boxed.kept == null) {
      boxed.kept = new Boxed.Kept(reason, escape);
      boxed.reboxes.clear();
      if (boxed.isMerge()) {
        keptMerges.add(boxed);
      }
    }
  }
}
