package dev.tenon.gpu;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GpuTest {
  @Test
  void eachCallSharesItsOwnArrayAcrossABarrier() {
    int[] out = new int[256];
    Gpu.launch(
        out.length,
        128,
        index -> {
          int[] first = Gpu.sharedInts(128);
          int[] second = Gpu.sharedInts(128);
          first[Gpu.localId()] = index;
          second[Gpu.localId()] = 1000 * Gpu.groupId();
          Gpu.barrier();
          out[index] = first[Gpu.groupSize() - 1 - Gpu.localId()] + second[0];
        });
    assertArrayEquals(IntStream.range(0, 256).map(i -> (i ^ 127) + i / 128 * 1000).toArray(), out);
  }

  @Test
  void lanesMeetWithoutThoseThatHaveEndedOrWaitAtABarrier() {
    long[] out = new long[3];
    Gpu.launch(
        70,
        128,
        index -> {
          if (index == 1) {
            return;
          }
          if (index < 4) {
            long votes = Gpu.ballot(true);
            Gpu.atomicExchange(out, 0, votes);
            Gpu.atomicAdd(out, 1, Gpu.readLane(-(long) index, 64 + 3));
          }
          Gpu.barrier();
          Gpu.atomicMax(out, 2, index);
        });
    assertArrayEquals(new long[] {0b1101, -9, 69}, out);
  }

  @Test
  void aFailingItemStopsAloneAndIsReported() {
    float[] sums = new float[1];
    assertThrows(
        ArrayIndexOutOfBoundsException.class,
        () ->
            Gpu.launch(
                100,
                64,
                index -> {
                  Gpu.atomicAdd(new int[1], index == 5 ? -1 : 0, 1);
                  Gpu.barrier();
                  Gpu.atomicAdd(sums, 0, 0.5f);
                }));
    assertEquals(49.5f, sums[0]);
  }

  @Test
  void idsNeedALaunch() {
    assertThrows(IllegalStateException.class, Gpu::localId);
    assertThrows(IllegalArgumentException.class, () -> Gpu.launch(1, 100, _ -> {}));
  }
}
