import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** A vector loop that allocates in each iteration. Tenon's --explain tells why. */
final class Norms {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_128;

  private FloatVector total = FloatVector.zero(SPECIES);

  private Norms() {}

  public static void main(String[] arguments) {
    float[] values = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
    Norms norms = new Norms();
    float last = 0;
    for (int round = 0; round < 50_000; round++) {
      last = norms.squares(values);
    }
    System.out.println("The squares add up to " + last + ".");
  }

  /** The length must be a multiple of the species'. */
  private float squares(float[] values) {
    total = FloatVector.zero(SPECIES);
    for (int i = 0; i < SPECIES.loopBound(values.length); i += SPECIES.length()) {
      FloatVector next = FloatVector.fromArray(SPECIES, values, i);
      total = total.add(next.mul(next));
    }
    return total.reduceLanes(VectorOperators.ADD);
  }
}
