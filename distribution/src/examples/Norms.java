import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Sums squares in two ways until it is stopped. One of them allocates, and explain tells why. */
final class Norms {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_128;

  private FloatVector total = FloatVector.zero(SPECIES);

  private Norms() {}

  public static void main(String[] arguments) throws InterruptedException {
    float[] values = new float[64 * SPECIES.length()];
    Norms norms = new Norms();
    for (int round = 0; ; round++) {
      values[round & (values.length - 1)] = round & 15;
      if (norms.inField(values) != inLocal(values)) {
        throw new AssertionError("the sums differ");
      }
      Thread.sleep(1);
    }
  }

  private float inField(float[] values) {
    total = FloatVector.zero(SPECIES);
    for (int i = 0; i < SPECIES.loopBound(values.length); i += SPECIES.length()) {
      FloatVector next = FloatVector.fromArray(SPECIES, values, i);
      total = total.add(next.mul(next));
    }
    return total.reduceLanes(VectorOperators.ADD);
  }

  private static float inLocal(float[] values) {
    FloatVector sum = FloatVector.zero(SPECIES);
    for (int i = 0; i < SPECIES.loopBound(values.length); i += SPECIES.length()) {
      FloatVector next = FloatVector.fromArray(SPECIES, values, i);
      sum = sum.add(next.mul(next));
    }
    return sum.reduceLanes(VectorOperators.ADD);
  }
}
