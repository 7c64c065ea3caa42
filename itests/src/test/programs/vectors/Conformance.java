package vectors;

import java.util.SplittableRandom;
import java.util.regex.Pattern;

/**
 * Runs cases: {@code Conformance SEED ONE_IN REGEX} takes one in so many of those whose names have
 * a match. Each gets a line: its number, its name, and its {@link Trial.Finding} or what is wrong.
 */
public final class Conformance {
  private Conformance() {}

  public static void main(String[] arguments) throws ReflectiveOperationException {
    long seed = Long.parseLong(arguments[0]);
    int oneIn = Integer.parseInt(arguments[1]);
    Pattern wanted = Pattern.compile(arguments[2]);
    SplittableRandom sampling = new SplittableRandom(seed);
    int number = 0;
    for (Species species : Species.ALL) {
      for (Case call : Matrix.of(species, seed)) {
        number++;
        if (sampling.nextInt(oneIn) == 0 && wanted.matcher(call.toString()).find()) {
          // The name comes first, so that a crash or a hang is known by it.
          System.out.print(number + " " + call + ": ");
          System.out.flush();
          System.out.println(verdict(call, number));
        }
      }
    }
  }

  private static String verdict(Case call, int number) throws ReflectiveOperationException {
    try {
      return new Trial(call, number).run().name();
    } catch (AssertionError failure) {
      return failure.getMessage();
    }
  }
}
