package dev.tenon.phase.values;

import dev.tenon.ir.Block;
import dev.tenon.ir.Box;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;

/** Finds a function's allocations, and rules out those that need no trial. */
final class Origins {
  /** How many reads lie at most between an object and the one that shows where it is from. */
  private static final int MOST_READS = 3;

  private Origins() {}

  static List<Origin> find(Function function, Limits limits) {
    List<Origin> origins = new ArrayList<>();
    IdentityHashMap<Value, Origin> byValue = new IdentityHashMap<>(0);
    for (Block block : function.blocks()) {
      boolean locked = false;
      for (Instruction at = block.first(); at != null; at = at.next()) {
        switch (at.op()) {
          case NEW, NEW_ARRAY, BOX -> {
            origins.add(examine(at, limits));
            byValue.put(at, origins.getLast());
          }
          case INVOKE, RETURN, UNWIND -> {
            for (int i = 0; i < at.operandCount() && !origins.isEmpty(); i++) {
              noteEscape(at.operand(i), block, byValue);
            }
          }
          case LOCK -> locked = true;
          case FIELD_SET, ARRAY_SET -> {
            // A trial may still spare the lock.
            if (!origins.isEmpty() && !locked && (at.operandCount() == 1 || isOld(at.operand(0)))) {
              noteEscape(at.operand(at.operandCount() - 1), block, byValue);
            }
          }
          default -> {}
        }
      }
    }
    return origins;
  }

  /** What escapes in the very block that allocates it does so on every path. */
  private static void noteEscape(Value value, Block block, IdentityHashMap<Value, Origin> origins) {
    if (value.unrefined() instanceof Instruction made
        && made.op().effect() == Effect.ALLOCATES
        && made.block() == block) {
      Origin origin = origins.get(made);
      if (origin != null) {
        origin.leaveAlone(Policy.ESCAPES);
      }
    }
  }

  /** Whether an object came from outside the function, or from one that did. */
  private static boolean isOld(Value object) {
    Value source = object.unrefined();
    for (int i = 0;
        i < MOST_READS
            && source instanceof Instruction read
            && read.operandCount() > 0
            && (read.op() == Op.FIELD_GET || read.op() == Op.ARRAY_GET);
        i++) {
      source = read.operand(0).unrefined();
    }
    return source instanceof Constant
        || source.is(Op.INVOKE)
        || (source instanceof Parameter given && given.block().predecessorCount() == 0);
  }

  /** A finalizable object needs no rule: it escapes when it is registered. */
  private static Origin examine(Instruction allocation, Limits limits) {
    Origin origin = new Origin(allocation);
    JavaClass type = allocation.attribute(JavaClass.class);
    if (allocation.op() == Op.NEW_ARRAY) {
      if (!(allocation.operand(0).unrefined() instanceof Constant length) || length.bits() < 0) {
        origin.leaveAlone("its length is not known");
      } else if (length.bits() > limits.maxLength()) {
        origin.leaveAlone("it is too long");
      }
    } else if (!type.isInitialized()) {
      origin.leaveAlone("its class is not initialized");
    } else if (isReference(type)) {
      origin.leaveAlone("the collector treats it specially");
    }
    return origin;
  }

  private static boolean isReference(JavaClass type) {
    for (JavaClass each = type; each != null; each = each.superclass()) {
      if (each.name().equals("java.lang.ref.Reference")) {
        return true;
      }
    }
    return false;
  }

  /**
   * Turns each selection of what may be a new object back into a merge, which it can pass unmade.
   */
  static void branchOverSelections(Function function, List<Origin> origins) {
    List<Instruction> selections = new ArrayList<>();
    follow(function, origins, selections);
    // Backwards, so that no instruction is moved to a new block twice.
    for (Instruction selection : selections.reversed()) {
      branchOver(selection);
    }
  }

  /** The values, by id, that may be tracked objects or what those hold. Back edges are left out. */
  static BitSet mayBeNew(Function function, List<Origin> origins) {
    return follow(function, origins, new ArrayList<>());
  }

  private static BitSet follow(
      Function function, List<Origin> origins, List<Instruction> selections) {
    BitSet mayBeNew = new BitSet();
    for (Origin origin : origins) {
      mayBeNew.set(origin.allocation.id(), origin.isTracked());
    }
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.kind() == Kind.REF && passesOn(at, mayBeNew)) {
          mayBeNew.set(at.id());
          if (at.op() == Op.SELECT) {
            selections.add(at);
          }
        }
      }
      for (int s = 0; s < block.successorCount(); s++) {
        Edge edge = block.successor(s);
        for (int i = 0; i < edge.argumentCount(); i++) {
          if (mayBeNew.get(edge.argument(i).id())) {
            mayBeNew.set(edge.target().parameter(i).id());
          }
        }
      }
    }
    return mayBeNew;
  }

  /** Whether the instruction gives one of these objects, or something that one holds. */
  private static boolean passesOn(Instruction at, BitSet objects) {
    return switch (at.op()) {
      case SELECT -> objects.get(at.operand(1).id()) || objects.get(at.operand(2).id());
      case GUARD -> objects.get(at.operand(1).id());
      case REFINE, FIELD_GET, ARRAY_GET -> at.operandCount() > 0 && objects.get(at.operand(0).id());
      default -> false;
    };
  }

  private static void branchOver(Instruction selection) {
    Block head = selection.block();
    Block meeting = head.splitBefore(selection);
    new Builder(head.function())
        .at(head)
        .branch(
            selection.operand(0),
            new Edge(meeting, 0.5, selection.operand(1)),
            new Edge(meeting, 0.5, selection.operand(2)));
    selection.replaceWith(meeting.addParameter(selection.type()));
    selection.remove();
  }

  /** Gives each tracked origin its shape, from the fields that are written, by their holders. */
  static void shape(
      List<Origin> origins, IdentityHashMap<JavaClass, List<JavaField>> written, Limits limits) {
    IdentityHashMap<JavaClass, List<Shape>> shapes = new IdentityHashMap<>();
    for (Origin origin : origins) {
      if (origin.isTracked()) {
        JavaClass type = origin.allocation.attribute(JavaClass.class);
        List<Shape> known = shapes.get(type);
        if (known == null) {
          known = new ArrayList<>(1);
          shapes.put(type, known);
        }
        origin.shape = shapeOf(origin.allocation, known, written);
        if (origin.shape().fields.size() > limits.maxFields()) {
          origin.leaveAlone("it has too many fields");
        }
      }
    }
  }

  private static Shape shapeOf(
      Instruction allocation,
      List<Shape> known,
      IdentityHashMap<JavaClass, List<JavaField>> written) {
    JavaClass type = allocation.attribute(JavaClass.class);
    boolean isBox = allocation.op() == Op.BOX;
    int length = type.isArray() ? ((Constant) allocation.operand(0).unrefined()).asInt() : -1;
    for (Shape shape : known) {
      if (shape.length == length && shape.isBox == isBox) {
        return shape;
      }
    }
    List<JavaField> fields = new ArrayList<>();
    for (JavaClass holder = type; holder != null && length < 0; holder = holder.superclass()) {
      fields.addAll(0, written.getOrDefault(holder, List.of()));
    }
    known.add(
        new Shape(type, length, isBox, isBox ? List.of(Box.field(type)) : List.copyOf(fields)));
    return known.getLast();
  }
}
