package dev.tenon.target.gcn.allocate;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Kernel;

/** What registers cost a kernel in occupancy: the number of its waves that a SIMD holds. */
public final class Budget {
  private static final int SIMDS = 4;

  private final Chip chip;
  private final int fewestWaves;
  private final int mostWaves;
  private final int reserved;

  /** A group must fit on one compute unit, and shared memory may leave room for only a few. */
  public Budget(Kernel kernel, int groupSize) {
    chip = kernel.chip();
    fewestWaves = Math.ceilDiv(groupSize, Chip.LANES * SIMDS);
    mostWaves = chip.wavesWithLds(kernel.resources().ldsBytes(), groupSize);
    reserved = chip.reservedSgprs(true, false);
  }

  /** The occupancy with these registers. Past the {@link #limit}, that of the limit. */
  public int waves(Demand registers) {
    Demand used = registers.min(limit());
    return Math.min(mostWaves, chip.waves(used.vgprs(), used.sgprs() + reserved));
  }

  /** The most registers that allow an occupancy. */
  public Demand registersFor(int waves) {
    return new Demand(chip.vgprsFor(waves), chip.sgprsFor(waves, reserved));
  }

  /** The most registers with which a group can run at all. */
  public Demand limit() {
    return registersFor(fewestWaves);
  }
}
