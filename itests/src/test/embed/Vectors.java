import dev.tenon.embed.Tenon;
import java.util.List;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The program's own species are the kernel's, and the compiler leaves them as they are. */
final class Vectors {
  static final class Kernel {
    static final VectorSpecies<Integer> SPECIES = IntVector.SPECIES_PREFERRED;

    /** The result shows how many lanes there are. */
    static int squares(int[] a) {
      IntVector sums = IntVector.zero(SPECIES);
      for (int i = 0; i < SPECIES.loopBound(a.length); i += SPECIES.length()) {
        IntVector some = IntVector.fromArray(SPECIES, a, i);
        some.mul(some).intoArray(a, i);
        sums = sums.add(some);
      }
      return sums.reduceLanes(VectorOperators.ADD) + SPECIES.length();
    }
  }

  public static void main(String[] arguments) throws Throwable {
    List<Object> before = shapes();
    try (Tenon tenon = Tenon.start()) {
      Results.compare(tenon, Checks.method(Kernel.class, "squares"));
    }
    Checks.equal(before, shapes());
  }

  private static List<Object> shapes() {
    return List.of(VectorShape.preferredShape(), VectorShape.S_Max_BIT.vectorBitSize());
  }
}
