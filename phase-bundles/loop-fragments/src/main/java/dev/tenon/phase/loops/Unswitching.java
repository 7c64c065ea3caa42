package dev.tenon.phase.loops;

import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.analysis.internal.Copy;
import dev.tenon.analysis.internal.Copying;
import dev.tenon.analysis.internal.Fragment;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;

/**
 * Tests an invariant condition once, and runs one of two loops that do not.
 *
 * <pre>loop { if (c) x else y }   =>   if (c) loop { x } else loop { y }</pre>
 */
record Unswitching(CanonicalLoop loop, Instruction branch) implements Transformation {
  @Override
  public int copies() {
    return 1;
  }

  @Override
  public String outcome() {
    return "unswitched";
  }

  @Override
  public void apply(Copying copying, Builder builder) {
    Fragment fragment = copying.open(loop);
    Block ifTrue = builder.function().newBlock();
    Block ifFalse = builder.function().newBlock();
    builder.branch(
        branch.operand(0),
        new Edge(ifTrue, branch.edge(0).probability()),
        new Edge(ifFalse, branch.edge(1).probability()));
    build(fragment, true, builder.at(ifTrue));
    build(fragment, false, builder.at(ifFalse));
  }

  private void build(Fragment fragment, boolean truth, Builder builder) {
    Value condition = branch.operand(0);
    Copy copy = fragment.copy().assume(condition, truth);
    // Known in front of the loop, an object is one whose fields can be read there.
    if (condition instanceof Instruction test
        && test.op() == Op.CMP
        && test.operand(1).type().isNull()
        && truth == (test.attribute(Condition.class) == Condition.NE)) {
      Value object = test.operand(0);
      copy.substitute(object, builder.refine(object, Type.NON_NULL.withKind(object.kind())));
    }
    copy.whole(fragment.entryArguments());
  }
}
