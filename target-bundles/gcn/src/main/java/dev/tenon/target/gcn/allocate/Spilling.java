package dev.tenon.target.gcn.allocate;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Temp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Brings the demand of a bank down to a limit. Each of the {@link Victims} is stored where it is
 * defined, and loaded where it is used, unless there is room to keep it from its last mention in
 * the block. A constant is made anew instead.
 */
final class Spilling {
  /** A temporary that has a victim's value, and the position of its last mention. */
  private record Holder(Operand temp, int position) {}

  private final Kernel kernel;
  private final Bank bank;
  private final Liveness liveness;
  private final Victims victims;
  private final Map<Temp, Integer> slots;
  private final Map<Temp, Holder> holders = new HashMap<>();

  /** The registers that are left at each position of the current block. */
  private int[] room = {};

  private Spilling(Kernel kernel, Bank bank, int limit) {
    this.kernel = kernel;
    this.bank = bank;
    liveness = new Liveness(kernel);
    victims = new Victims(kernel, liveness, bank, limit);
    slots = victims.slots();
  }

  /** Gives the dwords of all slots. Those of VGPRs follow the kernel's private memory. */
  static int run(Kernel kernel, Bank bank, int limit) {
    Phis.isolate(kernel, bank);
    Spilling spilling = new Spilling(kernel, bank, limit);
    List<int[]> rooms = kernel.blocks().stream().map(spilling::rooms).toList();
    kernel.blocks().forEach(block -> spilling.rewrite(block, rooms.get(block.index())));
    return spilling.slots.entrySet().stream()
        .mapToInt(slot -> slot.getValue() + slot.getKey().regClass().dwords())
        .max()
        .orElse(0);
  }

  private int[] rooms(Block block) {
    List<Integer> backwards = new ArrayList<>();
    liveness.walk(block, (at, held) -> backwards.add(victims.room(at, held)));
    return backwards.reversed().stream().mapToInt(Integer::intValue).toArray();
  }

  private void rewrite(Block block, int[] rooms) {
    room = rooms;
    holders.clear();
    List<Instruction> code = List.copyOf(block.instructions());
    block.instructions().clear();
    for (int position = 0; position < code.size(); position++) {
      Instruction at = code.get(position);
      if (!isNeedless(at)) {
        add(block, at, position);
      }
    }
  }

  private boolean isNeedless(Instruction at) {
    return at.results().size() == 1
        && victims.contains(at.result(0))
        && (victims.isWithinWeb(at) || victims.recipe(at.result(0).temp()) != null);
  }

  private void add(Block block, Instruction at, int position) {
    at.operands()
        .replaceAll(
            it -> victims.contains(it) ? Code.renamed(it, fetch(block, it.temp(), position)) : it);
    block.add(at);
    for (Operand result : at.results()) {
      if (victims.contains(result)) {
        Operand value = Operand.of(result.temp());
        holders.put(result.temp(), new Holder(value, position));
        if (bank == Bank.SCALAR) {
          SpillLanes.store(block, value, slot(result.temp()));
        } else {
          PrivateMemory.store(kernel, block, value, slot(result.temp()));
        }
      }
    }
  }

  private Operand fetch(Block block, Temp victim, int position) {
    Holder holder = holders.get(victim);
    Operand value =
        holder != null && reserve(victim, holder.position(), position)
            ? holder.temp()
            : load(block, victim);
    holders.put(victim, new Holder(value, position));
    return value;
  }

  /** Takes a value's registers out of the room between two positions, if all have them. */
  private boolean reserve(Temp victim, int from, int to) {
    int size = bank.count(Demand.of(victim.regClass(), kernel.chip()));
    if (Arrays.stream(room, from, to).anyMatch(left -> left < size)) {
      return false;
    }
    for (int position = from; position < to; position++) {
      room[position] -= size;
    }
    return true;
  }

  private Operand load(Block block, Temp victim) {
    Operand value = Code.newTemp(kernel, victim.regClass());
    Instruction recipe = victims.recipe(victim);
    if (recipe != null) {
      block.add(recipe.copy()).results().set(0, value);
    } else if (bank == Bank.SCALAR) {
      SpillLanes.load(block, value, slot(victim));
    } else {
      PrivateMemory.load(kernel, block, value, slot(victim));
    }
    return value;
  }

  private int slot(Temp victim) {
    return Objects.requireNonNull(slots.get(victim));
  }
}
