package dev.tenon.phase.parser;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.FlatAccess;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Join;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.ArrayProperty;
import dev.tenon.model.FlatLayout;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The elements of an array that may be flat or null-free. Array and index have been checked.
 *
 * <pre>
 * a[i]       =>   a is flat ? new Point(a[i].x, a[i].y) : the reference
 * a[i] = p   =>   if (a is flat) { a[i].x = p.x; a[i].y = p.y } else store the reference
 * </pre>
 *
 * Escape analysis takes the new objects away again. If the class of the elements is not known, then
 * a flat array is left to the interpreter.
 */
final class FlatElements {
  private static final double FLAT = 0.5;

  private FlatElements() {}

  static boolean mayBeFlat(Parse parse, int depth) {
    Value array = parse.frame.peek(depth);
    return parse.compilation.layouts().mayHaveProperties(array.type())
        && !is(parse, ArrayProperty.FLAT, array).is(0);
  }

  /** The null check is skipped, so that the test is as invariant as the array. */
  private static Value is(Parse parse, ArrayProperty property, Value array) {
    return parse.builder.opWith(Op.ARRAY_IS, property, array.unrefined());
  }

  static void load(Parse parse) {
    Builder builder = parse.builder;
    FrameState state = parse.state();
    Value index = parse.frame.pop();
    Value array = parse.frame.pop();
    Join element = new Join(builder);
    FlatLayout layout = layoutOf(parse, array);
    Block ofReferences = branch(parse, array, layout);
    if (layout != null) {
      // No allocation may follow a store, since all have the one state.
      List<Value> objects = new ArrayList<>();
      allocate(builder, layout, state, objects);
      element.arrive(fill(builder, layout, layout, 0, array, index, objects.iterator()));
    }
    builder.at(ofReferences);
    element.arrive(
        builder.emit(Op.ARRAY_GET, Elements.elementType(array), Storage.REF, null, array, index));
    parse.frame.push(element.finishWithValue());
  }

  static void store(Parse parse) {
    Builder builder = parse.builder;
    Value array = parse.frame.peek(3);
    Value present = builder.compare(Condition.NE, parse.frame.peek(1), 0);
    Value takesNull = builder.not(is(parse, ArrayProperty.NULL_FREE, array));
    if (!Checks.require(parse, builder.op(Op.OR, present, takesNull), Trap.Reason.NULL_CHECK)) {
      return;
    }
    Value value = parse.frame.peek(1);
    Value index = parse.frame.peek(2);
    Join stored = new Join(builder);
    if (!value.type().isNull()) {
      FlatLayout layout = layoutOf(parse, array);
      Block ofReferences = branch(parse, array, layout);
      if (layout != null) {
        List<Value> fields = new ArrayList<>();
        read(builder, layout, builder.refine(value, Type.exactly(layout.type())), fields);
        for (int i = 0; i < fields.size(); i++) {
          FlatLayout.Leaf leaf = layout.leaves().get(i);
          FlatAccess access = new FlatAccess(layout, leaf.storage(), leaf.offset());
          builder.opWith(Op.FLAT_SET, access, array, index, fields.get(i));
        }
        stored.arrive(null);
      }
      builder.at(ofReferences);
    }
    builder.opWith(Op.ARRAY_SET, Storage.REF, array, index, value);
    stored.arrive(null);
    stored.finish();
    parse.frame.drop(3);
  }

  private static @Nullable FlatLayout layoutOf(Parse parse, Value array) {
    JavaClass element = Elements.component(array);
    return element == null ? null : parse.compilation.layouts().flatLayout(element);
  }

  /** Goes on with a flat array if its layout is known, and gives the block for other arrays. */
  private static Block branch(Parse parse, Value array, @Nullable FlatLayout layout) {
    Builder builder = parse.builder;
    Block ofReferences = builder.function().newBlock();
    Value flat = is(parse, ArrayProperty.FLAT, array);
    builder.leaveIf(builder.not(flat), layout == null ? 1 - Builder.RARE : 1 - FLAT, ofReferences);
    if (layout == null) {
      builder.deoptimize(parse.trap(Trap.Reason.FLAT_ARRAY), parse.state());
    }
    return ofReferences;
  }

  private static void allocate(
      Builder builder, FlatLayout layout, FrameState state, List<Value> objects) {
    objects.add(builder.emit(Op.NEW, Type.exactly(layout.type()), layout.type(), state));
    for (FlatLayout.Member member : layout.members()) {
      FlatLayout inner = member.inner();
      if (inner != null) {
        allocate(builder, inner, state, objects);
      }
    }
  }

  /** Gives the next of the objects the fields of that part of an element which begins here. */
  private static Value fill(
      Builder builder,
      FlatLayout element,
      FlatLayout part,
      int start,
      Value array,
      Value index,
      Iterator<Value> objects) {
    Value object = objects.next();
    for (FlatLayout.Member member : part.members()) {
      JavaField field = member.field();
      FlatLayout inner = member.inner();
      int offset = start + member.offset();
      Value value =
          inner != null
              ? fill(builder, element, inner, offset, array, index, objects)
              : builder.emit(
                  Op.FLAT_GET,
                  Type.declared(field.storage(), field.type()),
                  new FlatAccess(element, field.storage(), offset),
                  null,
                  array,
                  index);
      builder.opWith(Op.FIELD_SET, field, object, value);
    }
    builder.opWith(Op.FENCE, Ordering.STORE_STORE, object);
    return object;
  }

  /** Adds the values of an object's leaves. */
  private static void read(Builder builder, FlatLayout layout, Value object, List<Value> leaves) {
    for (FlatLayout.Member member : layout.members()) {
      FlatLayout inner = member.inner();
      if (inner == null) {
        leaves.add(builder.opWith(Op.FIELD_GET, member.field(), object));
      } else {
        Type type = Type.exactly(inner.type());
        read(
            builder, inner, builder.emit(Op.FIELD_GET, type, member.field(), null, object), leaves);
      }
    }
  }
}
