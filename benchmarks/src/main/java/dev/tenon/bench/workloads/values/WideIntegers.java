package dev.tenon.bench.workloads.values;

import dev.tenon.bench.workloads.Checksum;
import dev.tenon.bench.workloads.Workload;
import java.util.Random;

/** Raises numbers of 128 bits to powers. The records are carried around a loop. */
public final class WideIntegers implements Workload {
  private record Wide(long high, long low) {
    Wide plus(Wide other) {
      long sum = low + other.low;
      return new Wide(high + other.high + (Long.compareUnsigned(sum, low) < 0 ? 1 : 0), sum);
    }

    Wide times(Wide other) {
      long carry = Math.unsignedMultiplyHigh(low, other.low);
      return new Wide(carry + high * other.low + low * other.high, low * other.low);
    }

    Wide power(long exponent) {
      Wide result = new Wide(0, 1);
      Wide square = this;
      for (long rest = exponent; rest != 0; rest >>>= 1) {
        if ((rest & 1) != 0) {
          result = result.times(square);
        }
        square = square.times(square);
      }
      return result;
    }
  }

  private final long[] bases = new Random(17).longs(20_000).toArray();

  @Override
  public void run(Checksum sum) {
    Wide total = new Wide(0, 0);
    for (long base : bases) {
      total = total.plus(new Wide(~base, base | 1).power(0x1234_5678_9abc_def1L));
    }
    sum.add(total.high());
    sum.add(total.low());
  }
}
