package dev.tenon.phase.values;

import dev.tenon.ir.Edge;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a trial knows at one point of the code: the tracked objects, and the way to allocate one.
 */
final class Path {
  /**
   * A state for allocations that have moved. If memory runs out, or the frame is deoptimized while
   * it waits for memory, the interpreter starts again from there. So no effect may lie in between.
   *
   * @param limit just before the first effect since, which is as late as such an allocation can be;
   *     null if there has been none. No cycle passes the current point without passing the limit.
   */
  record Anchor(Snapshot state, @Nullable Place limit) {
    /** The same state, with a limit no later than this place. */
    Anchor until(Place place) {
      return limit == null ? new Anchor(state, place) : this;
    }
  }

  final Trial trial;
  @Nullable Anchor anchor;

  /** The last effect or merge of different ones. Points that agree have no effect between them. */
  Object lastEffect;

  private final IdentityHashMap<Tracked, Contents> heap = new IdentityHashMap<>(4);
  private @Nullable Instruction instruction;
  private @Nullable Place place;
  private int allocations;

  Path(Trial trial, @Nullable Anchor anchor, Object lastEffect) {
    this.trial = trial;
    this.anchor = anchor;
    this.lastEffect = lastEffect;
  }

  void moveTo(Instruction next) {
    instruction = next;
    place = null;
  }

  Place place() {
    if (place == null) {
      Instruction next = Objects.requireNonNull(instruction);
      place = new Place(next, trial.flow.frequencies.of(next.block()));
    }
    return place;
  }

  /** The instruction here has an effect. */
  void noteEffect() {
    lastEffect = Objects.requireNonNull(instruction);
    if (anchor != null && anchor.limit() == null) {
      anchor = anchor.until(place());
    }
  }

  /** A path of its own along an edge, with just the objects that are still needed there. */
  Path along(Edge edge) {
    Path onward = new Path(trial, anchor, lastEffect);
    onward.place = new Place(edge, trial.flow.frequencies.of(edge));
    if (!heap.isEmpty()) {
      List<Tracked> found = new ArrayList<>();
      collect(trial.flow.liveAt(edge.target()), found, onward.heap);
      collect(edge.arguments(), found, onward.heap);
    }
    return onward;
  }

  /** Adds the objects that the values lead to, breadth first, to the list and with contents. */
  void collect(Value[] roots, List<Tracked> found, IdentityHashMap<Tracked, Contents> contents) {
    int next = found.size();
    for (Value root : roots) {
      collect(root, found, contents);
    }
    for (; next < found.size(); next++) {
      Contents holder = contentsOf(found.get(next));
      for (int i = 0; i < holder.size(); i++) {
        collect(holder.entry(i), found, contents);
      }
    }
  }

  private void collect(
      Value value, List<Tracked> found, IdentityHashMap<Tracked, Contents> contents) {
    trial.spend(1);
    Tracked object = trial.objectOf(value);
    if (object != null && contents.put(object, contentsOf(object)) == null) {
      found.add(object);
    }
  }

  Contents contentsOf(Tracked object) {
    return Objects.requireNonNull(heap.get(object));
  }

  void set(Tracked object, Contents contents) {
    allocations += contents.form == Form.REAL ? 1 : 0;
    heap.put(object, contents);
  }

  /** A count that rises whenever an object becomes real. */
  int allocations() {
    return allocations;
  }

  /** The object that a value refers to, unless that is none or is certain to be allocated. */
  @Nullable Tracked unmade(Value value) {
    Tracked object = trial.objectOf(value);
    return object == null || contentsOf(object).form == Form.REAL ? null : object;
  }

  /** The name of the value's {@link #unmade} object, or else the plain value that it will be. */
  Value canonical(Value value) {
    Tracked object = trial.objectOf(value);
    if (object == null) {
      return trial.resolve(value);
    }
    Contents contents = contentsOf(object);
    return contents.form == Form.REAL ? contents.reference() : object.name;
  }

  /** The plain value that it will be, once its object, if any, has been allocated here. */
  Value escape(Value value) {
    Tracked object = unmade(value);
    if (object != null) {
      new Allocating(this).run(object);
    }
    return canonical(value);
  }
}
