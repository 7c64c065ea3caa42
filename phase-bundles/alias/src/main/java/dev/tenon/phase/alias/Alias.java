package dev.tenon.phase.alias;

import dev.tenon.analysis.internal.AliasPolicy;
import dev.tenon.analysis.internal.Aliases;
import dev.tenon.explain.Remark;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.platform.InitializerFinder;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Phase;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * Removes reads whose value is known and writes that nobody sees, before lowering or after it.
 *
 * <p>It has two more roles: it tells the pipeline's other phases how finely to tell memory apart,
 * and the host which parts of a new object need not be cleared.
 */
@Component(service = Phase.class)
public final class Alias implements Phase, AliasPolicy, InitializerFinder {
  private static final Option<Integer> LEVEL =
      Option.integer(
          "level",
          Aliases.FULL,
          Aliases.ONE_CLASS,
          Aliases.FULL,
          "How finely memory is told apart: 0 not at all, 1 by kind, 2 in full.");
  private static final Option<Boolean> LOADS =
      Option.flag("loads", true, "Reuse what was read, written or freshly allocated.");
  private static final Option<Boolean> RELOADS =
      Option.flag(
          "reloads", true, "Read on a rare path, or before a loop, to spare a common read.");
  private static final Option<Boolean> STORES =
      Option.flag("stores", true, "Remove writes that nobody sees, or that change nothing.");
  private static final Option<Boolean> ZEROING =
      Option.flag("zeroing", true, "Do not clear what is written at once in a new object.");
  private static final Option<Integer> REACH =
      Option.integer(
          "reach", 400, 1, 10_000, "How many blocks and accesses are looked at for each access.");
  private static final Description DESCRIPTION =
      Description.of("alias", "Removes needless reads, writes and zeroing.")
          .withOptions(LEVEL, LOADS, RELOADS, STORES, ZEROING, REACH)
          .requiring(Description.PARSED)
          .breaking(Description.RESHAPED);

  private static final int FRUGAL_REACH = 32;

  @Override
  public Description description() {
    return DESCRIPTION;
  }

  @Override
  public void run(Function function, Context context) {
    int reach =
        Math.min(context.option(REACH), context.frugal() ? FRUGAL_REACH : Integer.MAX_VALUE);
    Aliases aliases = new Aliases(function, level(context));
    History history = new History(function, aliases);
    if (history.repeats().isEmpty()) {
      return;
    }
    Flow flow = new Flow(function, aliases);
    Forwarding.Wanted wanted =
        new Forwarding.Wanted(
            context.option(LOADS),
            context.option(RELOADS) && !context.frugal(),
            context.option(STORES));
    Forwarding forwarding = new Forwarding(function, history, flow, reach, wanted, context);
    forwarding.run();
    int dead = wanted.writes() ? new DeadStores(function, history, flow, reach).run() : 0;
    forwarding.finish();
    if (dead > 0 && context.detailing()) {
      context.remark(Remark.Kind.DETAIL, null, "writes that nobody sees: " + dead);
    }
  }

  @Override
  public int level(Context context) {
    return context.option(LEVEL);
  }

  @Override
  public List<Instruction> initializers(Instruction allocation, Context context) {
    List<Instruction> found = context.option(ZEROING) ? Initializers.of(allocation) : List.of();
    if (!found.isEmpty() && context.detailing()) {
      context.remark(
          Remark.Kind.DETAIL,
          allocation.requiredState().position(),
          "writes in place of zeroing: " + found.size());
    }
    return found;
  }
}
