package dev.tenon.target.gcn.allocate;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Temp;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds registers for the results of one instruction, and moves as few live values as it must. It
 * succeeds whenever the {@link Demand} fits the range. Places are indexes of whole registers.
 */
final class Room {
  /** When a value needs its registers: as the instruction reads, as it writes, or both. */
  enum Stay {
    THROUGH,
    DYING,
    RESULT
  }

  /**
   * A value.
   *
   * @param place where it is, or for a result where it would like to be, which may be out of range
   */
  record Guest(Temp temp, Stay stay, int place) {
    int size() {
      return temp.regClass().dwords();
    }
  }

  private final Chip chip;
  private final Range range;
  private final List<Guest> live;
  private final List<Guest> results;

  /** In this order, the first fit leaves no gap that a later value could not use. */
  private final Comparator<Guest> tightly =
      Comparator.comparingInt((Guest guest) -> -alignment(guest))
          .thenComparing(Guest::stay)
          .thenComparingInt(guest -> -guest.size());

  Room(Chip chip, Range range, List<Guest> live, List<Guest> results) {
    this.chip = chip;
    this.range = range;
    this.live = live;
    this.results = results;
  }

  /** The places of the results, and of the live values that may have moved. */
  Map<Temp, Integer> arrange() {
    return new Attempt(List.of())
        .settle(results, true)
        .or(this::evict)
        .or(() -> new Attempt(live).settle(concat(live, results), false))
        .orElseThrow(() -> new IllegalStateException("the demand does not fit in " + range));
  }

  /** Clears a place for the widest result, trying first those with the least in the way. */
  private Optional<Map<Temp, Integer>> evict() {
    Guest widest = Collections.min(results, tightly);
    List<Guest> dying = live.stream().filter(it -> it.stay() == Stay.DYING).toList();
    List<Guest> others = results.stream().filter(it -> !it.equals(widest)).toList();
    for (int place : byBlockers(widest)) {
      List<Guest> movable = concat(blockers(widest, place), dying);
      Attempt attempt = new Attempt(movable);
      attempt.take(widest, place);
      Optional<Map<Temp, Integer>> places = attempt.settle(concat(movable, others), true);
      if (places.isPresent()) {
        return places;
      }
    }
    return Optional.empty();
  }

  private List<Integer> byBlockers(Guest result) {
    Map<Integer, Integer> costs = new TreeMap<>();
    places(result)
        .forEach(at -> costs.put(at, blockers(result, at).stream().mapToInt(Guest::size).sum()));
    return costs.entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .toList();
  }

  private List<Guest> blockers(Guest result, int place) {
    return live.stream()
        .filter(it -> it.stay() == Stay.THROUGH)
        .filter(it -> it.place() < place + result.size() && place < it.place() + it.size())
        .toList();
  }

  private IntStream places(Guest guest) {
    return IntStream.range(range.first(), range.end()).filter(place -> suits(guest, place));
  }

  private boolean suits(Guest guest, int place) {
    return place >= range.first()
        && place + guest.size() <= range.end()
        && place % alignment(guest) == 0;
  }

  private int alignment(Guest guest) {
    return guest.temp().regClass().alignment(chip);
  }

  private static List<Guest> concat(List<Guest> some, List<Guest> more) {
    return Stream.concat(some.stream(), more.stream()).toList();
  }

  /** The registers that are taken as the instruction reads, and as it writes. */
  private final class Attempt {
    private final BitSet reading = new BitSet();
    private final BitSet writing = new BitSet();
    private final Map<Temp, Integer> places = new LinkedHashMap<>();

    /** All other live values stay where they are. */
    Attempt(List<Guest> movable) {
      Set<Guest> absent = Set.copyOf(movable);
      live.stream().filter(it -> !absent.contains(it)).forEach(it -> occupy(it, it.place()));
    }

    Optional<Map<Temp, Integer>> settle(List<Guest> guests, boolean asWished) {
      for (Guest guest : guests.stream().sorted(tightly).toList()) {
        int place =
            asWished && suits(guest, guest.place()) && isFree(guest, guest.place())
                ? guest.place()
                : places(guest).filter(it -> isFree(guest, it)).findFirst().orElse(-1);
        if (place < 0) {
          return Optional.empty();
        }
        take(guest, place);
      }
      return Optional.of(places);
    }

    void take(Guest guest, int place) {
      occupy(guest, place);
      places.put(guest.temp(), place);
    }

    private void occupy(Guest guest, int place) {
      if (guest.stay() != Stay.RESULT) {
        reading.set(place, place + guest.size());
      }
      if (guest.stay() != Stay.DYING) {
        writing.set(place, place + guest.size());
      }
    }

    private boolean isFree(Guest guest, int place) {
      return (guest.stay() == Stay.RESULT || isClear(reading, place, guest.size()))
          && (guest.stay() == Stay.DYING || isClear(writing, place, guest.size()));
    }

    private static boolean isClear(BitSet taken, int place, int size) {
      int next = taken.nextSetBit(place);
      return next < 0 || next >= place + size;
    }
  }
}
