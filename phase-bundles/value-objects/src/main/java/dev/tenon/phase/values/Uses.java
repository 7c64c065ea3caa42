package dev.tenon.phase.values;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The instructions that need no allocated object: accesses, tests and locks.
 *
 * <p>Below a test that has just become known to fail, an access may not fit its object at all. It
 * then counts as an escape, in code that never runs.
 */
final class Uses {
  /** How many instructions are searched for further reads of one object. */
  private static final int LOOKAHEAD = 24;

  private final Path path;
  private final Trial trial;

  Uses(Path path) {
    this.path = path;
    this.trial = path.trial;
  }

  /** Has the instruction removed and says true, or does nothing and says false. */
  boolean doWithout(Instruction at) {
    Op op = at.op();
    if (trial.resolve(at) != at) {
      return true; // It was read together with an earlier field.
    } else if (op == Op.NEW || op == Op.NEW_ARRAY || op == Op.BOX) {
      return allocate(at);
    } else if (op == Op.CMP) {
      return compare(at);
    }
    Tracked object = at.operandCount() == 0 ? null : path.unmade(at.operand(0));
    if (object == null) {
      return false;
    }
    Contents contents = path.contentsOf(object);
    boolean done =
        switch (op) {
          case REFINE -> alias(at, object);
          case FIELD_SET, ARRAY_SET -> contents.form == Form.VIRTUAL && write(at, object, contents);
          case LOCK, UNLOCK -> contents.form == Form.VIRTUAL && lock(at, object, contents);
          case FENCE -> contents.form == Form.VIRTUAL;
          case KEEP_ALIVE -> at.operandCount() == 1 && keepContentsAlive(object);
          default -> false;
        };
    if (done) {
      trial.edits.remove(at);
    }
    return done || answer(at, 0, read(at, object.shape, contents));
  }

  /** If the instruction is a guard that passes on an unmade object, takes its result for that. */
  boolean passOn(Instruction at) {
    Tracked object =
        at.op() == Op.GUARD && at.operandCount() == 2 ? path.unmade(at.operand(1)) : null;
    return object != null && alias(at, object);
  }

  private boolean alias(Value value, Tracked object) {
    trial.alias(value, object);
    return true;
  }

  private boolean allocate(Instruction at) {
    Origin origin = trial.flow.tracked(at);
    if (origin == null) {
      return false;
    }
    Value[] entries =
        at.op() == Op.BOX
            ? new Value[] {trial.resolve(at.operand(0))}
            : origin.shape().zeros(trial.function);
    Tracked object = trial.track(trial.standIn(Type.exactly(origin.shape().type)), origin);
    trial.alias(at, object);
    path.set(object, Contents.virtual(entries, 0, at.block()));
    trial.edits.remove(at);
    return true;
  }

  /** A static field's store has just the value, and so no entry. */
  private boolean write(Instruction at, Tracked object, Contents contents) {
    int entry = entryOf(at, object.shape);
    if (entry < 0 || object.shape.isBox) {
      return false;
    }
    Storage storage = object.shape.storage(entry);
    Value given = path.canonical(at.operand(at.operandCount() - 1));
    boolean fits = given.kind() != Kind.I32 || given.type().isWithin(Type.of(storage));
    Value stored = fits ? given : trial.standIn(Type.of(storage));
    if (!fits) {
      trial.edits.build(
          path.place(),
          builder -> stored.replaceWith(Boxing.narrow(builder, given.current(), storage)));
    }
    path.set(object, contents.with(entry, stored));
    countAccess(object);
    return true;
  }

  private boolean lock(Instruction at, Tracked object, Contents contents) {
    boolean locks = at.op() == Op.LOCK;
    if (locks
        ? object.shape.isBox || !trial.policy.mayLeaveOutLock(object.origin)
        : contents.locks == 0) {
      return false;
    }
    path.set(object, contents.withLocks(contents.locks + (locks ? 1 : -1)));
    object.origin.tally().savesLocks = true;
    return true;
  }

  /** Nobody can watch an object die that was never made, but they may watch what it leads to. */
  private boolean keepContentsAlive(Tracked object) {
    List<Tracked> reached = new ArrayList<>();
    path.collect(new Value[] {object.name}, reached, new IdentityHashMap<>(4));
    List<Value> held = new ArrayList<>();
    for (Tracked each : reached) {
      Contents contents = path.contentsOf(each);
      if (contents.form == Form.EITHER) {
        return false;
      }
      for (int i = 0; i < contents.size(); i++) {
        Value entry = path.canonical(contents.entry(i));
        if (entry.kind() == Kind.REF && !entry.type().isNull() && path.unmade(entry) == null) {
          held.add(entry);
        }
      }
    }
    if (!held.isEmpty()) {
      trial.edits.build(
          path.place(),
          builder ->
              builder.op(Op.KEEP_ALIVE, held.stream().map(Value::current).toArray(Value[]::new)));
      path.noteEffect();
    }
    return true;
  }

  /** The entry that an access names, or -1. */
  private int entryOf(Instruction access, Shape shape) {
    if (access.attribute() instanceof JavaField field) {
      return shape.entryOf(field);
    }
    Constant index = trial.constantOf(access.operand(1));
    return index != null
            && index.bits() >= 0
            && index.bits() < shape.length
            && shape.storage(index.asInt()) == access.attribute()
        ? index.asInt()
        : -1;
  }

  /** The instruction's result if its first operand is virtual; null if that is not known. */
  private @Nullable Value read(Instruction at, Shape shape, Contents contents) {
    Function function = trial.function;
    return switch (at.op()) {
      case FIELD_GET, ARRAY_GET -> {
        int entry = entryOf(at, shape);
        boolean unwritten =
            at.attribute() instanceof JavaField field && shape.type.isSubtypeOf(field.holder());
        yield entry >= 0
            ? contents.entry(entry)
            : unwritten ? function.constant(at.kind(), 0) : null;
      }
      case ARRAY_LENGTH -> shape.length < 0 ? null : function.constant(Kind.I32, shape.length);
      case INSTANCE_OF -> truth(shape.type.isSubtypeOf(at.attribute(JavaClass.class)));
      case HAS_CLASS -> truth(shape.type.equals(at.attribute()));
      case CLASS_OF -> function.constant(Kind.REF, shape.type.mirror());
      case CAN_STORE ->
          contents.form == Form.VIRTUAL && canHold(shape, at.operand(1)) ? truth(true) : null;
      default -> null;
    };
  }

  private boolean canHold(Shape array, Value value) {
    JavaClass component = array.type.component();
    Type wanted = Type.object(component, false, Type.Nullness.MAYBE);
    return component != null
        && (component.name().equals("java.lang.Object")
            || value.type().isWithin(wanted)
            || path.canonical(value).type().isWithin(wanted));
  }

  /** An object that is not allocated is the same as itself only. A box may be a cached one. */
  private boolean compare(Instruction at) {
    Tracked left = path.unmade(at.operand(0));
    Tracked right = path.unmade(at.operand(1));
    if (left == null && right == null) {
      return false;
    }
    boolean equal = at.attribute() == Condition.EQ;
    if (left == right || isUnique(left) || isUnique(right)) {
      trial.replace(at, truth(equal == (left == right)));
      return true;
    }
    int index = left == null ? 1 : 0;
    Value other = at.operand(1 - index);
    return trial.objectOf(other) == null
        && (!Objects.requireNonNull(left == null ? right : left).shape.isBox
            || trial.resolve(other).type().isNull())
        && answer(at, index, truth(!equal));
  }

  private boolean isUnique(@Nullable Tracked object) {
    return object != null && !object.shape.isBox && path.contentsOf(object).form == Form.VIRTUAL;
  }

  private Value truth(boolean holds) {
    return trial.function.constant(Kind.I1, holds ? 1 : 0);
  }

  /** Replaces an instruction by what it gives, if known, while an operand of it is virtual. */
  private boolean answer(Instruction at, int operand, @Nullable Value known) {
    Tracked object = Objects.requireNonNull(path.unmade(at.operand(operand)));
    Contents contents = path.contentsOf(object);
    if (known == null || (contents.form == Form.EITHER && at.effect() == Effect.WRITES)) {
      return false;
    }
    countAccess(object);
    Tracked inner = path.unmade(known);
    Value value = path.canonical(known);
    if (inner != null) {
      trial.alias(at, inner);
      trial.edits.remove(at);
    } else if (contents.form == Form.EITHER) {
      object.countTest(path.place().frequency);
      choose(at, operand, object, value);
    } else if (value instanceof Constant || value.type().isWithin(at.type())) {
      trial.replace(at, value);
    } else {
      Value pinned = trial.standIn(at.type());
      trial.edits.build(
          path.place(), builder -> pinned.replaceWith(Edits.pinned(builder, value, at.type())));
      trial.replace(at, pinned);
    }
    return true;
  }

  /**
   * Has one test of the flag serve the instruction, and the reads of fields that closely follow.
   */
  private void choose(Instruction first, int operand, Tracked object, Value known) {
    Contents contents = path.contentsOf(object);
    Choice choice = new Choice(contents, operand);
    choice.add(first, known, trial.standIn(first.type()));
    Instruction next = first.op() == Op.FIELD_GET ? first.next() : null;
    for (int i = 0; i < LOOKAHEAD && next != null && next.effect() != Effect.WRITES; i++) {
      boolean sibling =
          next.op() == Op.FIELD_GET
              && next.operandCount() == 1
              && next.operand(0) == first.operand(0);
      Value value =
          sibling && trial.resolve(next) == next ? read(next, object.shape, contents) : null;
      if (value != null && trial.objectOf(value) == null) {
        choice.add(next, value, trial.standIn(next.type()));
      }
      next = next.next();
    }
    choice.plan(path);
  }

  private void countAccess(Tracked object) {
    Origin.Tally tally = object.origin.tally();
    tally.hottestAccess = Math.max(tally.hottestAccess, path.place().frequency);
  }
}
