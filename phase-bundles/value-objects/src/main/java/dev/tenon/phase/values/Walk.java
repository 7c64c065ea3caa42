package dev.tenon.phase.values;

import dev.tenon.analysis.internal.Resumable;
import dev.tenon.ir.Block;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Effect;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Takes a trial through the blocks in reverse post-order, each once. What {@link Uses} cannot do
 * without the object makes it escape.
 */
final class Walk {
  private final Trial trial;
  private final Flow flow;

  /** These are all by block id. */
  private final List<List<Path>> arrivals = new ArrayList<>();

  private final @Nullable Merge[] merges;
  private final @Nullable Path[] ends;

  Walk(Trial trial) {
    this.trial = trial;
    this.flow = trial.flow;
    int count = trial.function.blockCount();
    merges = new Merge[count];
    ends = new Path[count];
    for (int i = 0; i < count; i++) {
      arrivals.add(new ArrayList<>());
    }
  }

  /** Says false if the work was too much. */
  boolean run() {
    for (Block block : flow.blocks) {
      Path path = enter(block);
      Uses uses = new Uses(path);
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (trial.isExhausted()) {
          return false;
        }
        path.moveTo(at);
        visit(at, path, uses);
      }
      ends[block.id()] = path;
      for (int s = 0; s < block.successorCount(); s++) {
        Edge edge = block.successor(s);
        Merge header = merges[edge.target().id()];
        if (header == null) {
          arrivals.get(edge.target().id()).add(path.along(edge));
        } else {
          new BackEdge(header, path.along(edge)).run();
        }
      }
    }
    return !trial.isExhausted();
  }

  private Path enter(Block block) {
    List<Path> paths = arrivals.get(block.id());
    if (paths.isEmpty()) {
      return new Path(trial, null, block);
    }
    if (block.predecessorCount() == 1 && block.parameterCount() == 0) {
      return paths.getFirst();
    }
    Merge merge = new Merge(block, paths);
    merges[block.id()] = merge;
    Path merged = start(block, paths);
    merge.run(merged);
    return merged;
  }

  /** After a merge, the dominator's anchor is the last one that all paths have passed. */
  private Path start(Block block, List<Path> paths) {
    if (flow.isHeader(block)) {
      return new Path(trial, null, block);
    }
    Block dominator = Objects.requireNonNull(flow.dominators.parent(block));
    Path common = Objects.requireNonNull(ends[dominator.id()]);
    boolean quiet = true;
    for (Path path : paths) {
      quiet &= path.lastEffect == common.lastEffect;
    }
    if (quiet) {
      return new Path(trial, common.anchor, common.lastEffect);
    }
    // A cycle with several entries may lead round to here without passing the dominator.
    Path.Anchor anchor = flow.isReducible ? common.anchor : null;
    return new Path(trial, anchor == null ? null : anchor.until(common.place()), block);
  }

  private void visit(Instruction at, Path path, Uses uses) {
    FrameState state = at.state();
    Snapshot snapshot = state == null ? null : new Snapshot(state, path);
    if (snapshot != null && at.op() != Op.LOCK) {
      offerAnchor(at, snapshot, path);
    }
    int allocations = path.allocations();
    if (!uses.doWithout(at)) {
      boolean passesObject = uses.passOn(at);
      for (int i = 0; i < at.operandCount() - (passesObject ? 1 : 0); i++) {
        escape(at, i, path);
      }
      if (state != null && snapshot != null) {
        snapshot = path.allocations() == allocations ? snapshot : new Snapshot(state, path);
        snapshot = States.keep(at, snapshot, path, passesObject);
      }
      if (at.effect() == Effect.WRITES || at.op() == Op.KEEP_ALIVE || at.op() == Op.EXTENSION) {
        path.noteEffect();
      }
    }
    if (snapshot != null && at.op() == Op.LOCK) {
      offerAnchor(at, snapshot, path);
    }
  }

  private void escape(Instruction user, int index, Path path) {
    Value operand = user.operand(index);
    if (trial.objectOf(operand) != null) {
      Value reference = path.escape(operand);
      trial.edits.build(
          path.place(),
          builder -> user.setOperand(index, Edits.pinned(builder, reference, operand.type())));
    }
  }

  /** Takes the state as the path's anchor if the interpreter can start from it in any case. */
  private static void offerAnchor(Instruction at, Snapshot snapshot, Path path) {
    if (snapshot.canEmit() && Resumable.from(at)) {
      path.anchor = new Path.Anchor(snapshot, null);
    } else if (at.op() == Op.BOX) {
      // A box is made whole at its anchor, and an older one may lie above its number.
      path.anchor = null;
    }
  }
}
