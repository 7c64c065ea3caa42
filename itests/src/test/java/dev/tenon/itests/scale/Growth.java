package dev.tenon.itests.scale;

import dev.tenon.itests.scale.Meter.Cost;
import dev.tenon.runtime.pipeline.Observer;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Prints what each shape costs at its usual size and at ten times that. Given the names of shapes,
 * it does those alone, step by step.
 *
 * <p>Where every safepoint lists every local, the result itself grows faster than the method. The
 * column "result" has that ratio, which is the one to hold the others against.
 */
final class Growth {
  private static final int WARMING_ROUNDS = 5;
  private static final int MEASURED_ROUNDS = 5;

  private final Shape shape;
  private final Specimen usual;
  private final Specimen large;
  private final Meter usualMeter = new Meter();
  private final Meter largeMeter = new Meter();
  private double resultRatio;

  private Growth(Shape shape) throws ReflectiveOperationException {
    this.shape = shape;
    usual = new Specimen(shape, shape.usual);
    large = new Specimen(shape, Shape.FACTOR * shape.usual);
  }

  static void main(String[] names) throws ReflectiveOperationException {
    Compiler compiler = new Compiler();
    List<Shape> shapes =
        names.length == 0 ? List.of(Shape.values()) : Stream.of(names).map(Shape::valueOf).toList();
    System.out.printf(
        "%-22s %6s %6s %23s %23s  %s%n",
        "",
        "parts",
        "result",
        "CPU ms    large  ratio",
        "MB    large  ratio",
        "furthest from linear");
    for (Shape shape : shapes) {
      Growth growth = new Growth(shape);
      growth.measure(compiler);
      growth.print(names.length > 0);
    }
  }

  private void measure(Compiler compiler) throws ReflectiveOperationException {
    for (int round = 0; round < WARMING_ROUNDS; round++) {
      compiler.compile(usual, false, Observer.NOBODY);
    }
    for (int round = 0; round < MEASURED_ROUNDS; round++) {
      double largeSize = (double) compiler.compile(large, false, largeMeter).size();
      resultRatio = largeSize / (double) compiler.compile(usual, false, usualMeter).size();
    }
    compiler.prove(usual);
    compiler.prove(large);
  }

  private void print(boolean everyStep) {
    String worst =
        Collections.max(largeMeter.steps.keySet(), Comparator.comparingDouble(this::excess));
    System.out.printf(
        Locale.ROOT,
        "%-22s %6d %6.1f %s  %s, by %.0f ms%n",
        shape.title(),
        usual.parts,
        resultRatio,
        compare(usualMeter.total(), largeMeter.total()),
        worst,
        excess(worst));
    if (everyStep) {
      largeMeter.steps.forEach(
          (step, cost) -> System.out.printf("  %-34s %s%n", step, compare(usualCost(step), cost)));
    }
  }

  /** The milliseconds that a step takes beyond its share, were it to grow as the result does. */
  private double excess(String step) {
    return Objects.requireNonNull(largeMeter.steps.get(step)).milliseconds()
        - resultRatio * usualCost(step).milliseconds();
  }

  private Cost usualCost(String step) {
    return Objects.requireNonNull(usualMeter.steps.get(step));
  }

  private static String compare(Cost usual, Cost large) {
    return String.format(
        Locale.ROOT,
        "%7.1f %8.1f %6.1f %7.2f %8.1f %6.1f",
        usual.milliseconds(),
        large.milliseconds(),
        large.milliseconds() / usual.milliseconds(),
        usual.megabytes(),
        large.megabytes(),
        large.megabytes() / usual.megabytes());
  }
}
