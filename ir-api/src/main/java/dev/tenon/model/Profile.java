package dev.tenon.model;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** What a method was seen to do, by bytecode index. The defaults say that nothing is known. */
@ProviderType
public interface Profile {
  /** Knows nothing. */
  Profile NONE = new Profile() {};

  /** A class, and the share of the non-null objects that had it. */
  record Share(JavaClass type, double probability) {}

  /**
   * The classes seen at a call, cast, type test or array store.
   *
   * @param shares the most frequent first
   * @param complete whether no other class was seen
   */
  record Types(List<Share> shares, boolean complete) {}

  /** Whether the method has run often enough for "never happened" to be worth a guard. */
  default boolean isMature() {
    return false;
  }

  /** How often the branch, switch or call ran, or -1 if unknown. */
  default long count(int bci) {
    return -1;
  }

  /** The probability that the conditional branch jumps, or -1 if unknown. */
  default double taken(int bci) {
    return -1;
  }

  /** How many trips to expect of a loop whose branches were not seen. */
  default double usualTrips() {
    return 10;
  }

  /** The probability of each case of a switch, in the instruction's order, the default last. */
  default double @Nullable [] cases(int bci) {
    return null;
  }

  /** The classes seen at the instruction, or null if they are unknown. */
  default @Nullable Types types(int bci) {
    return null;
  }

  /** False only if the cast, type test or array store is known never to have met null. */
  default boolean maySeeNull(int bci) {
    return true;
  }

  /** False only if the instruction is known never to have thrown or passed on an exception. */
  default boolean mayThrow(int bci) {
    return true;
  }
}
