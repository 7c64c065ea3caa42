package dev.tenon.analysis.internal;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.HeapObject;
import org.jspecify.annotations.Nullable;

/**
 * The cases that a phase which builds a call leaves to the method itself. Those that are mistakes
 * of the caller go to the interpreter, until one has happened here. The others share one real call.
 */
public class RareCases {
  private final CallSite site;
  private final Block block;
  private final @Nullable Trap trap;

  public RareCases(CallSite site) {
    Trap bet = new Trap(Trap.Reason.INTRINSIC, site.state().position());
    this.site = site;
    this.block = site.builder().function().newBlock();
    this.trap = site.builder().function().compilation().maySpeculate(bet) ? bet : null;
  }

  /** The trap for mistakes, if it may be used. */
  protected final @Nullable Trap trap() {
    return trap;
  }

  /** Goes on only if the caller has made no mistake. Nothing may have had an effect yet. */
  public final void require(Value condition) {
    if (trap == null) {
      unless(condition);
    } else {
      site.builder().guard(condition, trap, site.state());
    }
  }

  /** The same, and gives a value with what the condition shows about it. */
  public final Value require(Value condition, Value value, Type shown) {
    if (trap != null) {
      return site.builder().guard(condition, trap, site.state(), value, shown);
    }
    unless(condition);
    return site.builder().refine(value, shown);
  }

  /**
   * Requires a condition without which the method is certain to throw this exception. A host whose
   * exceptions are only their classes then needs no call.
   */
  public final void orThrow(Value condition, Class<? extends Throwable> exception) {
    if (!throwsUnless(condition, exception)) {
      require(condition);
    }
  }

  /** The same, and gives a value with what the condition shows about it. */
  public final Value orThrow(
      Value condition, Class<? extends Throwable> exception, Value value, Type shown) {
    return throwsUnless(condition, exception)
        ? site.builder().refine(value, shown)
        : require(condition, value, shown);
  }

  /** Builds the throw and says true, or builds nothing if the host has no stand-in. */
  private boolean throwsUnless(Value condition, Class<? extends Throwable> exception) {
    Builder builder = site.builder();
    HeapObject standIn = builder.function().compilation().standIn(exception.getName());
    if (standIn != null && !condition.is(1)) {
      Block failing = builder.function().newBlock();
      leaveUnless(condition, failing);
      Block onward = builder.leave();
      builder.at(failing);
      site.raises(builder.function().literal(standIn));
      builder.at(onward);
    }
    return standIn != null;
  }

  /** Requires an object, without which the method throws {@link NullPointerException}. */
  public final Value present(Value reference) {
    Value isPresent = site.builder().compare(Condition.NE, reference, 0);
    return orThrow(isPresent, NullPointerException.class, reference, Type.NON_NULL);
  }

  /** Goes on only if the condition holds. Nothing that the program could notice has happened. */
  public final void unless(Value condition) {
    leaveUnless(condition, block);
  }

  private void leaveUnless(Value condition, Block target) {
    Builder builder = site.builder();
    if (condition.is(0)) {
      builder.jump(target);
      builder.at(builder.function().newBlock());
    } else if (!condition.is(1)) {
      Block onward = builder.function().newBlock();
      builder.branch(condition, new Edge(onward, 1 - Builder.RARE), new Edge(target, Builder.RARE));
      builder.at(onward);
    }
  }

  /** Ends the fast path with its result, a truth value as Java's boolean, and the slow one. */
  public final void finish(@Nullable Value result) {
    boolean truth = result != null && result.kind() == Kind.I1;
    site.returns(result != null && truth ? site.builder().op(Op.FROM_BOOL, result) : result);
    if (block.predecessorCount() > 0) {
      site.builder().at(block);
      invoke();
    }
  }

  /** Ends the slow path with the real call. */
  protected void invoke() {
    site.invoke();
  }
}
