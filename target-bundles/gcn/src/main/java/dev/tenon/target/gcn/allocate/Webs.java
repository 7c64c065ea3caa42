package dev.tenon.target.gcn.allocate;

import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.mir.Temp;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * Coalescing. A <em>web</em> is a set of temporaries that get their places together, each at its
 * offset from the web's base, so that the copies between them vanish. Its members never clash.
 *
 * <p>One web is <em>pinned</em>: its base is 0, so its offsets are addresses.
 */
final class Webs {
  /** Vectors that overlap in a chain must not make a web wider than this, or than they are. */
  private static final int WIDEST_CHAIN = 16;

  /** Temporaries that are placed together. */
  static final class Web {
    private final List<Temp> members = new ArrayList<>();
    private int starts;
    private int low;
    private int high;

    List<Temp> members() {
      return members;
    }

    /** The {@link Footprint#starts} for its base. */
    int starts() {
      return starts;
    }

    /** The offset of its first byte. */
    int low() {
      return low;
    }

    int bytes() {
      return high - low;
    }
  }

  private final Interference interference;
  private final Range range;
  private final Web pinned = new Web();
  private final Web[] webs;
  private final int[] offsets;

  /** Each temporary starts in a web of its own. */
  Webs(Kernel kernel, Interference interference, Range range, ToIntFunction<Temp> starts) {
    this.interference = interference;
    this.range = range;
    webs = new Web[kernel.tempCount()];
    offsets = new int[kernel.tempCount()];
    pinned.starts = 1;
    for (Temp temp : interference.temps()) {
      Web web = new Web();
      web.members.add(temp);
      web.starts = starts.applyAsInt(temp);
      web.high = temp.regClass().bytes();
      webs[temp.id()] = web;
    }
  }

  Web of(Temp temp) {
    return webs[temp.id()];
  }

  int offset(Temp temp) {
    return offsets[temp.id()];
  }

  boolean isPinned(Temp temp) {
    return of(temp) == pinned;
  }

  /** Those that are not pinned, in the order of their first definitions. */
  List<Web> loose() {
    return interference.temps().stream()
        .map(this::of)
        .filter(it -> it != pinned)
        .distinct()
        .toList();
  }

  /** Puts a temporary that is still alone in the register that it must have. */
  void pin(Temp temp, Register register) {
    absorb(pinned, of(temp), register.address());
  }

  /** Puts a temporary's web where the temporary is in a register, if that is free. */
  void tryToPin(Temp temp, Register register) {
    tryToAbsorb(pinned, of(temp), register.address() - offset(temp));
  }

  /** Joins two webs if they can be, and says whether the affinity is then met. */
  boolean join(Affinity affinity) {
    Web to = of(affinity.to());
    Web from = of(affinity.from());
    int distance = offset(affinity.to()) + affinity.shift() - offset(affinity.from());
    if (to == from) {
      return distance == 0;
    }
    boolean stays = to == pinned || (from != pinned && to.members.size() >= from.members.size());
    return stays ? tryToAbsorb(to, from, distance) : tryToAbsorb(from, to, -distance);
  }

  /** The guest's base would lie a distance after the host's. */
  private boolean tryToAbsorb(Web host, Web guest, int distance) {
    boolean fits =
        host != guest
            && (host.starts & Footprint.before(guest.starts, distance)) != 0
            && hasRoom(host, guest.low + distance, guest.bytes())
            && guest.members.stream().noneMatch(member -> clashes(host, member, distance));
    if (fits) {
      host.starts &= Footprint.before(guest.starts, distance);
      absorb(host, guest, distance);
    }
    return fits;
  }

  private boolean hasRoom(Web host, int start, int bytes) {
    if (host == pinned) {
      int inVcc = start - Register.VCC.address();
      return range.contains(start, bytes) || (inVcc >= 0 && inVcc + bytes <= Operand.VCC.bytes());
    }
    int joint = Math.max(host.high, start + bytes) - Math.min(host.low, start);
    return joint <= Math.max(WIDEST_CHAIN, Math.max(host.bytes(), bytes));
  }

  private boolean clashes(Web host, Temp member, int distance) {
    BitSet neighbours = interference.neighbours(member);
    int offset = offset(member) + distance;
    for (int id = neighbours.nextSetBit(0); id >= 0; id = neighbours.nextSetBit(id + 1)) {
      if (webs[id] == host && interference.clash(member.id(), id, offsets[id] - offset)) {
        return true;
      }
    }
    return false;
  }

  private void absorb(Web host, Web guest, int distance) {
    for (Temp member : guest.members) {
      webs[member.id()] = host;
      offsets[member.id()] += distance;
    }
    host.members.addAll(guest.members);
    host.low = Math.min(host.low, guest.low + distance);
    host.high = Math.max(host.high, guest.high + distance);
  }
}
