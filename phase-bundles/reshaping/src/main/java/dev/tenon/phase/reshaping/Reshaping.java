package dev.tenon.phase.reshaping;

import dev.tenon.analysis.DeadCode;
import dev.tenon.analysis.UseCounts;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.phase.reshaping.vectors.Legalization;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Forms;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Phase;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/**
 * Leaves only what the target can select, in the forms that it selects best.
 *
 * <p>Vectors are fitted to the machine beforehand. The first walk rewrites ops, while refinements
 * still say what is known of their operands. The second strips the refinements and forms the
 * addresses. From then on an instruction's form and type may hold only because of a guard or branch
 * above it, with nothing to say so: no later step may move it up. The last steps depend on how
 * values are used, and so come after dead code is gone.
 */
@Component
public final class Reshaping implements Phase {
  private static final Option<Boolean> SHORT_CIRCUITS =
      Option.flag("short-circuits", true, "Test the parts of an AND or OR one after the other.");
  private static final Option<Boolean> SINKING =
      Option.flag("sinking", true, "Move arithmetic down to the rarer paths that use it.");

  private static final Description DESCRIPTION =
      Description.of("reshaping", "Rewrites what the target cannot do into what it can.")
          .withOptions(SHORT_CIRCUITS, SINKING)
          .requiring(Description.LOWERED)
          .providing(Description.RESHAPED);

  @Override
  public Description description() {
    return DESCRIPTION;
  }

  @Override
  public void run(Function function, Context context) {
    Builder builder = new Builder(function);
    Remarks remarks = new Remarks(context);
    Shaper shaper = new Shaper(builder, context.target(), remarks);
    if (function.mayHaveVectors()) {
      remarks.count(
          "states of vectors rebuilt", VectorStates.run(builder, shaper.forms().vectors()));
      Legalization.run(builder, shaper.support(), remarks);
    }
    ClassWords words = new ClassWords(shaper);
    for (Block block : function.blocks()) {
      // If a rewrite splits the block, the walk follows the rest of it to its new place.
      for (Instruction at = block.first(); at != null; at = at.next()) {
        remarks.pass(at);
        keepNullness(at);
        if (!words.visit(at)) {
          rewrite(at, shaper);
        }
      }
    }
    words.finish();
    Addresses addresses = new Addresses(shaper);
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        addresses.visit(at);
        Guards.strip(at, builder);
      }
    }
    remarks.count("addresses formed", addresses.changes());
    DeadCode.remove(function);

    Forms forms = shaper.forms();
    if (shaper.supports(Op.CMP, Kind.NARROW)) {
      remarks.count("references left narrow", NarrowReferences.prefer(function, forms));
    }
    UseCounts uses = new UseCounts(function);
    remarks.count("operands exchanged", OperandOrder.arrange(builder, uses, forms));
    if (forms.branchesCheaply() && context.option(SHORT_CIRCUITS)) {
      remarks.count("conditions short-circuited", ShortCircuits.split(builder, uses));
    }
    if (context.option(SINKING) && !context.frugal()) {
      remarks.count("ops moved down to their uses", Sinking.run(function, uses));
    }
    if (function.mayHaveVectors()) {
      remarks.count("rows of vector ops put in strands", Strands.separate(function));
    }
  }

  private static void rewrite(Instruction instruction, Shaper shaper) {
    Builder builder = shaper.builder().before(instruction);
    int firstNewId = builder.function().valueCount();
    Value better = improve(instruction, shaper);
    if (better == null && !shaper.supports(instruction)) {
      better = shaper.expand(instruction);
    }
    if (better != null) {
      if (better.id() >= firstNewId && !(better instanceof Constant)) {
        better.setType(instruction.type());
      }
      builder.replace(instruction, better);
    }
  }

  /** A cheaper form that the operands allow, or null. */
  private static @Nullable Value improve(Instruction instruction, Shaper shaper) {
    return switch (instruction.op()) {
      case DIV, REM, UDIV, UREM -> Division.improve(shaper, instruction);
      case CMP -> Comparisons.improve(shaper, instruction);
      case OR, XOR, ADD -> Idioms.rotation(shaper, instruction);
      case SELECT -> Idioms.extreme(shaper, instruction);
      case MUL -> Idioms.product(shaper, instruction);
      case STORE -> {
        Idioms.dropExtension(instruction);
        yield null;
      }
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
}
