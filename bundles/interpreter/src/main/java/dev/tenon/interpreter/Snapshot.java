package dev.tenon.interpreter;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * Puts values and the heap into words that do not depend on how they came about.
 *
 * <p>A cell is mentioned only if it holds something else than it would had it never been written. A
 * local object is mentioned only if it is reached, and is numbered in the order of reaching.
 */
final class Snapshot {
  private final Heap heap;
  private final boolean publishing;
  private final List<Instance> shared;
  private final List<Instance> reached = new ArrayList<>();

  private Snapshot(Heap heap, boolean publishing) {
    this.heap = heap;
    this.publishing = publishing;
    this.shared = heap.touchedShared();
  }

  /** One that changes nothing. */
  static Snapshot looking(Heap heap) {
    return new Snapshot(heap, false);
  }

  /** One that makes each local object shared that it reaches. */
  static Snapshot publishing(Heap heap) {
    return new Snapshot(heap, true);
  }

  /** Whether another thread could get at the object now. */
  static boolean isVisible(Heap heap, Instance object) {
    if (!heap.isLocal(object)) {
      return true;
    }
    Snapshot snapshot = looking(heap);
    snapshot.sharedAndReached();
    return snapshot.reached.contains(object);
  }

  String names(List<Datum> values) {
    StringJoiner names = new StringJoiner(", ", "(", ")").setEmptyValue("");
    values.forEach(value -> names.add(name(value)));
    return names.toString();
  }

  String name(Datum value) {
    Instance object = value.object();
    return object == null ? value.toString() : name(object);
  }

  private String name(Instance object) {
    String vector = heap.asVector(object);
    if (vector != null) {
      return vector;
    }
    if (heap.isLocal(object) && !reached.contains(object)) {
      reached.add(object);
      if (publishing) {
        heap.share(object);
      }
    }
    return heap.isLocal(object) ? "local#" + reached.indexOf(object) : heap.name(object);
  }

  /** What has changed in shared memory, and then {@link #reached}. */
  String sharedAndReached() {
    StringBuilder text = new StringBuilder();
    for (Instance object : shared) {
      String contents = contents(object);
      text.append(contents.isEmpty() ? "" : "; " + name(object) + contents);
    }
    return text + reached();
  }

  /** The local objects that have been named so far, and those that they lead to. */
  String reached() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < reached.size(); i++) {
      Instance object = reached.get(i);
      text.append("; ").append(name(object)).append(": ").append(object.type());
      text.append(object.boxed() == null ? "" : " of " + object.boxed());
      text.append(object.length() < 0 ? "" : " of " + object.length()).append(contents(object));
    }
    return text.toString();
  }

  private String contents(Instance object) {
    StringJoiner cells = new StringJoiner(", ", " {", "}").setEmptyValue("");
    heap.changes(object).forEach((cell, value) -> cells.add(cell + " = " + name(value)));
    if (heap.holds(object) > 0) {
      cells.add("locks = " + heap.holds(object));
    }
    return cells.toString();
  }
}
