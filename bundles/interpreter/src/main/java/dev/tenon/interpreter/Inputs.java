package dev.tenon.interpreter;

import dev.tenon.ir.Block;
import dev.tenon.ir.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Chooses the arguments to try, from the world's values of each parameter's type. */
final class Inputs {
  /** Even with few arguments to try, there are many ways for memory and calls to behave. */
  private static final int FEWEST = 64;

  private final World world;
  private final List<Type> types = new ArrayList<>();
  private final List<List<Datum>> choices = new ArrayList<>();

  private Inputs(Block entry, World world) {
    this.world = world;
    for (int i = 0; i < entry.parameterCount(); i++) {
      types.add(entry.parameter(i).type());
      choices.add(world.values(types.get(i)));
    }
  }

  /** Every combination if there are not too many, else a sample. Any first part is a sample too. */
  static List<List<Datum>> of(Block entry, World world, int most) {
    Inputs inputs = new Inputs(entry, world);
    long combinations = 1;
    for (List<Datum> values : inputs.choices) {
      combinations = Math.min(combinations * values.size(), most + 1L);
    }
    if (combinations > most) {
      SplittableRandom dice = new SplittableRandom(0);
      return Stream.generate(() -> inputs.sample(dice)).limit(most).toList();
    }
    List<List<Datum>> all = new ArrayList<>();
    for (int i = 0; combinations > 0 && i < Math.max(combinations, Math.min(FEWEST, most)); i++) {
      all.add(inputs.combination(i));
    }
    Collections.shuffle(all, new Random(0));
    return all;
  }

  private List<Datum> combination(int number) {
    List<Datum> arguments = new ArrayList<>();
    int rest = number;
    for (List<Datum> values : choices) {
      arguments.add(values.get(rest % values.size()));
      rest /= values.size();
    }
    return arguments;
  }

  /** Now and then an argument is an earlier one again, or an integer next to it. */
  private List<Datum> sample(SplittableRandom dice) {
    List<Datum> arguments = new ArrayList<>();
    for (Type type : types) {
      Datum value = world.choose(type, dice, List.of());
      if (!arguments.isEmpty() && dice.nextInt(4) == 0) {
        Datum near = arguments.get(dice.nextInt(arguments.size()));
        if (near.kind().isInteger()) {
          near = Datum.of(near.kind(), near.bits() + dice.nextInt(-1, 3));
        }
        value = near.isOf(type) ? near : value;
      }
      arguments.add(value);
    }
    return arguments;
  }
}
