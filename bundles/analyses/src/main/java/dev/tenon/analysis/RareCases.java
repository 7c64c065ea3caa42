package dev.tenon.analysis;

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

  /** Requires an object. */
  public final Value present(Value reference) {
    return require(site.builder().compare(Condition.NE, reference, 0), reference, Type.NON_NULL);
  }

  /** Goes on only if the condition holds. Nothing that the program could notice has happened. */
  public final void unless(Value condition) {
    Builder builder = site.builder();
    if (condition.is(0)) {
      builder.jump(block);
      builder.at(builder.function().newBlock());
    } else if (!condition.is(1)) {
      Block onward = builder.function().newBlock();
      builder.branch(condition, new Edge(onward, 1 - Builder.RARE), new Edge(block, Builder.RARE));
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
