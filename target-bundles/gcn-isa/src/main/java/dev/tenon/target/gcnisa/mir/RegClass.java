package dev.tenon.target.gcnisa.mir;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Feature;

/**
 * What registers a value needs: their file and how many bytes.
 *
 * @param linear whether it lives along the linear CFG, as SGPRs always do. A linear VGPR keeps its
 *     inactive lanes too.
 */
public record RegClass(boolean vector, int bytes, boolean linear) {
  public static final RegClass S1 = scalar(1);
  public static final RegClass S2 = scalar(2);
  public static final RegClass S4 = scalar(4);
  public static final RegClass LANE_MASK = S2;
  public static final RegClass V1B = vectorBytes(1);
  public static final RegClass V2B = vectorBytes(2);
  public static final RegClass V1 = vector(1);
  public static final RegClass V2 = vector(2);
  public static final RegClass V3 = vector(3);
  public static final RegClass V4 = vector(4);

  public RegClass {
    if (bytes <= 0 || (!vector && !linear)) {
      throw new IllegalArgumentException("a class has some bytes, and is linear if it is scalar");
    }
  }

  public static RegClass scalar(int dwords) {
    return new RegClass(false, dwords * 4, true);
  }

  public static RegClass vector(int dwords) {
    return vectorBytes(dwords * 4);
  }

  public static RegClass vectorBytes(int bytes) {
    return new RegClass(true, bytes, false);
  }

  /** How many registers it touches, if it starts at byte 0. */
  public int dwords() {
    return Math.ceilDiv(bytes, 4);
  }

  public boolean isSubDword() {
    return bytes % 4 != 0;
  }

  public boolean isLinearVgpr() {
    return vector && linear;
  }

  /** The number of its first register must be a multiple of this. */
  public int alignment(Chip chip) {
    if (vector) {
      return dwords() > 1 && chip.has(Feature.ALIGNED_VGPRS) ? 2 : 1;
    }
    return dwords() > 2 ? 4 : dwords();
  }

  /**
   * Such as {@code s2}, {@code v1}, {@code v2b} for two bytes, or {@code lv1} for a linear VGPR.
   */
  @Override
  public String toString() {
    return (!vector ? "s" : linear ? "lv" : "v") + (isSubDword() ? bytes + "b" : "" + dwords());
  }
}
