package dev.tenon.bench.workloads;

import java.util.Arrays;

/** A hash of a job's results, in their order. */
public final class Checksum {
  private long value = 1;

  public void add(long number) {
    value = Long.rotateLeft((value ^ number) * 0x9e3779b97f4a7c15L, 29);
  }

  public void add(double number) {
    add(Double.doubleToLongBits(number));
  }

  public void add(String text) {
    add(text.hashCode());
  }

  public void add(byte[] bytes) {
    add(Arrays.hashCode(bytes));
  }

  public long value() {
    return value;
  }
}
