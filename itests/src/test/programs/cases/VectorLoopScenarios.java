package cases;

import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.XOR;

import harness.Subject;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** Hot loops over vectors, which allocate nothing. */
public final class VectorLoopScenarios {
  private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_256;
  private static final int WARM_TRIPS = 24;

  /** One box for each of so many iterations would take 64 KB or more. */
  private static final int TRIPS = 1 << 10;

  /** Room for the few boxes that escape, and the measurement. */
  private static final long FEW_BYTES = 1 << 12;

  private static final int[] DATA = IntStream.range(1, 65).map(i -> i * 0x9e3779b9).toArray();
  private static IntVector kept = IntVector.fromArray(INTS, DATA, 3);

  private VectorLoopScenarios() {}

  private record Complex(IntVector real, IntVector imaginary) {
    Complex times(Complex other) {
      return new Complex(
          real.mul(other.real).sub(imaginary.mul(other.imaginary)),
          real.mul(other.imaginary).add(imaginary.mul(other.real)));
    }
  }

  private static final class Cases {
    static Object sum(int trips) {
      IntVector sum = IntVector.zero(INTS);
      for (int i = 0; i < trips; i++) {
        sum = sum.add(block(i));
      }
      return sum;
    }

    static Object branches(int trips) {
      IntVector hash = kept;
      for (int i = 0; i < trips; i++) {
        if (DATA[i & 63] < 0) {
          hash = hash.lanewise(XOR, block(i)).mul(5);
        } else if ((i & 3) == 0) {
          hash = hash.add(i);
        }
      }
      return hash.reduceLanes(ADD);
    }

    static Object masksAndShuffles(int trips) {
      IntVector count = IntVector.zero(INTS);
      VectorMask<Integer> active = INTS.maskAll(true);
      VectorShuffle<Integer> order = block(trips).and(7).toShuffle();
      for (int i = 0; i < trips; i++) {
        active = active.xor(block(i).lt(count));
        count = count.add(block(i).rearrange(order), active);
        order = count.and(7).toShuffle();
      }
      return new Object[] {count, active, order};
    }

    static Object records(int trips) {
      Complex product = new Complex(block(0), block(1));
      for (int i = 0; i < trips; i++) {
        product = product.times(new Complex(block(i).or(1), block(i + 1).and(-2)));
      }
      return product;
    }

    static Object rareCall(int trips) {
      IntVector sum = IntVector.zero(INTS);
      int seen = 0;
      for (int i = 0; i < trips; i++) {
        sum = sum.add(block(i));
        if (i == 5 || i == 20) {
          seen += firstLane(sum);
        }
      }
      return seen + sum.reduceLanes(ADD);
    }

    static int firstLane(IntVector vector) {
      return vector.lane(0);
    }

    /** The shape of JDK-8304948. */
    static Object nestedLoops(int trips) {
      IntVector doubled = block(trips);
      for (int i = 0; i < trips; i += 4) {
        for (int j = i & 4; j < 6; j++) {
          doubled = doubled.add(doubled).add(block(i + j));
        }
      }
      kept = doubled;
      return kept;
    }

    /** The shape of JDK-8374903 and JDK-8274855. */
    static Object converted(int trips) {
      Object result = null;
      IntVector ints = block(trips);
      for (int i = 0; i < trips; i++) {
        FloatVector floats = (FloatVector) ints.convert(I2F, 0);
        ints = (DATA[i & 63] < 0 ? floats.neg() : floats).reinterpretAsInts();
      }
      if (trips > 0) {
        result = ints.lane(0) < 0 ? ints.reinterpretAsBytes() : ints.reinterpretAsFloats();
      }
      return result;
    }

    /** How long it runs differs, so it undoes what it has added. */
    static Object enteredLate(BooleanSupplier done) {
      IntVector sum = block(0);
      VectorMask<Integer> mask = sum.lt(0);
      int rounds = 0;
      for (boolean ended = false; !ended; ended = done.getAsBoolean()) {
        for (int i = 0; i < WARM_TRIPS; i++) {
          sum = sum.add(3, mask);
          mask = mask.not();
        }
        rounds++;
      }
      return sum.sub(3 * WARM_TRIPS / 2 * rounds) + " " + mask;
    }
  }

  private static IntVector block(int index) {
    return IntVector.fromArray(INTS, DATA, index & 31);
  }

  public static Object anAccumulator() throws Exception {
    return allocatesNothing("sum", Cases::sum);
  }

  public static Object aMergeWithAnObjectFromAField() throws Exception {
    kept = block(3);
    return allocatesNothing("branches", Cases::branches);
  }

  public static Object masksAndShuffles() throws Exception {
    return allocatesNothing("masksAndShuffles", Cases::masksAndShuffles);
  }

  public static Object aRecordOfTwoVectors() throws Exception {
    return allocatesNothing("records", Cases::records);
  }

  public static Object aRareCallThatTakesTheVector() throws Exception {
    return allocatesNothing("rareCall", Cases::rareCall);
  }

  public static Object nestedLoopsAndAStaticField() throws Exception {
    return allocatesNothing("nestedLoops", Cases::nestedLoops);
  }

  public static Object convertedAndReturnedAsAnObject() throws Exception {
    return allocatesNothing("converted", Cases::converted);
  }

  public static Object enteredFromTheInterpreter() {
    return Subject.of(Cases.class, "enteredLate").replacesOnStack(Cases::enteredLate);
  }

  private static Object allocatesNothing(String name, IntFunction<Object> loop) throws Exception {
    int[] calls = {0};
    Object[] result = {null};
    Subject.of(Cases.class, name)
        .allocatesAtMost(
            FEW_BYTES,
            () -> loop.apply(WARM_TRIPS + calls[0]++ % 8),
            () -> result[0] = loop.apply(TRIPS));
    return Arrays.deepToString(result);
  }
}
