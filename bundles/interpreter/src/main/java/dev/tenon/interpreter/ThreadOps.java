package dev.tenon.interpreter;

import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.ir.Type;
import dev.tenon.model.JavaClass;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Locks, fences, ordered accesses and counts.
 *
 * <p>Each is an effect, unless it is on an object that no other thread can get at. One that
 * releases shows shared memory to the other threads. One that acquires also gives them a turn to
 * change it.
 */
final class ThreadOps {
  private ThreadOps() {}

  static void define(Rules rules) {
    rules.does(Op.LOCK, ThreadOps::lock);
    rules.does(Op.UNLOCK, ThreadOps::unlock);
    rules.does(Op.FENCE, ThreadOps::fence);
    rules.does(Op.SPIN_WAIT, step -> step.trace().note("spins", List.of()));
    rules.gives(Op.COUNT, ThreadOps::count);
    rules.does(Op.COUNT_CLASS, step -> step.trace().note("counts a class", step.operands()));
    rules.gives(Op.CURRENT_THREAD, ThreadOps::currentThread);
    rules.gives(Op.IS_WATCHED, step -> step.heap().current(Type.I1, "debugger"));
  }

  private static void lock(Step step) {
    if (Snapshot.isVisible(step.heap(), step.object(0))) {
      acquire(step, "locks", step.operands());
    }
    step.heap().addHolds(step.object(0), 1);
    step.trace().promise(step.state());
  }

  private static void unlock(Step step) {
    Stop.unless(step.heap().holds(step.object(0)) > 0, "the object is not locked");
    if (Snapshot.isVisible(step.heap(), step.object(0))) {
      step.trace().publish("unlocks", step.operands(), null);
    }
    step.heap().addHolds(step.object(0), -1);
  }

  /**
   * A fence between stores has nothing to order while only local objects have been written, and nor
   * has a constructor's while nobody else can get at the object.
   */
  private static void fence(Step step) {
    if (!step.operands().isEmpty() && !Snapshot.isVisible(step.heap(), step.object(0))) {
      return;
    }
    Ordering ordering = step.attribute(Ordering.class);
    String what = word(ordering) + " fence";
    if (acquires(ordering)) {
      acquire(step, what, List.of());
    } else if (ordering != Ordering.STORE_STORE
        || !Snapshot.looking(step.heap()).sharedAndReached().isEmpty()) {
      step.trace().publish(what, List.of(), null);
    }
  }

  /** Other threads count too, so the cell may hold anything. */
  private static Datum count(Step step) {
    step.trace().note("counts", step.operands());
    return step.heap().fixed(Type.I64, "count " + step.trace().effects.size());
  }

  private static Datum currentThread(Step step) {
    JavaClass thread = step.world().wellKnown("java.lang.Thread");
    return step.heap().fixed(Type.object(thread, false, Type.Nullness.NEVER), "thread");
  }

  /** The ordering part of a read, or of an atomic update. */
  static void beforeRead(Step step, Ordering ordering, String place, Instance holder) {
    order(step, ordering, acquires(ordering), " read of " + place, holder, List.of());
  }

  static void beforeWrite(
      Step step, Ordering ordering, String place, Instance holder, Datum value) {
    order(step, ordering, false, " write of " + place, holder, List.of(value));
  }

  private static void order(
      Step step,
      Ordering ordering,
      boolean acquires,
      String access,
      Instance holder,
      List<Datum> values) {
    if (ordering == Ordering.PLAIN || !Snapshot.isVisible(step.heap(), holder)) {
      return;
    }
    List<Datum> operands = new ArrayList<>(values);
    operands.addFirst(Datum.reference(holder));
    String what = word(ordering) + access;
    if (acquires) {
      acquire(step, what, operands);
    } else if (ordering == Ordering.OPAQUE) {
      step.trace().note(what, operands);
    } else {
      step.trace().publish(what, operands, null);
    }
  }

  private static void acquire(Step step, String what, List<Datum> operands) {
    step.trace().publish(what, operands, null);
    step.heap().letOthersWrite();
  }

  private static boolean acquires(Ordering ordering) {
    return ordering == Ordering.ACQUIRE || ordering == Ordering.VOLATILE;
  }

  private static String word(Ordering ordering) {
    return ordering.name().toLowerCase(Locale.ROOT);
  }
}
