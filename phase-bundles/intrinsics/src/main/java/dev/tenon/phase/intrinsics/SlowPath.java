package dev.tenon.phase.intrinsics;

import dev.tenon.analysis.internal.RareCases;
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

/** The rare cases of an intrinsic, among them an attempt by the host that gives up. */
final class SlowPath extends RareCases {
  private final CallSite site;

  /** Whether the call may follow an attempt that gave up, which counts as an effect. */
  private boolean tried;

  SlowPath(CallSite site) {
    super(site);
    this.site = site;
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

  /** Requires a length that is not negative. */
  Value length(Value length) {
    return require(site.builder().compare(Condition.GE, length, 0), length, Type.LENGTH);
  }

  /** Requires that {@code System.arraycopy} would not throw, and copies. */
  void copy(Value... arguments) {
    Builder builder = site.builder();
    Value copied = builder.op(Op.ARRAY_COPY, arguments);
    Trap trap = trap();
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

  /** Tries a routine that says whether it did its work, and goes on only if so. */
  void attempt(Routine routine, Value... operands) {
    tried = true;
    unless(site.builder().emit(Op.ROUTINE, Type.I1, routine, null, operands));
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

  /**
   * An attempt has ended the life of the site's state, though it gave up. The call gets a new one,
   * so that a later phase may build anything in its place.
   */
  @Override
  protected void invoke() {
    if (!tried) {
      super.invoke();
      return;
    }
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
