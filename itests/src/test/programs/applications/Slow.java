package applications;

import java.io.IOException;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Methods that are slow for one reason each. It warms them up, answers a line, and ends with its
 * input. Tests find lines by the comments on them.
 */
public final class Slow {
  private static final VectorSpecies<Integer> SPECIES = IntVector.SPECIES_128;
  private static final int ROUNDS = 600;
  private static final int LENGTH = 256;

  static Object kept;

  private Slow() {}

  interface Shape {
    int area();
  }

  record Square(int area) implements Shape {}

  record Circle(int area) implements Shape {}

  record Strip(int area) implements Shape {}

  record Blot(int area) implements Shape {}

  record Ring(int area) implements Shape {}

  record Star(int area) implements Shape {}

  record Kite(int area) implements Shape {}

  record Point(int x, int y) {}

  static final class Broken {
    static int value = Integer.parseInt("none");
  }

  static final class Cases {
    static int boxes(int[] a) {
      IntVector sum = IntVector.zero(SPECIES);
      for (int i = 0; i < SPECIES.loopBound(a.length); i += SPECIES.length()) {
        sum = sum.add(IntVector.fromArray(SPECIES, a, i));
        kept = sum; // box
      }
      return sum.reduceLanes(VectorOperators.ADD);
    }

    static int megamorphic(Shape[] shapes) {
      int total = 0;
      for (Shape shape : shapes) {
        total += shape.area(); // call
      }
      return total;
    }

    static int scalar(int[] a, int[] index) {
      int sum = 0;
      for (int i = 0; i < index.length; i++) { // scalar loop
        sum += Helpers.at(a, index[i]); // gather
      }
      return sum;
    }

    static void fast(int[] a, int[] b) {
      for (int i = 0; i < a.length; i++) { // vector loop
        a[i] += b[i];
      }
    }

    static int allocates(int[] a) {
      int sum = 0;
      for (int each : a) {
        sum += new Point(each, sum).x(); // removed
        kept = new Point(sum, each); // allocated
      }
      return sum;
    }

    static int storm(int x) {
      try {
        return x < 0 ? Broken.value : x; // storm
      } catch (LinkageError failed) {
        return 0;
      }
    }

    static int surprised(int[] a, int i) {
      return a[i]; // surprise
    }

    static int skipped(int x) {
      return x * x + kept.hashCode();
    }

    static int cold(int x) {
      return x + 1;
    }
  }

  static final class Helpers {
    static int at(int[] a, int i) {
      return a[i]; // check
    }
  }

  public static void main(String[] arguments) throws IOException {
    int[] a = new int[LENGTH];
    int[] index = new int[LENGTH];
    Shape[] kinds = {
      new Square(1), new Circle(2), new Strip(3), new Blot(4), new Ring(5), new Star(6), new Kite(7)
    };
    Shape[] shapes = new Shape[LENGTH];
    for (int i = 0; i < LENGTH; i++) {
      shapes[i] = kinds[i % kinds.length];
    }
    Cases.cold(1);
    for (int round = 0; round < ROUNDS; round++) {
      Cases.boxes(a);
      Cases.megamorphic(shapes);
      Cases.scalar(a, index);
      Cases.fast(a, index);
      Cases.allocates(a);
      for (int i = 0; i < 10; i++) {
        Cases.storm(-1);
        Cases.surprised(a, i);
        Cases.skipped(i);
      }
    }
    try {
      Cases.surprised(a, -1);
    } catch (ArrayIndexOutOfBoundsException expected) {
      kept = expected;
    }
    for (int read = System.in.read(); read >= 0; read = System.in.read()) {
      if (read == 's') {
        for (int i = 0; i < 1000; i++) {
          Cases.storm(-1);
        }
      } else if (read == '\n') {
        System.out.println("done");
      }
    }
  }
}
