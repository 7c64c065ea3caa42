package dev.tenon.bench.workloads.loops;

import dev.tenon.bench.workloads.Checksum;
import dev.tenon.bench.workloads.Workload;
import java.util.Random;

/** Heat spreads through a cube that lies in one flat array: a stencil of seven points. */
public final class HeatFlow implements Workload {
  private static final int STEPS = 100;

  private final int side = 40;
  private final float[] start = new float[side * side * side];

  public HeatFlow() {
    Random random = new Random(9);
    for (int i = 0; i < start.length; i++) {
      start[i] = random.nextFloat();
    }
  }

  @Override
  public void run(Checksum sum) {
    float[] even = start.clone();
    float[] odd = start.clone();
    for (int step = 0; step < STEPS; step += 2) {
      spread(even, odd, side);
      spread(odd, even, side);
    }
    for (float heat : even) {
      sum.add(heat);
    }
  }

  private static void spread(float[] from, float[] to, int side) {
    int plane = side * side;
    for (int z = 1; z < side - 1; z++) {
      for (int y = 1; y < side - 1; y++) {
        for (int x = 1; x < side - 1; x++) {
          int at = z * plane + y * side + x;
          float around =
              from[at - 1]
                  + from[at + 1]
                  + from[at - side]
                  + from[at + side]
                  + from[at - plane]
                  + from[at + plane];
          to[at] = 0.4f * from[at] + 0.1f * around;
        }
      }
    }
  }
}
