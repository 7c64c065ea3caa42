package dev.tenon.phase.alias;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Join;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads fields and elements at the end of a block, where the program may not have.
 *
 * <p>That takes no speculation. The object's type must show that it has the field or elements. An
 * index is tested, and zero stands in for an element that is not there: the read that the value
 * replaces still has its own check, so nothing then uses it.
 */
final class Reloads {
  private static final double OUT_OF_RANGE = 0.001;

  private final Builder builder;
  private final History history;
  private final Flow flow;
  private final List<Instruction> untested = new ArrayList<>(0);
  private int count;

  Reloads(Builder builder, History history, Flow flow) {
    this.builder = builder;
    this.history = history;
    this.flow = flow;
  }

  /** Nothing may stand between a call and its catch. */
  boolean isSafe(Source source) {
    Address address = source.address;
    if (source.block.terminator().op() == Op.CATCH
        || address.form() == Address.Form.BYTES
        || address.isOfVector()) {
      return false;
    }
    Value object = objectAt(source.block, address);
    if (object == null) {
      return ((JavaField) address.key()).holder().isInitialized();
    }
    JavaClass bound = object.type().bound();
    if (bound == null || !object.type().isNonNull()) {
      return false;
    }
    if (address.key() instanceof JavaField field) {
      return bound.isSubtypeOf(field.holder());
    }
    JavaClass element = bound.component();
    return element != null
        && address.key() instanceof Storage
        && !builder.function().compilation().layouts().mayHaveProperties(object.type())
        && (element.storage() == Storage.BOOLEAN ? Storage.BYTE : element.storage())
            == address.storage();
  }

  /** The address's object, with those of its refinements that hold there. */
  private @Nullable Value objectAt(Block block, Address address) {
    Value object = address.object();
    while (object != null && !flow.isDefinedByEndOf(block, object)) {
      object = Objects.requireNonNull(((Instruction) object).refined());
    }
    return object;
  }

  /** Builds a read that {@link #isSafe}. */
  Value build(Source source) {
    Address address = source.address;
    Value object = objectAt(source.block, address);
    builder.before(source.block.terminator());
    Value read;
    if (object == null) {
      read = builder.opWith(Op.FIELD_GET, address.key());
    } else if (address.form() == Address.Form.FIELD) {
      read = builder.opWith(Op.FIELD_GET, address.key(), object);
    } else {
      Value index = address.index();
      Value position =
          index == null
              ? builder.i32((int) address.offset())
              : builder.op(Op.ADD, index, address.offset());
      read = builder.opWith(Op.ARRAY_GET, address.storage(), object, position);
    }
    if (read instanceof Instruction made) {
      count++;
      history.append(made);
      if (made.op() == Op.ARRAY_GET) {
        untested.add(made);
      }
    }
    return read;
  }

  int count() {
    return count;
  }

  /** Puts the test of its index round each read of an element. This changes the control flow. */
  void finish() {
    for (Instruction read : untested) {
      Value array = read.operand(0);
      Value index = read.operand(1);
      builder.before(read);
      Join element = new Join(builder);
      Value outside = builder.compare(Condition.UGE, index, builder.op(Op.ARRAY_LENGTH, array));
      element.arriveIf(outside, OUT_OF_RANGE, builder.constant(read.kind(), 0));
      Value checked = builder.refine(index, Type.INDEX);
      element.arrive(
          builder.emit(Op.ARRAY_GET, read.type(), read.attribute(), null, array, checked));
      builder.replace(read, element.finishWithValue());
    }
  }
}
