package dev.tenon.phase.reshaping;

import dev.tenon.analysis.DeadCode;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Phase;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/**
 * Leaves only what the target can select.
 *
 * <p>The first walk rewrites ops, while refinements still say what is known of their operands. The
 * second strips the refinements. From then on an instruction's form and type may hold only because
 * of a guard or branch above it, with nothing to say so: no later step may move it up.
 */
@Component
public final class Reshaping implements Phase {
  private static final Description DESCRIPTION =
      Description.of("reshaping", "Rewrites what the target cannot do into what it can.")
          .requiring(Description.LOWERED)
          .providing(Description.RESHAPED);

  @Override
  public Description description() {
    return DESCRIPTION;
  }

  @Override
  public void run(Function function, Context context) {
    Builder builder = new Builder(function);
    Shaper shaper = new Shaper(builder, context.target());
    for (Block block : function.blocks()) {
      // If a rewrite splits the block, the walk follows the rest of it to its new place.
      for (Instruction at = block.first(); at != null; at = at.next()) {
        keepNullness(at);
        rewrite(at, shaper);
      }
    }
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        strip(at, builder);
      }
    }
    DeadCode.remove(function);
  }

  private static void rewrite(Instruction instruction, Shaper shaper) {
    Builder builder = shaper.builder().before(instruction);
    int firstNewId = builder.function().valueCount();
    Value better = improve(instruction, shaper);
    if (better == null && !shaper.supports(instruction)) {
      better = shaper.expand(instruction.op(), instruction.operands());
    }
    if (better != null) {
      if (better.id() >= firstNewId && !(better instanceof Constant)) {
        better.setType(instruction.type());
      }
      builder.replace(instruction, better);
    }
  }

  /** A cheaper form that the operands' types allow, or null. */
  private static @Nullable Value improve(Instruction instruction, Shaper shaper) {
    return switch (instruction.op()) {
      case DIV, REM, UDIV, UREM -> Division.improve(shaper, instruction);
      case SEXT -> {
        // Machines clear the upper half for nothing, and an index is then ready for an address.
        Value narrow = instruction.operand(0);
        boolean free = narrow.type().min() >= 0 && shaper.supports(Op.ZEXT, Kind.I32);
        yield free ? shaper.op(Op.ZEXT, narrow) : null;
      }
      default -> null;
    };
  }

  /** With a heap base, null takes a test of its own, which the result's type can spare. */
  private static void keepNullness(Instruction instruction) {
    if ((instruction.is(Op.COMPRESS) || instruction.is(Op.DECOMPRESS))
        && instruction.operand(0).type().isNonNull()) {
      instruction.setType(instruction.type().withNullness(Type.Nullness.NEVER));
    }
  }

  private static void strip(Instruction instruction, Builder builder) {
    Value refined = instruction.refined();
    if (refined == null) {
      return;
    }
    builder.before(instruction);
    if (instruction.op() == Op.GUARD) {
      Value condition = instruction.operand(0);
      builder.append(Op.GUARD, Type.VOID, instruction.attribute(), instruction.state(), condition);
    }
    builder.replace(instruction, refined);
  }
}
