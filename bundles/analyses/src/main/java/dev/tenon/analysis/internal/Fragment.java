package dev.tenon.analysis.internal;

import dev.tenon.ir.Block;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Value;
import java.util.List;

/** The blocks of a loop that {@link Copying} has opened, which control enters at the header. */
public final class Fragment {
  final Copying copying;
  final List<Block> blocks;

  /**
   * Whether the original is entered again from beyond the fragment. A copy then keeps all its ways
   * out, since {@link LiveOuts} counts on it to reach whatever the original does.
   */
  final boolean reentered;

  int valueCount;
  private final CanonicalLoop loop;
  private final Value[] entryArguments;

  Fragment(Copying copying, CanonicalLoop loop, List<Block> blocks, boolean reentered) {
    this.reentered = reentered;
    this.copying = copying;
    this.loop = loop;
    this.blocks = blocks;
    entryArguments = loop.entry().arguments();
  }

  public CanonicalLoop loop() {
    return loop;
  }

  /** A new array of what the preheader's jump gave the header. */
  public Value[] entryArguments() {
    return entryArguments.clone();
  }

  /**
   * Replaces the loop by one copy for each of its iterations, with no test and no poll.
   *
   * @param test the branch that ends the loop
   * @param trips how often it passes before it does so
   */
  public void unroll(Instruction test, int trips) {
    boolean stays = loop.contains(test.edge(0).target());
    Value[] values = entryArguments();
    for (int trip = 0; trip <= trips && values != null; trip++) {
      values = copy().withoutPoll().assume(test.operand(0), stays == (trip < trips)).inside(values);
    }
  }

  /** A copy that is still to be built. */
  public Copy copy() {
    return new Copy(this);
  }
}
