package dev.tenon.phase.values;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;

/** Puts descriptions of objects into the states of the instructions that stay. */
final class States {
  private States() {}

  /**
   * Gives the instruction the state that it has here, and returns that.
   *
   * @param passesObject whether it is a guard whose result is a tracked object, and has to go
   */
  static Snapshot keep(Instruction at, Snapshot snapshot, Path path, boolean passesObject) {
    if (at.op() == Op.GUARD && (passesObject || !snapshot.undecided.isEmpty())) {
      rebuildGuard(at, snapshot, path, !passesObject && at.operandCount() == 2);
    } else if (snapshot.undecided.isEmpty()) {
      if (!snapshot.isEmpty()) {
        path.trial.edits.add(() -> at.setState(snapshot.state()));
      }
    } else if (isCheapToCopy(at.op())) {
      copyForEachCase(at, snapshot, path);
    } else {
      for (Tracked object : snapshot.undecided) {
        path.escape(object.name);
      }
      Snapshot decided = new Snapshot(at.requiredState(), path);
      path.trial.edits.add(() -> at.setState(decided.state()));
      return decided;
    }
    return snapshot;
  }

  private static boolean isCheapToCopy(Op op) {
    return switch (op) {
      case POLL, CHECKPOINT, DEOPTIMIZE, NEW, NEW_ARRAY, BOX, VECTOR_BOX, NEW_FAILURE -> true;
      default -> false;
    };
  }

  private static void copyForEachCase(Instruction at, Snapshot snapshot, Path path) {
    snapshot.countTests(path.place());
    path.trial.edits.build(
        path.place(),
        builder -> {
          Value result = snapshot.emit(builder, at.op(), at.type(), at.attribute(), at.operands());
          if (result != null) {
            at.replaceWith(result);
          }
        });
    path.trial.edits.remove(at);
  }

  /** Flags are tested only once the guard has failed. */
  private static void rebuildGuard(
      Instruction guard, Snapshot snapshot, Path path, boolean refines) {
    Constant known = path.trial.constantOf(guard.operand(0));
    boolean holds = known != null && known.is(1);
    if (!holds && !snapshot.undecided.isEmpty()) {
      snapshot.countTests(new Place(guard, path.place().frequency * Builder.RARE));
    }
    path.trial.edits.build(
        path.place(),
        builder -> {
          if (!holds) {
            check(builder, guard.operand(0), guard.attribute(Trap.class), snapshot);
          }
          if (refines) {
            guard.replaceWith(
                builder.append(Op.REFINE, guard.type(), null, null, guard.operand(1)));
          }
        });
    path.trial.edits.remove(guard);
  }

  private static void check(Builder builder, Value condition, Trap trap, Snapshot snapshot) {
    if (snapshot.undecided.isEmpty()) {
      builder.append(Op.GUARD, Type.VOID, trap, snapshot.state(), condition);
      return;
    }
    Block passed = builder.function().newBlock();
    Block failed = builder.function().newBlock();
    builder.terminate(
        Op.BRANCH,
        null,
        null,
        new Value[] {condition},
        new Edge(passed, 1 - Builder.RARE),
        new Edge(failed, Builder.RARE));
    snapshot.emit(
        builder.at(failed), Op.DEOPTIMIZE, Type.VOID, new Trap(trap.reason(), trap.speculation()));
    builder.at(passed);
  }
}
