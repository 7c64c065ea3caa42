package dev.tenon.phase.intrinsics;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Routine;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * The rare cases that an intrinsic leaves to the method itself. Those that are mistakes of the
 * caller go to the interpreter, until one has happened here. The others share one real call.
 */
final class SlowPath {
  private final CallSite site;
  private final Block block;

  /** The trap for mistakes, if it may be used. */
  private final @Nullable Trap trap;

  /** Whether the call may follow an attempt that gave up, which counts as an effect. */
  private boolean tried;

  SlowPath(CallSite site) {
    this.site = site;
    this.block = site.builder().function().newBlock();
    this.trap = Sites.speculation(site);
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

  /** Goes on only if the caller has made no mistake. Nothing may have had an effect yet. */
  void require(Value condition) {
    if (trap == null) {
      unless(condition);
    } else {
      site.builder().guard(condition, trap, site.state());
    }
  }

  /** The same, and gives a value with what the condition shows about it. */
  Value require(Value condition, Value value, Type shown) {
    if (trap != null) {
      return site.builder().guard(condition, trap, site.state(), value, shown);
    }
    unless(condition);
    return site.builder().refine(value, shown);
  }

  /** Requires an object. */
  Value present(Value reference) {
    return require(site.builder().compare(Condition.NE, reference, 0), reference, Type.NON_NULL);
  }

  /** Requires a length that is not negative. */
  Value length(Value length) {
    return require(site.builder().compare(Condition.GE, length, 0), length, Type.LENGTH);
  }

  /** Requires that {@code System.arraycopy} would not throw, and copies. */
  void copy(Value... arguments) {
    Builder builder = site.builder();
    Value copied = builder.op(Op.ARRAY_COPY, arguments);
    if (trap == null) {
      tried = true;
      unless(copied);
      return;
    }
    // No guard may follow the copy with this state: it could fail after one that went well.
    Block failed = builder.function().newBlock();
    Block onward = builder.function().newBlock();
    builder.branch(copied, new Edge(onward, 1 - Builder.RARE), new Edge(failed, Builder.RARE));
    builder.at(failed).deoptimize(trap, site.state());
    builder.at(onward);
  }

  /** Tries a routine that makes an object of this type, and goes on only if it did. */
  Value made(Routine routine, Type type, Value... operands) {
    Builder builder = site.builder();
    Type orNull = type.withNullness(Type.Nullness.MAYBE);
    Value object = builder.emit(Op.ROUTINE, orNull, routine, null, operands);
    tried = true;
    unless(builder.compare(Condition.NE, object, 0));
    return builder.refine(object, Type.NON_NULL);
  }

  /** Goes on only if the condition holds. Nothing that the program could notice has happened. */
  void unless(Value condition) {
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

  /** Ends the fast path with its result, and the slow one with the call. */
  void finish(@Nullable Value result) {
    Sites.give(site, result);
    if (block.predecessorCount() > 0) {
      site.builder().at(block);
      if (tried) {
        invokeAfresh();
      } else {
        site.invoke();
      }
    }
  }

  /**
   * The attempt has ended the life of the site's state, though it gave up. The call gets a new one,
   * so that a later phase may build anything in its place.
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
