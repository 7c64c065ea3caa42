package dev.tenon.target.gcnisa.mir;

/**
 * What a kernel declares that it uses. Registers are known once it is allocated.
 *
 * @param sgprs the numbered ones, without those that the chip reserves
 * @param vcc whether vcc is reserved
 * @param ldsBytes shared memory, for each work-group
 * @param scratchBytes private memory, for each lane
 * @param waves the occupancy that the allocator claims for these registers, or 0 for no claim
 */
public record Resources(
    int vgprs, int sgprs, boolean vcc, int ldsBytes, int scratchBytes, int waves) {
  public static final Resources NONE = new Resources(0, 0, false, 0, 0, 0);

  public Resources withRegisters(int vgprCount, int sgprCount, boolean usesVcc, int occupancy) {
    return new Resources(vgprCount, sgprCount, usesVcc, ldsBytes, scratchBytes, occupancy);
  }

  public Resources withLds(int bytes) {
    return new Resources(vgprs, sgprs, vcc, bytes, scratchBytes, waves);
  }

  public Resources withScratch(int bytes) {
    return new Resources(vgprs, sgprs, vcc, ldsBytes, bytes, waves);
  }
}
