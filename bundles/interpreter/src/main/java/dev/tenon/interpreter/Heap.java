package dev.tenon.interpreter;

import dev.tenon.ir.Kind;
import dev.tenon.ir.Type;
import dev.tenon.model.JavaClass;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The memory of one run: cells and monitors, by object.
 *
 * <p>An object that the run allocates is <em>local</em> until an effect publishes it. All others
 * are <em>shared</em>. Each time that other code gets a turn, a new <em>epoch</em> starts, in which
 * every shared cell has a new value. That value follows from the seed, the epoch and the cell's
 * name. So it does not depend on which cells were read before, and a load can be removed with no
 * other change.
 */
final class Heap {
  private record Written(Cell cell, Datum value) {}

  private static final class Contents {
    final Map<String, Written> cells = new TreeMap<>();
    int holds;
    @Nullable String sharedName;
    int sharedIn;
  }

  /** By address, the lanes that were stored for frame states. No program can see them. */
  final Map<Long, Datum> described = new TreeMap<>();

  private final World world;
  private final long seed;
  private final Map<Instance, Contents> touched = new LinkedHashMap<>();
  private final List<Instance> published = new ArrayList<>();

  /** Those published before this epoch, which other code may have put anywhere. */
  private List<Instance> passedAround = List.of();

  private final Map<String, Instance> cachedBoxes = new TreeMap<>();
  private int allocations;
  private int epoch;

  Heap(World world, long seed) {
    this.world = world;
    this.seed = seed;
  }

  private Contents contents(Instance object) {
    return touched.computeIfAbsent(object, _ -> new Contents());
  }

  /** A local object full of zeros. The length is -1 unless it is an array. */
  Instance allocate(JavaClass type, int length) {
    return Instance.allocated(
        "new " + type.name() + "#" + allocations++, ExactClass.of(type), length);
  }

  /** The box for a number: the cached one, or else a local one. */
  Instance box(JavaClass type, Datum number) {
    boolean cached = Byte.MIN_VALUE <= number.bits() && number.bits() <= Byte.MAX_VALUE;
    return cached
        ? cachedBoxes.computeIfAbsent(
            "cached " + type.name() + " " + number, name -> Instance.box(name, type, number, false))
        : Instance.box("new " + type.name() + "#" + allocations++, type, number, true);
  }

  /** Forgets a local object that nothing refers to. */
  void discard(Instance object) {
    if (isLocal(object)) {
      touched.remove(object);
    }
  }

  Datum read(Instance object, Cell cell) {
    Datum value = written(object, cell.name());
    return value == null ? unwritten(object, cell) : value;
  }

  /** What the run has put into the cell of this name, unless other code has had a turn since. */
  @Nullable Datum written(Instance object, String cell) {
    Written written = contents(object).cells.get(cell);
    return written == null ? null : written.value();
  }

  void write(Instance object, Cell cell, Datum value) {
    contents(object).cells.put(cell.name(), new Written(cell, value));
  }

  /** Takes back a write. */
  void erase(Instance object, String cell) {
    contents(object).cells.remove(cell);
  }

  private Datum unwritten(Instance object, Cell cell) {
    if (cell.literal() != null) {
      return world.literal(cell.literal());
    }
    if (object.isAllocated()
        && (isLocal(object) || cell.immutable() || contents(object).sharedIn == epoch)) {
      return Datum.of(cell.type().kind(), 0);
    }
    String place = name(object) + " " + cell.name();
    return cell.immutable() ? fixed(cell.type(), place) : current(cell.type(), place);
  }

  /** The cells that differ from what they would hold unwritten, in the order of their names. */
  Map<String, Datum> changes(Instance object) {
    Map<String, Datum> changes = new TreeMap<>();
    for (Written written : contents(object).cells.values()) {
      Datum value = written.value();
      Datum old = unwritten(object, written.cell());
      if (!value.equals(old) && !areAlike(value, old)) {
        changes.put(written.cell().name(), value);
      }
    }
    return changes;
  }

  private boolean areAlike(Datum value, Datum other) {
    String vector = asVector(value.object());
    return vector == null
        ? FloatOps.isNaN(value) && FloatOps.isNaN(other)
        : vector.equals(asVector(other.object()));
  }

  /** All there is to say of an object of the Vector API, which has no identity; else null. */
  @Nullable String asVector(@Nullable Instance object) {
    Kind kind = object == null ? null : world.vectorKind(object);
    return object == null || kind == null
        ? null
        : object.type().toString() + VectorMemoryOps.lanesOf(object, kind, this);
  }

  /** An arbitrary value, which is the same for one topic throughout the run. */
  Datum fixed(Type type, String topic) {
    return world.choose(type, dice(topic), List.of());
  }

  /** An arbitrary value, which is the same for one topic throughout the epoch. */
  Datum current(Type type, String topic) {
    return world.choose(type, dice(topic + " in " + epoch), passedAround);
  }

  /** Random numbers that depend on the seed and the topic alone. */
  SplittableRandom dice(String topic) {
    return new SplittableRandom(new SplittableRandom(seed).nextLong() + topic.hashCode());
  }

  int epoch() {
    return epoch;
  }

  /** Gives other code a turn. What the run has written must have been published just before. */
  void letOthersWrite() {
    epoch++;
    passedAround = List.copyOf(published);
    for (Instance object : touchedShared()) {
      contents(object).cells.values().removeIf(written -> !written.cell().immutable());
    }
  }

  boolean isLocal(Instance object) {
    return object.isAllocated() && contents(object).sharedName == null;
  }

  void share(Instance object) {
    contents(object).sharedName = "published#" + published.size();
    contents(object).sharedIn = epoch;
    published.add(object);
  }

  /** For a shared object, a name that does not depend on what else was allocated. */
  String name(Instance object) {
    return Objects.requireNonNullElse(contents(object).sharedName, object.toString());
  }

  /** The shared objects that may have changes or locks, in the order of their names. */
  List<Instance> touchedShared() {
    List<Instance> shared = new ArrayList<>(touched.keySet());
    shared.removeIf(this::isLocal);
    shared.sort(Comparator.comparing(this::name));
    return shared;
  }

  /** How many times the run has locked the object and not unlocked it. */
  int holds(Instance object) {
    return contents(object).holds;
  }

  void addHolds(Instance object, int count) {
    contents(object).holds += count;
  }

  boolean holdsLock() {
    return touched.values().stream().anyMatch(contents -> contents.holds > 0);
  }
}
