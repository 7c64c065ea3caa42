import dev.tenon.embed.Tenon;
import dev.tenon.embed.TenonException;
import java.lang.invoke.MethodHandle;

/** Each refusal names its line, and leaves the compiler as it was. */
final class Refusals {
  static final class Refused {
    static final long SEED = System.nanoTime();
    static final Box BOX = new Box(new int[4]);
    static int calls;

    record Box(int[] table) {}

    record Point(int x) {}

    static int counts() {
      return calls++;
    }

    static long seeded() {
      return SEED;
    }

    static int looksUp(int i) {
      return BOX.table()[i];
    }

    static int takesRecord(Point point) {
      return point.x();
    }

    static int[] returnsArray() {
      return new int[1];
    }

    int ofAnInstance() {
      return 1;
    }

    static int takesRecords(Point[] points) {
      return points[0].x();
    }
  }

  /** Its initializer compiles its own method, and would fall back on Java. */
  static final class SelfCompiling {
    static final int[] TABLE = {1};
    static final Throwable FAILURE = compile();

    static Throwable compile() {
      try {
        tenon.compile(Checks.method(SelfCompiling.class, "kernel"));
        return null;
      } catch (Throwable failure) {
        return failure;
      }
    }

    static int kernel(int i) {
      return TABLE[i];
    }
  }

  static final class Handles {
    static final MethodHandle TWICE = tenon.compile(Checks.method(Refusals.class, "twice"));
  }

  private static Tenon tenon;

  static int twice(int x) {
    return 2 * x;
  }

  public static void main(String[] arguments) throws Throwable {
    tenon = Tenon.start();
    refused("counts", "Refusals.java:17: it reads the mutable static field Refusals$Refused.calls");
    refused("seeded", "Refusals.java:21: it reads the static Refusals$Refused.SEED, which is not");
    Checks.equal(0, tenon.compile(Checks.method(Refused.class, "looksUp")).invoke(3));
    Refused.BOX.table()[3] = 7;
    refused("looksUp", "Refusals.java:25: it reads the static Refusals$Refused.BOX, which is not");
    refused("takesRecord", "Refusals.java:29: Refusals$Refused::takesRecord: it takes a ");
    refused("takesRecords", "Refusals$Refused$Point[]; pass primitives and arrays of them");
    refused("returnsArray", "Refusals.java:33: Refusals$Refused::returnsArray: it returns a int[]");
    refused("ofAnInstance", "Refusals.java:37: Refusals$Refused::ofAnInstance: it is not static");
    Checks.fails(
        TenonException.class,
        "classes that do not use Tenon",
        () -> {
          throw SelfCompiling.FAILURE;
        });
    Checks.equal(42, (int) Handles.TWICE.invokeExact(21));
    // Left open: the JVM must exit all the same, and delete the files.
  }

  private static void refused(String name, String part) {
    Checks.refused(tenon, Refused.class, name, part);
  }
}
