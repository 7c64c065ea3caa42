package dev.tenon.phase.intrinsics;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import org.jspecify.annotations.Nullable;

/** The rare cases that an intrinsic leaves to the real call, which they all share. */
final class SlowPath {
  private final CallSite site;
  private final Block block;

  /** Whether the slow path may follow an attempt to copy an array. */
  private boolean triedCopy;

  SlowPath(CallSite site) {
    this.site = site;
    this.block = site.builder().function().newBlock();
  }

  /** Whether the invoke looks like the end of a slow path, which is not worth expanding again. */
  static boolean holds(Instruction invoke) {
    Block block = invoke.block();
    if (invoke.previous() != null || block.predecessorCount() == 0) {
      return false;
    }
    for (int i = 0; i < block.predecessorCount(); i++) {
      if (block.predecessor(i).probability() > Builder.RARE) {
        return false;
      }
    }
    return true;
  }

  /** Goes on only if the condition holds. Nothing that the program could notice has happened. */
  void unless(Value condition) {
    Builder builder = site.builder();
    triedCopy |= condition.is(Op.ARRAY_COPY);
    if (condition.is(0)) {
      builder.jump(block);
      builder.at(builder.function().newBlock());
    } else if (!condition.is(1)) {
      Block onward = builder.function().newBlock();
      builder.branch(condition, new Edge(onward, 1 - Builder.RARE), new Edge(block, Builder.RARE));
      builder.at(onward);
    }
  }

  /** Ends the fast path with its result, and the slow one with the call. */
  void finish(@Nullable Value result) {
    site.returns(result);
    if (block.predecessorCount() > 0) {
      site.builder().at(block);
      if (triedCopy) {
        invokeAfresh();
      } else {
        site.invoke();
      }
    }
  }

  /**
   * The copy has ended the life of the site's state, though it gave up. The call gets a new one, so
   * that a later phase may build anything in its place.
   */
  private void invokeAfresh() {
    CallSite again =
        new CallSite(
            site.builder(),
            site.invocation(),
            site.arguments(),
            site.resultType(),
            site.state().with(site.state().slots(), site.state().caller()),
            site.handler(),
            site.frequency() * Builder.RARE);
    again.invoke();
    site.returns(again.finish());
  }
}
