package dev.tenon.itests.gcn;

import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The kernels of a run of seeds, with two launches of each. Seed N gives the class {@code KN}. */
record Generated(Classes classes, List<Trial> trials) {
  /** A wave and a part of one. */
  private static final int ITEMS = 100;

  private static final Map<String, Generated> made = new HashMap<>();

  /** The few that every run of the tests tries. {@code -Dgcn.seeds=FIRST-LAST} picks others. */
  static Generated few() {
    String[] seeds = System.getProperty("gcn.seeds", "0-19").split("-", -1);
    return of(Integer.parseInt(seeds[0]), Integer.parseInt(seeds[seeds.length - 1]));
  }

  static Generated of(int first, int last) {
    return made.computeIfAbsent(
        "generated-" + first + "-" + last, directory -> make(directory, first, last));
  }

  private static Generated make(String directory, int first, int last) {
    List<String> names = new ArrayList<>();
    List<Path> sources = new ArrayList<>();
    for (int seed = first; seed <= last; seed++) {
      String name = "K" + seed;
      names.add(name);
      if (seed % 10 == 9) {
        Tools.write(directory + "/" + name + ".class", Tangle.write(name, seed));
      } else {
        sources.add(Tools.write(directory + "/" + name + ".java", KernelWriter.write(name, seed)));
      }
    }
    if (!sources.isEmpty()) {
      Classes.compile(directory, sources);
    }
    Classes classes = new Classes(directory, names);
    List<Trial> trials = new ArrayList<>();
    for (Method kernel : classes.kernels()) {
      Data data = new Data(Classes.symbol(kernel).hashCode());
      trials.add(new Trial(kernel, ITEMS, data.arguments(kernel, Expressions.LENGTH)));
      trials.add(new Trial(kernel, ITEMS, data.arguments(kernel, Expressions.LENGTH)));
    }
    return new Generated(classes, trials);
  }
}
