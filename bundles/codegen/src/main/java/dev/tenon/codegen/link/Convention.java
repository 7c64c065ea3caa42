package dev.tenon.codegen.link;

import dev.tenon.codegen.mir.Place;
import dev.tenon.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A calling convention. Each argument takes the next free register of its class; when there is
 * none, it takes the next eight bytes of the stack, from the stack pointer up.
 *
 * @param last if not null, the register of the last argument, whatever comes before it
 * @param preserved the registers that still hold their values after the call. Unless all vector
 *     registers are among them, those that are keep only a float or a double.
 */
public record Convention(
    List<? extends MachineRegister> general,
    List<? extends MachineRegister> floating,
    @Nullable MachineRegister last,
    List<? extends MachineRegister> preserved) {

  /** The {@link Place} of each argument, as the caller sees it. */
  public int[] places(Value[] arguments) {
    int[] places = new int[arguments.length];
    int generals = 0;
    int floats = 0;
    int slots = 0;
    for (int i = 0; i < places.length; i++) {
      boolean isFloat = arguments[i].kind().isFloat();
      if (last != null && i == places.length - 1) {
        places[i] = last.number();
      } else if (isFloat && floats < floating.size()) {
        places[i] = floating.get(floats++).number();
      } else if (!isFloat && generals < general.size()) {
        places[i] = general.get(generals++).number();
      } else {
        places[i] = Place.stack(Long.BYTES * slots++);
      }
    }
    return places;
  }
}
