package dev.tenon.hotspot.vm;

import java.util.concurrent.atomic.AtomicLongArray;
import jdk.vm.ci.meta.ResolvedJavaMethod;

/**
 * How large recently compiled methods turned out, for the inliner. The table has a fixed size and
 * holds no method alive; a collision only loses a hint.
 */
public final class CodeSizes {
  private static final int SLOT_BITS = 14;

  /** A method's hash in the upper half, and its size in the lower. */
  private final AtomicLongArray slots = new AtomicLongArray(1 << SLOT_BITS);

  public void record(ResolvedJavaMethod method, int bytes) {
    slots.set(slot(method), (long) method.hashCode() << Integer.SIZE | bytes);
  }

  /** The size last recorded, or zero. */
  public int of(ResolvedJavaMethod method) {
    long entry = slots.get(slot(method));
    return (int) (entry >> Integer.SIZE) == method.hashCode() ? (int) entry : 0;
  }

  private static int slot(ResolvedJavaMethod method) {
    return (method.hashCode() * 0x9E3779B9) >>> (Integer.SIZE - SLOT_BITS);
  }
}
