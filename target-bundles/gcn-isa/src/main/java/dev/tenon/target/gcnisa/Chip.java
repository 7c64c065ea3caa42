package dev.tenon.target.gcnisa;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The processors. All run waves of 64 lanes. What they can do is in {@link Feature}. */
public enum Chip {
  GFX803(0x2A, 256, 4, 10),
  GFX900(0x2C, 256, 4, 10),
  GFX906(0x2F, 256, 4, 10),
  GFX90A(0x3F, 512, 8, 8),
  GFX942(0x4C, 512, 8, 8);

  public static final int LANES = 64;

  /** The numbered SGPRs that an instruction can name. */
  public static final int SGPRS = 102;

  /** The VGPRs that an instruction can name. */
  public static final int VGPRS = 256;

  /** The shared memory of a compute unit, all of which one work-group may have. */
  public static final int LDS_BYTES = 65536;

  private static final int SIMDS = 4;
  private static final int SGPRS_OF_A_SIMD = 800;

  private final int machine;
  private final int vgprsOfASimd;
  private final int vgprGranule;
  private final int maxWaves;

  Chip(int machine, int vgprsOfASimd, int vgprGranule, int maxWaves) {
    this.machine = machine;
    this.vgprsOfASimd = vgprsOfASimd;
    this.vgprGranule = vgprGranule;
    this.maxWaves = maxWaves;
  }

  /** The chip with a name such as {@code gfx90a}. */
  public static Optional<Chip> named(String name) {
    return Stream.of(values()).filter(chip -> chip.toString().equals(name)).findFirst();
  }

  public boolean has(Feature feature) {
    return feature.chips.contains(this);
  }

  /** The low byte of an ELF header's flags. */
  public int machine() {
    return machine;
  }

  /** A wave gets its VGPRs in multiples of this. */
  public int vgprGranule() {
    return vgprGranule;
  }

  /** How many waves a SIMD holds at most. */
  public int maxWaves() {
    return maxWaves;
  }

  /** The SGPRs that a wave needs after its numbered ones, for vcc, xnack_mask and flat_scratch. */
  public int reservedSgprs(boolean vcc, boolean flatScratch) {
    if (flatScratch || has(Feature.ARCHITECTED_SCRATCH)) {
      return 6;
    }
    return has(Feature.XNACK) ? 4 : vcc ? 2 : 0;
  }

  /**
   * The occupancy that registers allow: how many such waves a SIMD holds.
   *
   * @param sgprs including the {@link #reservedSgprs}
   */
  public int waves(int vgprs, int sgprs) {
    int byVgprs = vgprsOfASimd / (Math.ceilDiv(Math.max(vgprs, 1), vgprGranule) * vgprGranule);
    return Math.min(maxWaves, Math.min(byVgprs, SGPRS_OF_A_SIMD / Math.max(sgprs, 1)));
  }

  /** The occupancy that a work-group's shared memory allows. */
  public int wavesWithLds(int ldsBytes, int groupSize) {
    int groups = LDS_BYTES / Math.max(ldsBytes, 1);
    return Math.min(maxWaves, Math.ceilDiv(groups * Math.ceilDiv(groupSize, LANES), SIMDS));
  }

  /** The most VGPRs that allow an occupancy. */
  public int vgprsFor(int waves) {
    return Math.min(VGPRS, vgprsOfASimd / waves / vgprGranule * vgprGranule);
  }

  /** The most numbered SGPRs that allow an occupancy, beside so many reserved ones. */
  public int sgprsFor(int waves, int reserved) {
    return Math.min(SGPRS, SGPRS_OF_A_SIMD / waves - reserved);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
