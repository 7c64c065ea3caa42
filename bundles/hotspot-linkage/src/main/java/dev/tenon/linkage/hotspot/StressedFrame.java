package dev.tenon.linkage.hotspot;

import dev.tenon.code.Safepoint;
import dev.tenon.codegen.emit.Label;
import dev.tenon.codegen.link.FrameCode;
import dev.tenon.hotspot.link.StressCounters;
import dev.tenon.ir.Callee;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Trap;
import dev.tenon.plugin.Stress;
import org.jspecify.annotations.Nullable;

/**
 * A frame that deoptimizes for no reason, at its guards or at its safepoints.
 *
 * <p>To deoptimize a frame that waits at a safepoint, HotSpot moves the safepoint's address to the
 * rescue slot and has the frame resume at the deoptimization handler. Here the code does just that
 * to itself, so that all the rest is real: the blob, the safepoint's own record, the registers.
 *
 * <p>Each place counts its own passes, and waits twice as long after each deoptimization. So the
 * next execution gets past it to the next place, and the program keeps moving. The code stays
 * installed and loses no bet, so HotSpot finds no reason to give up on the method.
 */
final class StressedFrame implements FrameCode {
  /** A guard holds at least so often before it first fails, and at most eight times as often. */
  private static final int GUARD_PATIENCE = 16;

  private static final int LONGEST_FIRST_WAIT = 8;

  private final MethodFrame<?> frame;
  private final Writer out;
  private final Stress stress;
  private final int rescueSlot;

  StressedFrame(MethodFrame<?> frame, Stress stress, int rescueSlot) {
    this.frame = frame;
    this.out = frame.out;
    this.stress = stress;
    this.rescueSlot = rescueSlot;
  }

  @Override
  public int size() {
    return frame.size();
  }

  @Override
  public void enter() {
    frame.enter();
  }

  @Override
  public void leave() {
    frame.leave();
  }

  @Override
  public void unwind() {
    frame.unwind();
  }

  @Override
  public void trap(Trap trap, Safepoint safepoint) {
    frame.trap(trap, safepoint);
  }

  @Override
  public void mayFail(Trap trap, Safepoint safepoint) {
    int patience = GUARD_PATIENCE + stress.nextInt(7 * GUARD_PATIENCE);
    nowAndThen(patience, () -> frame.trap(new Trap(trap.reason(), null), safepoint));
  }

  @Override
  public void poll(Safepoint safepoint) {
    if (!stress.has(Stress.Kind.SAFEPOINTS)) {
      frame.poll(safepoint);
      return;
    }
    Label poll = new Label();
    frame.poll(safepoint, poll);
    mayDeoptimize(poll);
  }

  @Override
  public void call(Instruction call, @Nullable Safepoint safepoint, @Nullable Label handler) {
    if (safepoint == null || !stress.has(Stress.Kind.SAFEPOINTS)) {
      frame.call(call, safepoint, handler);
      return;
    }
    Label returned = new Label();
    boolean mayThrow = call.attribute(Callee.class).mayThrow();
    frame.call(call, safepoint, mayThrow ? intercept(returned, handler) : null, returned);
    mayDeoptimize(returned);
  }

  private void mayDeoptimize(Label safepoint) {
    nowAndThen(
        0,
        () -> {
          out.storeAddress(rescueSlot, safepoint);
          out.jump(frame.deoptimizationHandler);
        });
  }

  /** A handler that at times has the exception thrown again, into a frame that is deoptimized. */
  private Label intercept(Label returned, @Nullable Label handler) {
    Runnable throwAgain =
        () -> {
          out.storeAddress(rescueSlot, returned);
          out.setReturnAddress(frame.deoptimizationHandler);
          out.jump(frame.stubs.rethrowToCaller());
        };
    Label onward = handler == null ? frame.unwindPad() : handler;
    return out.assembly.outOfLine(
        () -> {
          nowAndThen(0, throwAgain);
          out.jump(onward);
        });
  }

  /**
   * Takes an exit after so many passes, and then ever more seldom. A counter's first word counts up
   * to the patience, and its second is where the first starts again, further below zero each time.
   */
  private void nowAndThen(int patience, Runnable exit) {
    int firstWait = 1 + stress.nextInt(LONGEST_FIRST_WAIT);
    Runnable due =
        () -> {
          frame.restartCount(firstWait);
          exit.run();
        };
    frame.countPass(StressCounters.take(), patience, out.assembly.outOfLine(due));
  }
}
