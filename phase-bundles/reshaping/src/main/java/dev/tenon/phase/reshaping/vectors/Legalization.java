package dev.tenon.phase.reshaping.vectors;

import dev.tenon.analysis.DeadCode;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.plugin.Support;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Leaves only the vectors that a machine holds, and only the ops on them that it has.
 *
 * <p>The walk sees a definition before its uses, but for block parameters. So those are cut into
 * pieces first, and the edges are given the pieces last. The scalar ops that it makes are still to
 * be reshaped, and it leaves dead code.
 */
public final class Legalization {
  /** Hears how the walk goes. */
  public interface Listener {
    /** The walk has come to this instruction. */
    void pass(Instruction instruction);

    /** Says what became of an instruction, and why, and whether that is far slower. */
    void legalized(Instruction instruction, String outcome, boolean slowly);
  }

  private final Builder builder;
  private final Fitter fitter;

  /** The parameters that have been cut, in the order in which their pieces were added. */
  private final List<Parameter> cut = new ArrayList<>();

  private Legalization(Builder builder, Support support) {
    this.builder = builder;
    this.fitter = new Fitter(builder, support);
  }

  /** Frame states must already have no vector that the machine does not hold. */
  public static void run(Builder builder, Support support, Listener listener) {
    Function function = builder.function();
    int firstNewId = function.valueCount();
    List<Block> blocks = function.blocks();
    Legalization legalization = new Legalization(builder, support);
    for (Block block : blocks.subList(1, blocks.size())) {
      legalization.cutParameters(block);
    }
    for (Block block : blocks) {
      // If a rewrite splits the block, the walk follows the rest of it to its new place.
      for (Instruction at = block.first(); at != null; at = at.next()) {
        listener.pass(at);
        if (at.id() < firstNewId
            && isOnVectors(at)
            && !support.coversVectors(at.op(), at.attribute(), at.kind(), at.operands())) {
          legalization.rewrite(at, listener);
        }
      }
    }
    legalization.passPieces();
    if (function.valueCount() > firstNewId) {
      Hoisting.run(function, firstNewId);
      DeadCode.remove(function);
      if (!support.vectors().convertsHalves()) {
        NarrowLoads.run(builder);
      }
    }
  }

  private static boolean isOnVectors(Instruction at) {
    return at.op().isVectorArithmetic()
        || at.op().isVectorAccess()
        || (at.op() == Op.SELECT && at.kind().isVector());
  }

  private void rewrite(Instruction at, Listener listener) {
    builder.before(at);
    fitter.forgetMeans();
    Value result = fitter.emit(at.op(), at.kind(), at.attribute(), at.operands());
    Fitter.Means means = fitter.means();
    boolean isScalar = at.kind().isVector() && at.kind().lanes() == 1;
    if (means != Fitter.Means.NONE && !(isScalar && means == Fitter.Means.SCALARS)) {
      listener.legalized(at, means.outcome, means == Fitter.Means.SCALARS);
    }
    builder.replace(at, result);
  }

  private void cutParameters(Block block) {
    for (int i = 0, count = block.parameterCount(); i < count; i++) {
      Parameter parameter = block.parameter(i);
      if (parameter.kind().isVector() && !fitter.holds(parameter.kind())) {
        builder.before(Objects.requireNonNull(block.first()));
        parameter.replaceWith(addPieces(block, parameter.kind()));
        cut.add(parameter);
      }
    }
  }

  private Value addPieces(Block block, Kind kind) {
    if (fitter.holds(kind)) {
      return block.addParameter(Type.of(kind));
    } else if (kind.lanes() == 1) {
      return fitter.broadcast(kind, block.addParameter(Type.of(kind.lane())));
    }
    Value low = addPieces(block, Pieces.half(kind));
    return fitter.concat(low, addPieces(block, Pieces.half(kind)));
  }

  private void passPieces() {
    for (Parameter parameter : cut) {
      Block block = parameter.block();
      for (int i = 0; i < block.predecessorCount(); i++) {
        Edge edge = block.predecessor(i);
        builder.before(lastPlace(edge.source()));
        pass(edge, edge.argument(parameter.index()));
      }
      block.removeParameter(parameter.index());
    }
  }

  /** Nothing may come between a call and its catch, and no call gives a vector. */
  private static Instruction lastPlace(Block block) {
    Instruction end = block.terminator();
    return end.op() == Op.CATCH ? Objects.requireNonNull(end.previous()) : end;
  }

  private void pass(Edge edge, Value vector) {
    if (fitter.holds(vector.kind())) {
      edge.addArgument(vector);
    } else if (vector.kind().lanes() == 1) {
      edge.addArgument(fitter.extract(vector, 0));
    } else {
      pass(edge, fitter.half(vector, 0));
      pass(edge, fitter.half(vector, 1));
    }
  }
}
