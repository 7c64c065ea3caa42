package dev.tenon.target.gcn.lower;

import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Register;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Orders copies that are to happen at once. It follows single bytes, so values may overlap in any
 * way, and moves as many neighbours together as one instruction can.
 *
 * <p>A byte is written once no other copy needs it. What is left then is cycles: VGPRs are swapped,
 * and an SGPR is put aside in m0. So it needs no free register, and leaves scc alone.
 */
final class ParallelCopy {
  private static final List<Integer> WIDEST_FIRST = List.of(8, 4, 2, 1);
  private static final int FIRST_VGPR = Register.vgpr(0).address();

  private final Moves moves;

  /**
   * By the {@link Register#address} of each byte that is yet to be written: that of its source, or
   * the complement of its constant.
   */
  private final NavigableMap<Integer, Integer> sources = new TreeMap<>();

  /** By address, how many of those read a byte. */
  private final Map<Integer, Integer> readers = new HashMap<>();

  ParallelCopy(Moves moves) {
    this.moves = moves;
  }

  /** Adds a copy from registers, a constant or an undefined value of the same size. */
  void add(Operand to, Operand from) {
    int before = sources.size();
    for (int i = 0; i < to.bytes() && !from.isUndefined(); i++) {
      set(
          to.register().address() + i,
          from.isConstant()
              ? ~(int) (from.bits() >> (i * Byte.SIZE) & 0xFF)
              : from.register().address() + i);
    }
    if (to.regClass().isLinearVgpr() && sources.size() > before) {
      throw new IllegalStateException("a copy would lose the inactive lanes of " + to);
    }
  }

  /** VGPRs come first: they may read SGPRs, and never the other way round. */
  void emit() {
    NavigableMap<Integer, Integer> vectors = sources.tailMap(FIRST_VGPR, true);
    while (!vectors.isEmpty()) {
      if (!moveReady(vectors)) {
        swap(vectors.firstKey());
      }
    }
    boolean borrowed = false;
    while (!sources.isEmpty()) {
      if (!moveReady(sources)) {
        Register blocked = Register.atAddress(sources.firstKey());
        moves.move(Register.M0, Moves.registers(blocked, Integer.BYTES), Integer.BYTES);
        redirect(blocked.address(), Register.M0.address(), Integer.BYTES);
        borrowed = true;
      }
    }
    if (borrowed) {
      moves.restoreM0();
    }
  }

  /** Makes the widest moves that destroy nothing, and says whether there were any. */
  private boolean moveReady(Map<Integer, Integer> among) {
    int count = sources.size();
    for (int width : WIDEST_FIRST) {
      for (int to : List.copyOf(among.keySet())) {
        Operand from = sourceOf(to, width);
        if (from != null && isFree(to, width) && moves.move(Register.atAddress(to), from, width)) {
          done(to, width);
        }
      }
      if (sources.size() < count) {
        return true;
      }
    }
    return false;
  }

  /** Only cycles are left, so each byte has one reader. */
  private void swap(int to) {
    int width = Integer.BYTES;
    while (sourceOf(to, width) == null) {
      width /= 2;
    }
    int from = Objects.requireNonNull(sources.get(to));
    moves.swap(Register.atAddress(to), Register.atAddress(from), width);
    done(to, width);
    redirect(to, from, width);
  }

  /** What an aligned run of bytes is to get, if that is a constant or another aligned run. */
  private @Nullable Operand sourceOf(int to, int width) {
    Integer first = sources.get(to);
    if (first == null || to % width != 0 || (first >= 0 && first % width != 0)) {
      return null;
    }
    long bits = 0;
    for (int i = 0; i < width; i++) {
      Integer source = sources.get(to + i);
      if (source == null || (first < 0 ? source >= 0 : source != first + i)) {
        return null;
      }
      bits |= (long) ~source << (i * Byte.SIZE);
    }
    return first < 0
        ? Operand.constant(bits, width)
        : Moves.registers(Register.atAddress(first), width);
  }

  private boolean isFree(int to, int width) {
    return IntStream.range(to, to + width).allMatch(at -> readers.getOrDefault(at, 0) == 0);
  }

  /** The old value of some bytes is now elsewhere. */
  private void redirect(int old, int now, int width) {
    for (int to : List.copyOf(sources.keySet())) {
      int source = Objects.requireNonNull(sources.get(to));
      if (source >= old && source < old + width) {
        done(to, 1);
        set(to, source - old + now);
      }
    }
  }

  private void set(int to, int source) {
    if (to != source) {
      sources.put(to, source);
      readers.merge(source, 1, Integer::sum);
    }
  }

  private void done(int to, int width) {
    for (int i = 0; i < width; i++) {
      readers.merge(sources.remove(to + i), -1, Integer::sum);
    }
  }
}
