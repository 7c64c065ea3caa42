package dev.tenon.target.gcnemulator.wave;

import dev.tenon.target.gcnemulator.wave.Fault.Kind;
import dev.tenon.target.gcnisa.mir.Register;
import org.jspecify.annotations.Nullable;

/**
 * The accesses that a wave has issued and not waited for. The emulator completes each at once, and
 * this tells when the hardware might not have.
 */
final class Loads {
  /** The ways to memory. Shared and scalar accesses are both counted by lgkmcnt. */
  enum Path {
    VECTOR("vmcnt"),
    SHARED("lgkmcnt"),
    /** The only one whose accesses may complete in any order. */
    SCALAR("lgkmcnt");

    private final String counter;

    Path(String counter) {
      this.counter = counter;
    }
  }

  private record Load(Path path, long number, String place) {}

  private final long[] issued = new long[Path.values().length];
  private final long[] complete = new long[Path.values().length];
  private final @Nullable Load[] latest = new Load[Register.COUNT];

  /** Notes an access, which fills these registers. */
  void issue(Path path, int[] results, String place) {
    Load load = new Load(path, ++issued[path.ordinal()], place);
    for (int register : results) {
      latest[register] = load;
    }
  }

  /** Waits until the counter of a path is at most so high. */
  void await(Path path, int count) {
    int index = path.ordinal();
    if (path != Path.SCALAR || count == 0) {
      complete[index] = Math.max(complete[index], issued[index] - count);
    }
  }

  void checkReads(int[] registers) {
    for (int register : registers) {
      check(register, "read", null);
    }
  }

  /** A load may overwrite the result of one that it cannot overtake. */
  void checkWrites(int[] registers, @Nullable Path path) {
    for (int register : registers) {
      check(register, "overwritten", path == Path.SCALAR ? null : path);
    }
  }

  private void check(int register, String verb, @Nullable Path harmless) {
    Load load = latest[register];
    if (load != null && load.path != harmless && load.number > complete[load.path.ordinal()]) {
      long count = load.path == Path.SCALAR ? 0 : issued[load.path.ordinal()] - load.number;
      throw new Fault(
          Kind.MISSING_WAIT,
          "%s is %s before its load at %s was waited for, which takes %s(%d)"
              .formatted(Register.numbered(register), verb, load.place, load.path.counter, count));
    }
  }
}
