package dev.tenon.phase.values;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Join;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Allocates an object where it escapes, with all that its entries lead to.
 *
 * <p>The empty object is made at the path's {@link Path.Anchor}, and is filled here. Until then
 * nobody has it, so the anchor's state, which still describes it, stays true.
 */
final class Allocating {
  private final Path path;
  private final Trial trial;
  private final Place here;

  Allocating(Path path) {
    this.path = path;
    this.trial = path.trial;
    this.here = path.place();
  }

  void run(Tracked root) {
    List<Tracked> reached = new ArrayList<>();
    IdentityHashMap<Tracked, Contents> before = new IdentityHashMap<>(4);
    path.collect(new Value[] {root.name}, reached, before);
    trial.edits.noteStores();

    // The innermost go first. An object that is filled right after its allocation needs no
    // barriers.
    List<Runnable> finishing = new ArrayList<>();
    for (Tracked object : reached.reversed()) {
      Contents contents = Objects.requireNonNull(before.get(object));
      // One of either kind is filled behind its flag's test, so it cannot wait for what it holds.
      for (int i = 0; contents.form == Form.EITHER && i < contents.size(); i++) {
        makeReal(contents.entry(i), finishing);
      }
      makeReal(object.name, finishing);
    }
    for (Tracked object : reached) {
      Contents contents = Objects.requireNonNull(before.get(object));
      if (contents.form == Form.VIRTUAL && needsFence(object.shape)) {
        Value reference = path.canonical(object.name);
        finishing.add(() -> trial.edits.build(here, builder -> fence(builder, reference)));
      }
    }
    for (Runnable step : finishing) {
      step.run();
    }
  }

  private void makeReal(Value value, List<Runnable> finishing) {
    Tracked object = path.unmade(value);
    if (object == null) {
      return;
    }
    Contents contents = path.contentsOf(object);
    Value reference = trial.standIn(object.name.type());
    path.set(object, Contents.real(reference));
    Path.Anchor anchor = anchorFor(object, contents);
    if (anchor != null && contents.form == Form.EITHER) {
      allocateIfVirtual(object, contents, anchor.state(), reference);
    } else if (anchor != null) {
      allocate(object, contents, anchor, reference, finishing);
    }
  }

  /** Counts the allocation, and gives its anchor; or else sets the trial back. */
  private Path.@Nullable Anchor anchorFor(Tracked object, Contents contents) {
    Path.Anchor anchor = path.anchor;
    Place limit = anchor == null ? null : anchor.limit();
    Place place = limit == null ? here : limit;
    Origin.Tally tally = object.origin.tally();
    tally.allocations++;
    tally.allocated += place.frequency;
    if (contents.locks > 0) {
      object.setBack(Origin.Setback.LOCKED);
    } else if (contents.form == Form.EITHER && (anchor == null || limit != null)) {
      object.setBack(Origin.Setback.UNDECIDED);
    } else if (anchor == null
        || (object.shape.isBox
            && !trial.flow.dominators.dominates(contents.since(), place.block))) {
      object.setBack(Origin.Setback.NO_STATE);
    } else {
      anchor.state().countTests(place);
      if (contents.form == Form.EITHER) {
        object.countTest(place.frequency);
      }
      return anchor;
    }
    return null;
  }

  private void allocate(
      Tracked object,
      Contents contents,
      Path.Anchor anchor,
      Value reference,
      List<Runnable> finishing) {
    Shape shape = object.shape;
    trial.edits.build(
        Objects.requireNonNullElse(anchor.limit(), here),
        builder -> reference.replaceWith(make(builder, object, contents, anchor.state())));
    for (int i = 0; i < contents.size() && !shape.isBox; i++) {
      int entry = i;
      Runnable storing =
          () -> {
            Value value = path.canonical(contents.entry(entry));
            trial.edits.build(here, builder -> store(builder, shape, reference, entry, value));
          };
      if (path.unmade(contents.entry(entry)) == null) {
        storing.run();
      } else {
        finishing.add(storing);
      }
    }
  }

  private void allocateIfVirtual(
      Tracked object, Contents contents, Snapshot state, Value reference) {
    Shape shape = object.shape;
    Value[] entries = new Value[contents.size()];
    Arrays.setAll(entries, i -> path.canonical(contents.entry(i)));
    trial.edits.build(
        here,
        builder -> {
          Block real = Edits.ifVirtual(builder, contents.flag());
          Value made = make(builder, object, contents, state);
          for (int i = 0; i < contents.size() && !shape.isBox; i++) {
            store(builder, shape, made, i, entries[i]);
          }
          if (needsFence(shape)) {
            fence(builder, made);
          }
          Join join = new Join(builder);
          join.arrive(made);
          builder.at(real);
          join.arrive(contents.reference());
          Value either = join.finishWithValue();
          either.setType(reference.type());
          reference.replaceWith(either);
        });
  }

  /** A whole box, or any other object with nothing in it. */
  private static Value make(Builder builder, Tracked object, Contents contents, Snapshot state) {
    Shape shape = object.shape;
    builder.locateLike(object.origin.allocation);
    Type type = Type.exactly(shape.type);
    Value made;
    if (shape.isBox) {
      made = state.emit(builder, Op.BOX, type, shape.type, contents.entry(0));
    } else if (shape.length < 0) {
      made = state.emit(builder, Op.NEW, type, shape.type);
    } else {
      made = state.emit(builder, Op.NEW_ARRAY, type, shape.type, builder.i32(shape.length));
    }
    return Objects.requireNonNull(made);
  }

  private static void store(Builder builder, Shape shape, Value object, int entry, Value value) {
    if (value.current() instanceof Constant known && known.bits() == 0 && known.object() == null) {
      return;
    }
    if (shape.length < 0) {
      builder.append(Op.FIELD_SET, Type.VOID, shape.fields.get(entry), null, object, value);
    } else {
      builder.append(
          Op.ARRAY_SET, Type.VOID, shape.storage(entry), null, object, builder.i32(entry), value);
    }
  }

  /**
   * The stores have moved down, past whatever was to order them before the object's publication:
   * the constructor's fence, one of the program's, a volatile write, or an unlock that is gone.
   */
  private static boolean needsFence(Shape shape) {
    return !shape.isBox && shape.size() > 0;
  }

  private static void fence(Builder builder, Value object) {
    builder.append(Op.FENCE, Type.VOID, Ordering.STORE_STORE, null, object);
  }
}
