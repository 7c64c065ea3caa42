package dev.tenon.target.gcn.allocate;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.mir.Temp;
import dev.tenon.target.gcnisa.op.Pseudo;
import dev.tenon.target.gcnisa.op.Sop1;
import dev.tenon.target.gcnisa.op.Vop1;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the values of a bank that are to live outside its registers. They go by whole webs of
 * phis and copies, and those go first that relieve the most instructions for the fewest transfers.
 */
final class Victims {
  /** What a transfer to or from a slot costs, where making a constant anew costs 1. */
  private static final int TRANSFER = 4;

  private final Kernel kernel;
  private final Liveness liveness;
  private final Bank bank;
  private final int limit;
  private final Interference interference;
  private final Webs webs;
  private final Map<Temp, Instruction> constants = new HashMap<>();
  private final BitSet eligible = new BitSet();
  private final BitSet chosen = new BitSet();
  private final Map<Webs.Web, Double> merits = new HashMap<>();

  /** The bank's phis must be {@linkplain Phis#isolate isolated}. */
  Victims(Kernel kernel, Liveness liveness, Bank bank, int limit) {
    this.kernel = kernel;
    this.liveness = liveness;
    this.bank = bank;
    this.limit = limit;
    interference = new Interference(kernel, liveness, bank).shareCopies(kernel);
    webs = new Webs(kernel, interference, new Range(bank, 0, limit), _ -> 1);
    Code.all(kernel).forEach(this::classify);
    coalesce();
    weigh();
    kernel.blocks().forEach(block -> liveness.walk(block, this::relieve));
  }

  private void classify(Instruction at) {
    for (Operand result : at.results()) {
      if (bank.holds(result) && !result.isAt(Register.SCC)) {
        eligible.set(result.temp().id());
        if (isConstant(at)) {
          constants.put(result.temp(), at);
        }
      }
    }
  }

  private static boolean isConstant(Instruction at) {
    return at.results().size() == 1
        && at.operands().stream().allMatch(Operand::isConstant)
        && List.of(Sop1.S_MOV_B32, Sop1.S_MOV_B64, Vop1.V_MOV_B32, Pseudo.P_CREATE_VECTOR)
            .contains(at.opcode());
  }

  private void coalesce() {
    for (Affinity phi : Affinity.ofPhis(kernel)) {
      if (bank.holds(phi.to()) && !webs.join(phi)) {
        throw new IllegalStateException("the phi for " + phi.to() + " is not isolated");
      }
    }
    for (Affinity copy : Affinity.all(kernel)) {
      if (copy.to().regClass().equals(copy.from().regClass())
          && eligible.get(copy.to().id())
          && eligible.get(copy.from().id())
          && !constants.containsKey(copy.from())) {
        webs.join(copy);
      }
    }
  }

  private void weigh() {
    long[] relief = new long[kernel.tempCount()];
    long[] cost = new long[kernel.tempCount()];
    for (Block block : kernel.blocks()) {
      liveness.walk(
          block,
          (at, held) -> {
            if (bank.count(liveness.demand(at, held)) > limit) {
              held.stream().forEach(id -> relief[id]++);
            }
            if (!isWithinWeb(at)) {
              mentions(at).stream().forEach(id -> cost[id] += Code.frequency(block));
            }
          });
    }
    for (Webs.Web web : webs.loose()) {
      double gain = web.members().stream().mapToLong(it -> relief[it.id()]).sum();
      long loss = web.members().stream().mapToLong(it -> cost[it.id()]).sum();
      int price = constants.containsKey(web.members().getFirst()) ? 1 : TRANSFER;
      merits.put(web, gain / (1 + loss * price));
    }
  }

  private static BitSet mentions(Instruction at) {
    BitSet ids = Liveness.ids(at.operands());
    ids.or(Liveness.ids(at.results()));
    return ids;
  }

  private void relieve(Instruction at, BitSet held) {
    while (room(at, held) < 0) {
      BitSet candidates = (BitSet) held.clone();
      candidates.and(eligible);
      candidates.andNot(chosen);
      if (!at.isPhi()) {
        candidates.andNot(mentions(at));
      }
      candidates.stream()
          .mapToObj(id -> webs.of(kernel.temp(id)))
          .max(Comparator.comparingDouble(web -> merits.getOrDefault(web, 0.0)))
          .orElseThrow(() -> new IllegalStateException(limit + " registers are too few for " + at))
          .members()
          .forEach(member -> chosen.set(member.id()));
    }
  }

  /**
   * The registers left at an instruction, if the victims have some only where they are mentioned.
   */
  int room(Instruction at, BitSet held) {
    BitSet remaining = (BitSet) held.clone();
    remaining.andNot(chosen);
    if (!at.isPhi()) {
      BitSet own = mentions(at);
      own.and(held);
      remaining.or(own);
    }
    return limit - bank.count(liveness.demand(at, remaining));
  }

  boolean contains(Operand mention) {
    return mention.isTemp() && chosen.get(mention.temp().id());
  }

  /** Whether it is a phi or a copy that would move a slot to itself. */
  boolean isWithinWeb(Instruction at) {
    return at.isPhi()
        || (at.opcode() == Pseudo.P_PARALLEL_COPY
            && at.results().size() == 1
            && bank.holds(at.result(0))
            && bank.holds(at.operand(0))
            && webs.of(at.result(0).temp()) == webs.of(at.operand(0).temp()));
  }

  /** The instruction that makes a value from nothing, if there is one. */
  @Nullable Instruction recipe(Temp temp) {
    return constants.get(temp);
  }

  /**
   * For each victim but the constants, the first dword of its slot. Those never live together
   * share.
   */
  Map<Temp, Integer> slots() {
    Map<Temp, Integer> slots = new HashMap<>();
    for (Webs.Web web : webs.loose()) {
      Temp first = web.members().getFirst();
      if (chosen.get(first.id()) && !constants.containsKey(first)) {
        BitSet taken = takenAround(web, slots);
        int slot = 0;
        while (!taken.get(slot, slot + first.regClass().dwords()).isEmpty()) {
          slot = taken.nextClearBit(slot + 1);
        }
        for (Temp member : web.members()) {
          slots.put(member, slot);
        }
      }
    }
    return slots;
  }

  private BitSet takenAround(Webs.Web web, Map<Temp, Integer> slots) {
    BitSet neighbours = new BitSet();
    web.members().forEach(member -> neighbours.or(interference.neighbours(member)));
    BitSet taken = new BitSet();
    for (Temp other : neighbours.stream().mapToObj(kernel::temp).toList()) {
      Integer slot = slots.get(other);
      if (slot != null) {
        taken.set(slot, slot + other.regClass().dwords());
      }
    }
    return taken;
  }
}
