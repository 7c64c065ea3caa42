package dev.tenon.phase.vectorizer;

import dev.tenon.analysis.DeadCode;
import dev.tenon.analysis.Frequencies;
import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.analysis.internal.CountedLoop;
import dev.tenon.analysis.internal.LoopNest;
import dev.tenon.explain.Remark;
import dev.tenon.ir.Block;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.fold.Folding;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Phase;
import dev.tenon.plugin.VectorUnit;
import java.util.ArrayList;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Puts a vector loop in front of each innermost counted loop for which that is right and pays. It
 * needs a loop's range checks to be gone, and does best before loops are unrolled.
 */
@Component
public final class Vectorizer implements Phase {
  private static final Description DESCRIPTION =
      Description.of("vectorizer", "Turns plain counted loops into vector loops.")
          .withOptions(
              Options.WIDEST,
              Options.UNROLL,
              Options.ROUND,
              Options.STRIP,
              Options.LARGEST,
              Options.COSTS,
              Options.REPEAT,
              Options.ALIGN)
          .requiring(Description.JAVA_LEVEL);

  @Override
  public Description description() {
    return DESCRIPTION;
  }

  @Override
  public void run(Function function, Context context) {
    if (context.frugal() || !function.hasCycle() || !touchesArrays(function)) {
      return;
    }
    LoopNest nest = LoopNest.of(function);
    if (nest.innermostFirst().isEmpty()) {
      return;
    }
    Frequencies frequencies = new Frequencies(function, nest.loops());
    List<CanonicalLoop> loops = new ArrayList<>(nest.innermostFirst());
    loops.removeIf(loop -> !loop.isInnermost());
    context.stress().shuffle(loops);
    boolean changed = false;
    for (CanonicalLoop loop : loops) {
      try {
        vectorize(loop, nest, frequencies, context);
        changed = true;
      } catch (Obstacle obstacle) {
        if (context.remarking()) {
          String message = "loop not vectorized: " + obstacle.getMessage();
          Remark.Kind kind =
              obstacle.isLoss() ? Remark.Kind.LOOP_NOT_VECTORIZED : Remark.Kind.DETAIL;
          context.remark(new Remark(kind, loop.position(), message, frequencies.of(loop.header())));
        }
      }
    }
    if (changed) {
      DeadCode.remove(function);
    }
  }

  /** Most methods do not, and are spared the analyses. */
  private static boolean touchesArrays(Function function) {
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (Folding.isIndex(at, 1)) {
          return true;
        }
      }
    }
    return false;
  }

  /** It changes only the loop's preheader, so the analyses stay good for the other loops. */
  private static void vectorize(
      CanonicalLoop loop, LoopNest nest, Frequencies frequencies, Context context) throws Obstacle {
    if (frequencies.of(loop.header()) < 1) {
      throw new Obstacle("it runs too little");
    }
    if (sizeOf(loop) > context.option(Options.LARGEST)) {
      throw new Obstacle("it is too large");
    }
    CountedLoop counted = CountedLoop.of(loop.loop(), nest.loops(), nest.dominators());
    if (counted == null || !counted.speed().isConstant() || loop.entryState() == null) {
      throw new Obstacle("its number of iterations is not known when it starts");
    }
    Kernel kernel = Flattening.of(loop, counted);
    Widths.choose(kernel);
    VectorUnit unit =
        context.target().forms(loop.header().function().compilation().machine()).vectors();
    for (Reduction reduction : kernel.reductions()) {
      reduction.pack(unit);
    }
    int bits = Math.min(unit.widest(), Integer.highestOneBit(context.option(Options.WIDEST)));
    int lanes = mostLanes(kernel, bits);
    Dependences dependences =
        new Dependences(kernel, unit.convertsHalves() ? fillingLanes(kernel, bits, lanes) : lanes);
    double trips = Math.min(frequencies.trips(loop.loop()) - 1, (double) counted.mostTrips());
    Shape shape = new Costs(kernel, dependences, unit, trips).choose(lanes, frequencies, context);
    VectorLoop.build(kernel, dependences, shape, context.option(Options.STRIP), trips);
    if (context.remarking()) {
      String message =
          "loop vectorized: "
              + shape.lanes()
              + " lanes, "
              + shape.round()
              + " in a round, reductions: "
              + kernel.reductions().size()
              + ", tests for overlap: "
              + dependences.hazards().size();
      double frequency = frequencies.of(loop.header());
      context.remark(new Remark(Remark.Kind.LOOP_VECTORIZED, loop.position(), message, frequency));
    }
  }

  private static int sizeOf(CanonicalLoop loop) {
    int size = 0;
    for (Block block : loop.loop().outline()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        size++;
      }
    }
    return size;
  }

  /** The widest lanes fill a register, and narrower ones a part of it. */
  private static int mostLanes(Kernel kernel, int bits) throws Obstacle {
    int widest = Byte.SIZE;
    for (Node node : kernel.nodes()) {
      widest = Math.max(widest, Widths.widestIn(node));
    }
    if (bits < 2 * widest) {
      throw new Obstacle("the target has no vectors of such numbers");
    }
    return bits / widest;
  }

  /** The lanes with which the narrowest access fills a register, as far as vectors go. */
  private static int fillingLanes(Kernel kernel, int bits, int least) {
    int lanes = least;
    for (Node access : kernel.accesses()) {
      if (access.elements().field() != null) {
        return least;
      } else if (!access.uniform) {
        lanes = Math.max(lanes, bits / (Byte.SIZE * access.elements().storage().bytes()));
      }
    }
    return Math.min(lanes, least * (Kind.MOST_BITS / bits));
  }
}
