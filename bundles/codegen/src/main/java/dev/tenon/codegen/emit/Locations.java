package dev.tenon.codegen.emit;

import dev.tenon.code.Location;
import dev.tenon.code.Safepoint;
import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.mir.MachineType;
import dev.tenon.codegen.mir.Place;
import dev.tenon.codegen.mir.ReferenceMap;
import dev.tenon.ir.Constant;
import dev.tenon.ir.FrameState;
import java.util.ArrayList;

/** Translates the allocator's places into what a host is told. */
final class Locations {
  private final MachineFunction function;
  private final int frameSize;
  private final Location[] registers;

  /**
   * Describes the places of one allocated function.
   *
   * @param frameSize the distance from the stack pointer to the incoming arguments
   * @param firstFloatRegister the number of the floating-point register that is encoded as zero;
   *     general registers come before it
   */
  Locations(MachineFunction function, int frameSize, int firstFloatRegister) {
    this.function = function;
    this.frameSize = frameSize;
    this.registers = new Location[function.registers().names().size()];
    for (int i = 0; i < registers.length; i++) {
      boolean isFloat = i >= firstFloatRegister;
      registers[i] = new Location.Register(isFloat, isFloat ? i - firstFloatRegister : i);
    }
  }

  /** The distance from the stack pointer to a place in memory. */
  int stackOffset(int place) {
    return Place.offset(place) + (Place.isIncoming(place) ? frameSize : 0);
  }

  /** Describes an instruction whose state values are the variables of {@code state}. */
  Safepoint safepoint(MachineInstruction instruction, FrameState state) {
    int[] places = instruction.statePlaces();
    ArrayList<Location> values = new ArrayList<>(places.length);
    for (int i = 0; i < places.length; i++) {
      values.add(locate(places[i], instruction.stateValues()[i]));
    }
    ReferenceMap map =
        instruction.isSafepoint()
            ? instruction.referenceMap()
            : ReferenceMap.ofState(function, instruction);
    ArrayList<Location> references = new ArrayList<>(map.size());
    ArrayList<Location> narrowReferences = new ArrayList<>(0);
    for (int i = 0; i < map.size(); i++) {
      boolean narrow = function.type(map.value(i)) == MachineType.NARROW_REFERENCE;
      (narrow ? narrowReferences : references).add(locate(map.place(i), map.value(i)));
    }
    return new Safepoint(state, values, references, narrowReferences);
  }

  private Location locate(int place, int value) {
    if (place == Place.CONSTANT) {
      return new Location.Known((Constant) function.constant(value));
    }
    return Place.isRegister(place) ? registers[place] : new Location.Stack(stackOffset(place));
  }
}
