package dev.tenon.phase.alias;

import dev.tenon.ir.Function;
import dev.tenon.ir.Value;
import java.util.HashMap;
import java.util.Map;

/** Tells of most places that are accessed only once, which spares them a search. */
final class Repeats {
  /** By the id of an object: the bits of the alias classes that are accessed in it, and again. */
  private final int[] once;

  private final int[] again;

  /** By an address's key, whatever its object: whether it has come again. */
  private final Map<Object, Boolean> keys = new HashMap<>();

  Repeats(Function function) {
    once = new int[function.valueCount()];
    again = new int[function.valueCount()];
  }

  void add(Address address) {
    if (keys.putIfAbsent(address.key(), false) != null) {
      keys.put(address.key(), true);
    }
    Value object = address.soleName();
    if (object != null && object.id() < once.length) {
      add(object, address.aliasClass().bit(), 0);
    }
  }

  /** The accesses of the first object become accesses of the second. */
  void rename(Value object, Value replacement) {
    if (object.id() < once.length && replacement.id() < once.length) {
      add(replacement, once[object.id()], again[object.id()]);
    }
  }

  private void add(Value object, int accessed, int repeated) {
    again[object.id()] |= repeated | (once[object.id()] & accessed);
    once[object.id()] |= accessed;
  }

  boolean isEmpty() {
    return keys.isEmpty();
  }

  /** False if no other access has this place. */
  boolean mayInclude(Address address) {
    Value object = address.soleName();
    boolean alone =
        object != null
            && object.id() < once.length
            && (again[object.id()] & address.aliasClass().bit()) == 0;
    return !alone && keys.getOrDefault(address.key(), false);
  }
}
