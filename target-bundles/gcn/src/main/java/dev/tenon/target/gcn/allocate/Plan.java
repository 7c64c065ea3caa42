package dev.tenon.target.gcn.allocate;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.mir.Temp;
import dev.tenon.target.gcnisa.op.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * One place for the whole life of each value of a bank: the values are coalesced, masks are offered
 * vcc, and each web takes the lowest bytes that its neighbours leave.
 */
final class Plan {
  /** The address of a value for which the range has no room. */
  static final int NOWHERE = -1;

  private static final int MARGIN = Integer.BYTES - 1;

  private final Kernel kernel;
  private final Range range;
  private final Interference interference;
  private final Webs webs;
  private final int[] addresses;

  Plan(Kernel kernel, Constraints constraints, Interference interference, Range range) {
    this.kernel = kernel;
    this.range = range;
    this.interference = interference;
    webs = new Webs(kernel, interference, range, constraints::starts);
    List<Instruction> code = Code.all(kernel);
    code.forEach(this::obey);
    Affinity.all(kernel).stream().filter(it -> range.bank().holds(it.to())).forEach(webs::join);
    offerVcc(code);
    // The order of definitions is best for values of one size. Wide ones suffer from the gaps.
    List<Webs.Web> widestFirst = new ArrayList<>(webs.loose());
    widestFirst.sort(Comparator.comparingInt(Webs.Web::bytes).reversed());
    int[] one = colour(webs.loose());
    int[] other = colour(widestFirst);
    addresses = registers(one) <= registers(other) ? one : other;
  }

  private void obey(Instruction at) {
    for (Operand result : at.results()) {
      if (range.bank().holds(result) && result.hasRegister()) {
        webs.pin(result.temp(), result.register());
      }
    }
    Operand tied = at.operand(Role.TIED);
    if (range.bank().holds(tied)
        && !webs.join(new Affinity(at.result(0).temp(), tied.temp(), 0, 0))) {
      throw new IllegalStateException("the result cannot be tied in " + at);
    }
  }

  /** Short-lived masks go first, so that vcc serves as many as it can. */
  private void offerVcc(List<Instruction> code) {
    code.stream()
        .flatMap(at -> Masks.wantingVcc(at).stream())
        .filter(range.bank()::holds)
        .map(Operand::temp)
        .distinct()
        .sorted(Comparator.comparingInt(mask -> interference.neighbours(mask).cardinality()))
        .forEach(mask -> webs.tryToPin(mask, Register.VCC));
  }

  private int[] colour(List<Webs.Web> order) {
    int[] placed = new int[kernel.tempCount()];
    Arrays.fill(placed, NOWHERE);
    interference.temps().stream()
        .filter(webs::isPinned)
        .forEach(temp -> placed[temp.id()] = webs.offset(temp));
    for (Webs.Web web : order) {
      BitSet barred = new BitSet();
      web.members().forEach(member -> bar(web, member, placed, barred));
      int start = range.firstAddress();
      while (barred.get(start) || !Footprint.allows(web.starts(), start - web.low())) {
        start++;
      }
      if (range.contains(start, web.bytes())) {
        for (Temp member : web.members()) {
          placed[member.id()] = start - web.low() + webs.offset(member);
        }
      }
    }
    return placed;
  }

  /** Notes the addresses for a web's first byte at which a member would clash. */
  private void bar(Webs.Web web, Temp member, int[] placed, BitSet barred) {
    int within = webs.offset(member) - web.low();
    BitSet neighbours = interference.neighbours(member);
    for (int id = neighbours.nextSetBit(0); id >= 0; id = neighbours.nextSetBit(id + 1)) {
      if (placed[id] == NOWHERE) {
        continue;
      }
      int first = Math.max(within, placed[id] - member.regClass().bytes() - MARGIN);
      int end = placed[id] + kernel.temp(id).regClass().bytes() + MARGIN;
      for (int address = first; address < end; address++) {
        if (Footprint.allows(web.starts(), address - webs.offset(member))
            && interference.clash(member.id(), id, placed[id] - address)) {
          barred.set(address - within);
        }
      }
    }
  }

  private int registers(int[] placed) {
    int end = range.firstAddress();
    for (Temp temp : interference.temps()) {
      int address = placed[temp.id()];
      if (address == NOWHERE) {
        return range.end() + 1;
      }
      end = isSpecial(address) ? end : Math.max(end, address + temp.regClass().bytes());
    }
    return Math.ceilDiv(end - range.bank().address(0), Integer.BYTES);
  }

  /** Whether an address is that of vcc, scc or another register with a name. */
  static boolean isSpecial(int address) {
    return address >= Bank.SCALAR.address(Chip.SGPRS) && address < Bank.VECTOR.address(0);
  }

  /** How many registers it takes, from the bank's first. More than the range has if it failed. */
  int registers() {
    return registers(addresses);
  }

  int address(Temp temp) {
    return addresses[temp.id()];
  }

  /** Gives every mention its register. The plan must not have failed. */
  void apply() {
    for (Instruction at : Code.all(kernel)) {
      Code.replaceTemps(
          at, it -> range.bank().holds(it) ? it.at(Register.atAddress(address(it.temp()))) : it);
    }
  }

  /** Takes note that a value has gone to another place, to which its web should follow. */
  void follow(Temp temp, int address) {
    if (address != address(temp) && !webs.isPinned(temp)) {
      for (Temp member : webs.of(temp).members()) {
        int beside = address + webs.offset(member) - webs.offset(temp);
        addresses[member.id()] =
            range.contains(beside, member.regClass().bytes()) ? beside : NOWHERE;
      }
    }
  }
}
