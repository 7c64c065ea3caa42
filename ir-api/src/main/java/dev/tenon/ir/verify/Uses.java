package dev.tenon.ir.verify;

import dev.tenon.ir.Block;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import dev.tenon.ir.VirtualObject;
import dev.tenon.ir.text.IrPrinter;
import dev.tenon.model.HeapObject;
import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Checks that every value is available where it is used, and that frame states are well formed.
 *
 * <p>A value is available below its definition. The result of an instruction before a catch is
 * defined on the normal edge. A raw address stops being available at a safepoint.
 */
final class Uses {
  private final Function function;
  private final Order order;

  /**
   * For each state seen, the value in it or its callers that is defined last. All its values
   * dominated one use, so at further uses this one speaks for them all.
   */
  private final IdentityHashMap<FrameState, @Nullable Value> latest = new IdentityHashMap<>();

  /** The blocks that control first enters through the normal edge of one catch. */
  private final boolean[] afterCatch;

  /** The point of the nearest safepoint that dominates the instruction being checked. */
  private int safepoint;

  Uses(Function function, Order order) {
    this.function = function;
    this.order = order;
    this.afterCatch = new boolean[function.blockCount()];
  }

  void check() {
    int[] lastSafepoints = new int[function.blockCount()];
    for (Block block : function.blocks()) {
      Block dominator = order.dominator(block);
      safepoint = dominator == null ? 0 : lastSafepoints[dominator.id()];
      for (Instruction at = block.first(); at != null; at = at.next()) {
        check(at);
        if (at.op() == Op.POLL || (at.op() == Op.CALL && at.state() != null)) {
          safepoint = order.of(at);
        }
      }
      lastSafepoints[block.id()] = safepoint;
      if (block.terminator().op() == Op.CATCH && isOnlyWayIn(block.successor(0))) {
        afterCatch[block.successor(0).target().id()] = true;
      }
    }
  }

  private boolean isOnlyWayIn(Edge edge) {
    Block target = edge.target();
    for (int i = 0; i < target.predecessorCount(); i++) {
      Edge other = target.predecessor(i);
      if (other != edge && !order.dominates(target, other.source())) {
        return false;
      }
    }
    return true;
  }

  private void check(Instruction user) {
    for (int i = 0; i < user.operandCount(); i++) {
      checkOperand(user, user.operand(i));
    }
    for (int e = 0; e < user.edgeCount(); e++) {
      Edge edge = user.edge(e);
      for (int i = 0; i < edge.argumentCount(); i++) {
        Value argument = edge.argument(i);
        if (user.op() != Op.CATCH || argument != user.previous()) {
          checkOperand(user, argument);
        }
      }
    }
    FrameState state = user.state();
    if (state != null) {
      checkState(user, state);
    }
  }

  private void checkOperand(Instruction user, Value value) {
    if (VirtualObject.of(value) != null) {
      throw badUse(user, value, "is a virtual object, which only a frame state may hold");
    }
    checkUse(user, value);
  }

  private void checkState(Instruction user, FrameState innermost) {
    Descriptions.check(user, innermost);
    ArrayDeque<FrameState> fresh = new ArrayDeque<>();
    FrameState known = innermost;
    while (known != null && !latest.containsKey(known)) {
      fresh.push(known);
      known = known.caller();
    }
    Value last = known == null ? null : latest.get(known);
    if (last != null) {
      checkUse(user, last);
    }
    for (FrameState frame : fresh) {
      checkShape(user, frame);
      for (int i = 0; i < frame.slotCount(); i++) {
        Value value = frame.slot(i);
        if (value != null) {
          checkUse(user, value);
          if (!(value instanceof Constant) && (last == null || start(value) > start(last))) {
            last = value;
          }
        }
      }
      latest.put(frame, last);
    }
  }

  private static void checkShape(Instruction user, FrameState frame) {
    if (frame.localCount() < 0 || frame.lockCount() < 0 || frame.stackSize() < 0) {
      throw badState(user, frame, "has fewer slots than locals and locks");
    }
    FrameState caller = frame.caller();
    if (caller != null && caller.mode() != FrameState.Mode.DURING) {
      throw badState(user, frame, "has a caller that is not waiting for a call");
    }
    if (frame.mode() == FrameState.Mode.THROWING
        && (frame.stackSize() != 1 || !isReference(frame.slot(frame.localCount())))) {
      throw badState(user, frame, "must have just the exception on its stack");
    }
    int firstLock = frame.frameSize() - frame.lockCount();
    for (int i = 0; i < frame.frameSize(); i++) {
      Value value = frame.slot(i);
      if (i >= firstLock && !isReference(value)) {
        throw badState(user, frame, "has a lock that is no reference");
      }
      Kind kind = value == null ? Kind.I32 : value.kind();
      if (kind == Kind.I1 || kind == Kind.VOID || kind.isVector()) {
        throw badState(user, frame, "cannot hold " + Signatures.word(kind) + " in slot " + i);
      }
      boolean wide = kind == Kind.I64 || kind == Kind.F64;
      if (wide
          && (i + 1 == firstLock || i + 1 == frame.localCount() || frame.slot(i + 1) != null)) {
        throw badState(user, frame, "needs a dead slot after the wide value in slot " + i);
      }
    }
  }

  private static boolean isReference(@Nullable Value value) {
    return value != null && value.kind().isReference();
  }

  private static InvalidIrException badState(Instruction user, FrameState frame, String cause) {
    return new InvalidIrException(user, "the state at " + frame.position() + " " + cause);
  }

  private void checkUse(Instruction user, Value value) {
    if (value instanceof Constant constant) {
      HeapObject object = constant.object();
      Constant own =
          object == null
              ? function.constant(constant.kind(), constant.bits())
              : function.constant(constant.kind(), object);
      if (own != constant) {
        throw badUse(user, value, "is a constant of another function");
      }
      return;
    }
    if (!order.defines(value)) {
      throw badUse(user, value, "was removed, or is in no block that the entry reaches");
    }
    Block home = value instanceof Parameter given ? given.block() : ((Instruction) value).block();
    if (order.of(value) >= order.of(user) || !order.dominates(home, user.block())) {
      throw badUse(user, value, "does not dominate this use");
    }
    Block normal = normalSuccessor(value);
    if (normal != null && !(afterCatch[normal.id()] && order.dominates(normal, user.block()))) {
      throw badUse(user, value, "has no value on the exceptional path");
    }
    if (order.of(value) < safepoint
        && (value.is(Op.ADDRESS_OF) || value.is(Op.THREAD) || value.is(Op.FRAME_ADDRESS))) {
      throw badUse(user, value, "is an address from before a safepoint");
    }
  }

  /** The first point at which a value is available. */
  private int start(Value value) {
    Block normal = normalSuccessor(value);
    return normal == null ? order.of(value) : order.start(normal);
  }

  /** Where control goes with this result, if a catch follows it. */
  private static @Nullable Block normalSuccessor(Value value) {
    Instruction next = value instanceof Instruction instruction ? instruction.next() : null;
    return next != null && next.op() == Op.CATCH ? next.edge(0).target() : null;
  }

  private InvalidIrException badUse(Instruction user, Value value, String cause) {
    return new InvalidIrException(user, IrPrinter.name(function, value) + " " + cause);
  }
}
