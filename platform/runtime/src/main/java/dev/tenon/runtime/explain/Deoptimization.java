package dev.tenon.runtime.explain;

import dev.tenon.explain.Place;
import dev.tenon.ir.Trap;
import java.util.List;
import java.util.Locale;

/**
 * How often code has handed over to the interpreter at one place, for one reason.
 *
 * @param discards whether that was a lost bet, which makes the JVM drop the code
 */
record Deoptimization(Place place, Trap.Reason reason, boolean discards, long count) {

  /** Adds it to the list, or its count to that of its like. */
  void addTo(List<Deoptimization> all) {
    for (int i = 0; i < all.size(); i++) {
      Deoptimization other = all.get(i);
      if (other.reason == reason && other.discards == discards && other.place.equals(place)) {
        all.set(i, new Deoptimization(place, reason, discards, count + other.count));
        return;
      }
    }
    all.add(this);
  }

  /** As in JSON: {@code range-check}. */
  String name() {
    return reason.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** What happened, in the words of the source program. */
  String cause() {
    return switch (reason) {
      case NULL_CHECK -> "a reference was null";
      case RANGE_CHECK -> "an index was out of bounds";
      case CAST_CHECK -> "an object was not of the expected class";
      case STORE_CHECK -> "an array could not hold the object stored in it";
      case ZERO_CHECK -> "a divisor was 0";
      case SIZE_CHECK -> "the length of a new array was negative";
      case UNREACHED -> "a branch went a way that it never had before";
      case EXCEPTION ->
          discards
              ? "an exception came where there had been none"
              : "an exception had to be thrown by the interpreter";
      case TYPE_PROFILE -> "an object was of a class that had not been seen here";
      case UNRESOLVED ->
          discards
              ? "it used a class, field or method that was not linked yet"
              : "it uses a class, field or method that cannot be linked";
      case UNINITIALIZED ->
          discards
              ? "it used a class that was not initialized yet"
              : "it uses a class whose static initializer has not finished, or has failed";
      case OSR_TYPE -> "a variable had another class than expected when the loop was entered";
      case LONG_LOOP -> "a loop had far more iterations than its profile showed";
      case LOOP_ENTRY, LOOP_PATH -> "a check that had been moved before the loop failed";
      case RANGE_PREDICATE -> "a test that stood for several range checks failed";
      case INTRINSIC -> "a library method met a case that its fast version leaves out";
      case SPECIES -> "a vector was of another species than had been guessed";
      case FLAT_ARRAY -> "it met a flat array of a class that was not known";
      case VALUE_IDENTITY -> "it compared value objects by ==";
      case OUT_OF_MEMORY -> "the heap had no room for an object";
      case THRESHOLD -> "it had counted as much as the parser's recompile-after asks for";
    };
  }
}
