package dev.tenon.interpreter;

import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;

/** Terminators, guards and polls. */
final class ControlOps {
  private ControlOps() {}

  static void define(Rules rules) {
    rules.does(Op.JUMP, step -> follow(step, 0));
    rules.does(Op.BRANCH, step -> follow(step, step.holds(0) ? 0 : 1));
    rules.does(Op.TABLE, step -> follow(step, step.asInt(0)));
    rules.does(Op.CATCH, ControlOps::catching);
    rules.gives(Op.EXCEPTION, step -> step.run().caught);
    rules.does(Op.RETURN, ControlOps::returning);
    rules.does(Op.UNWIND, ControlOps::unwind);
    rules.does(Op.DEOPTIMIZE, ControlOps::deoptimize);
    rules.gives(Op.GUARD, ControlOps::guard);
    rules.does(Op.POLL, step -> step.trace().promise(step.state()));
    rules.does(Op.CHECKPOINT, step -> step.trace().promise(step.state()));
    // What a refinement claims is its type, which the run checks as it does every type.
    rules.gives(Op.REFINE, step -> step.operand(0));
  }

  private static void follow(Step step, int edge) {
    Stop.unless(edge >= 0 && edge < step.instruction().edgeCount(), "there is no such edge");
    step.run().follow(step.instruction().edge(edge));
  }

  /** Throws from an instruction: to the catch that follows it, or else out of the function. */
  static void raise(Step step, Datum exception) {
    Instruction next = step.instruction().next();
    if (next == null || !next.is(Op.CATCH)) {
      throw step.trace().leave(Outcome.Ending.THROWS, exception);
    }
    step.run().thrown = exception;
  }

  private static void catching(Step step) {
    Datum exception = step.run().thrown;
    if (exception != null) {
      step.run().caught = exception;
      step.run().thrown = null;
    }
    follow(step, exception == null ? 0 : 1);
  }

  private static void returning(Step step) {
    Datum result = step.operands().isEmpty() ? Datum.NONE : step.operand(0);
    throw step.trace().leave(Outcome.Ending.RETURNS, result);
  }

  private static void unwind(Step step) {
    throw step.trace().leave(Outcome.Ending.THROWS, Datum.reference(step.object(0)));
  }

  private static void deoptimize(Step step) {
    throw step.trace().deoptimize(step.attribute(Trap.class), step.state());
  }

  private static Datum guard(Step step) {
    if (!step.holds(0)) {
      deoptimize(step);
    }
    // A committed guard's state is right only if the guard fails. Any other may fail at any time.
    if (!step.attribute(Trap.class).committed()) {
      step.trace().promise(step.state());
    }
    return step.operands().size() == 2 ? step.operand(1) : Datum.NONE;
  }
}
