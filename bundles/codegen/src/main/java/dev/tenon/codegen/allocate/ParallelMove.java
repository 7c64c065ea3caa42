package dev.tenon.codegen.allocate;

import static dev.tenon.codegen.allocate.Values.NONE;

import dev.tenon.codegen.flow.IntList;
import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.mir.Move;
import dev.tenon.codegen.mir.Place;
import java.util.Arrays;
import java.util.List;

/**
 * Puts moves that happen at once into an order in which each reads its source before another
 * overwrites it. No two of them have the same destination.
 *
 * <p>A move between slots goes through a scratch register. A cycle is opened by parking one value
 * in a scratch register, or in a spare slot if the rest of the cycle needs the scratch register.
 * Constants come last, when the scratch registers are free for the target to make them.
 */
final class ParallelMove {
  private static final int DONE = -1;

  private final MachineFunction function;

  // By move.
  private final IntList values = new IntList();
  private final IntList sources = new IntList();
  private final IntList destinations = new IntList();

  /** The move that overwrites this one's source, if any. */
  private final IntList overwriters = new IntList();

  /** How many moves have yet to read this one's destination, or {@link #DONE}. */
  private final IntList readers = new IntList();

  /** Each move's destination in the upper half and its number in the lower, sorted. */
  private long[] byDestination = {};

  private int spareSlot = Place.NONE;
  private int spareBytes;

  ParallelMove(MachineFunction function) {
    this.function = function;
  }

  static MachineInstruction move(int value, int from, int to) {
    return new MachineInstruction(new Move(value, from, to));
  }

  void add(int value, int from, int to) {
    if (from != to) {
      values.add(value);
      sources.add(from);
      destinations.add(to);
      overwriters.add(NONE);
      readers.add(0);
    }
  }

  /** Appends the moves that were added, and forgets them. */
  void flush(List<MachineInstruction> code) {
    int count = values.size();
    findOverwriters(count);
    for (int move = 0; move < count; move++) {
      emitChain(move, code);
    }
    for (int move = 0; move < count; move++) {
      if (readers.get(move) > 0) {
        emitCycle(move, code);
      }
    }
    for (int move = 0; move < count; move++) {
      if (sources.get(move) == Place.CONSTANT) {
        code.add(move(values.get(move), Place.CONSTANT, destinations.get(move)));
      }
    }
    values.truncate(0);
    sources.truncate(0);
    destinations.truncate(0);
    overwriters.truncate(0);
    readers.truncate(0);
  }

  private void findOverwriters(int count) {
    if (byDestination.length < count) {
      byDestination = new long[2 * count];
    }
    for (int move = 0; move < count; move++) {
      byDestination[move] = (long) destinations.get(move) << Integer.SIZE | move;
    }
    Arrays.sort(byDestination, 0, count);
    for (int reader = 0; reader < count; reader++) {
      int source = sources.get(reader);
      int found = Arrays.binarySearch(byDestination, 0, count, (long) source << Integer.SIZE);
      int next = found < 0 ? ~found : found;
      if (next < count && byDestination[next] >> Integer.SIZE == source) {
        int writer = (int) byDestination[next];
        overwriters.set(reader, writer);
        readers.set(writer, readers.get(writer) + 1);
      }
    }
  }

  /** Emits a move if nothing waits to read its destination, then those that this sets free. */
  private void emitChain(int move, List<MachineInstruction> code) {
    while (move != NONE && readers.get(move) == 0) {
      readers.set(move, DONE);
      if (sources.get(move) != Place.CONSTANT) {
        emit(values.get(move), sources.get(move), destinations.get(move), code);
      }
      move = releaseSource(move);
    }
  }

  /** Notes that a move has read its source, and returns the move that overwrites it. */
  private int releaseSource(int move) {
    int overwriter = overwriters.get(move);
    if (overwriter != NONE) {
      readers.set(overwriter, readers.get(overwriter) - 1);
      overwriters.set(move, NONE);
    }
    return overwriter;
  }

  /** Once no chain is left, a move that still waits is on a cycle. */
  private void emitCycle(int member, List<MachineInstruction> code) {
    int parked = member;
    int betweenSlots = 0;
    int move = member;
    do {
      if (Place.isMemory(sources.get(move)) && Place.isMemory(destinations.get(move))) {
        parked = move;
        betweenSlots++;
      }
      move = overwriters.get(move);
    } while (move != member);
    int value = values.get(parked);
    int parking = betweenSlots > 1 ? spareSlot(value) : scratch(value);
    emit(value, sources.get(parked), parking, code);
    sources.set(parked, parking);
    emitChain(releaseSource(parked), code);
  }

  private void emit(int value, int from, int to, List<MachineInstruction> code) {
    if (Place.isMemory(from) && Place.isMemory(to)) {
      code.add(move(value, from, scratch(value)));
      code.add(move(value, scratch(value), to));
    } else {
      code.add(move(value, from, to));
    }
  }

  private int scratch(int value) {
    return function.registers().scratch(function.type(value).registerClass());
  }

  private int spareSlot(int value) {
    int bytes = function.type(value).slotBytes();
    if (bytes > spareBytes) {
      spareBytes = bytes;
      spareSlot = function.frame().newSpillSlot(bytes);
    }
    return spareSlot;
  }
}
