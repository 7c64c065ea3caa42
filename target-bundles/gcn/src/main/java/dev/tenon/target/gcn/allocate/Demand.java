package dev.tenon.target.gcn.allocate;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.RegClass;

/** So many VGPRs, and so many numbered SGPRs. */
public record Demand(int vgprs, int sgprs) {
  public static final Demand NONE = new Demand(0, 0);

  /**
   * What a value is sure to fit in: whole registers, up to where the next of its kind may start.
   */
  public static Demand of(RegClass regClass, Chip chip) {
    int alignment = regClass.alignment(chip);
    int count = Math.ceilDiv(regClass.dwords(), alignment) * alignment;
    return regClass.vector() ? new Demand(count, 0) : new Demand(0, count);
  }

  public Demand plus(Demand other) {
    return new Demand(vgprs + other.vgprs, sgprs + other.sgprs);
  }

  public Demand minus(Demand other) {
    return new Demand(vgprs - other.vgprs, sgprs - other.sgprs);
  }

  /** The greater count in each file. */
  public Demand max(Demand other) {
    return new Demand(Math.max(vgprs, other.vgprs), Math.max(sgprs, other.sgprs));
  }

  /** The lesser count in each file. */
  public Demand min(Demand other) {
    return new Demand(Math.min(vgprs, other.vgprs), Math.min(sgprs, other.sgprs));
  }

  public boolean fitsIn(Demand other) {
    return vgprs <= other.vgprs && sgprs <= other.sgprs;
  }
}
