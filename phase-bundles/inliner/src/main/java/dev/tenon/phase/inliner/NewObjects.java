package dev.tenon.phase.inliner;

import dev.tenon.ir.Block;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import org.jspecify.annotations.Nullable;

/**
 * Guesses what a final field of an object that this function allocates will be found to hold: an
 * iterator's list, what a lambda has captured, what a wrapper wraps.
 *
 * <pre>it = new Itr; it.list = list; ... it.list.get(i)   =>   probably list.get(i)</pre>
 *
 * Later phases prove this, but too late for binding. And the profile is at its worst here, since
 * all users of the iterator's class share it. A guess is no fact: whoever uses it must test it.
 */
final class NewObjects {
  /** How many instructions after an allocation are searched for the store. */
  private static final int REACH = 200;

  /** How many fields deep a value may lie. */
  private static final int MOST_READS = 6;

  private NewObjects() {}

  /** The class that a value read from a new object probably has; null for any other value. */
  static @Nullable JavaClass likelyClass(Value value) {
    Value source = sourceOf(value, MOST_READS);
    return source != value && source.type().exact() ? source.type().bound() : null;
  }

  /** Whether the value is probably an object that this function allocates, or a constant one. */
  static boolean isNewOrConstant(Value value) {
    Value source = sourceOf(value, MOST_READS).unrefined();
    return source.is(Op.NEW) || (source instanceof Constant constant && constant.object() != null);
  }

  /** What was stored where the value is read from, or else the value itself. */
  private static Value sourceOf(Value value, int reads) {
    if (reads > 0
        && value.unrefined() instanceof Instruction read
        && read.op() == Op.FIELD_GET
        && read.operandCount() == 1
        && read.attribute(JavaField.class).isFinal()
        && sourceOf(read.operand(0), reads - 1).unrefined() instanceof Instruction holder
        && holder.op() == Op.NEW) {
      Value stored = storedIn(holder, read.attribute(JavaField.class));
      if (stored != null) {
        return better(stored, sourceOf(stored, reads - 1));
      }
    }
    return value;
  }

  /** A test between a read and a store may have shown more than is known of the read's source. */
  private static Value better(Value stored, Value source) {
    return stored.type().exact() && !source.type().exact() ? stored : source;
  }

  /** The first value that the field gets on the likeliest path from the allocation. */
  private static @Nullable Value storedIn(Instruction allocation, JavaField field) {
    Instruction at = allocation.isPlaced() ? allocation : null;
    for (int steps = 0; at != null && steps < REACH; steps++) {
      if (at.op() == Op.FIELD_SET
          && field.equals(at.attribute())
          && at.operand(0).unrefined() == allocation) {
        return at.operand(1);
      }
      at = at.edgeCount() == 0 ? at.next() : likeliestSuccessor(at).first();
    }
    return null;
  }

  private static Block likeliestSuccessor(Instruction end) {
    Edge best = end.edge(0);
    for (int i = 1; i < end.edgeCount(); i++) {
      best = end.edge(i).probability() > best.probability() ? end.edge(i) : best;
    }
    return best.target();
  }
}
