package dev.tenon.analysis.internal;

import dev.tenon.analysis.Loop;
import dev.tenon.analysis.Loops;
import dev.tenon.ir.Block;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.Objects;

/** The alias classes that each loop may change, with the loops inside it. */
public final class LoopWrites {
  /** A set of classes, which tells in constant time whether one of them overlaps a given class. */
  private static final class Written {
    private final BitSet ids = new BitSet();
    private int touchedRegions;
    private int wholeRegions;

    void add(AliasClass written) {
      ids.set(written.id);
      touchedRegions |= written.regions;
      wholeRegions |= written.wide ? written.regions : AliasClass.NOWHERE;
    }

    void addAll(Written other) {
      ids.or(other.ids);
      touchedRegions |= other.touchedRegions;
      wholeRegions |= other.wholeRegions;
    }

    boolean overlaps(AliasClass read) {
      return ids.get(read.id) || ((read.wide ? touchedRegions : wholeRegions) & read.regions) != 0;
    }
  }

  private final Aliases aliases;
  private final IdentityHashMap<Loop, Written> written = new IdentityHashMap<>();

  public LoopWrites(Loops loops, Aliases aliases) {
    this.aliases = aliases;
    for (Loop loop : loops.innermostFirst()) {
      Written classes = new Written();
      for (Block block : loop.outline()) {
        if (loops.of(block) == loop) {
          collect(block, classes);
        }
      }
      for (Loop inner : loop.children()) {
        classes.addAll(of(inner));
      }
      written.put(loop, classes);
    }
  }

  private void collect(Block block, Written classes) {
    for (Instruction at = block.first(); at != null; at = at.next()) {
      AliasClass changed = aliases.changedBy(at);
      if (changed != null) {
        classes.add(changed);
      }
    }
  }

  private Written of(Loop loop) {
    return Objects.requireNonNull(written.get(loop));
  }

  public boolean mayChange(Loop loop, AliasClass read) {
    return of(loop).overlaps(read);
  }

  /**
   * Whether the instruction, given the same operands, may read something else in each iteration.
   * Only for a plain read of a field or of elements can the answer be no.
   */
  public boolean mayChange(Loop loop, Instruction read) {
    boolean plain = Places.isPlainAccess(read) || read.op() == Op.VECTOR_ARRAY_GET;
    return read.effect() != Effect.READS || !plain || mayChange(loop, aliases.of(read));
  }
}
