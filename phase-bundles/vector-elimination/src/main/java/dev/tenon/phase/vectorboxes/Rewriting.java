package dev.tenon.phase.vectorboxes;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.Objects;

/**
 * Carries out what {@link Placement} has decided. Every merge of references gets a twin that merges
 * their lanes, and every use of a reference that is not kept is given something else. What is then
 * unused, old or new, is dead code.
 */
final class Rewriting {
  private final Function function;
  private final Boxes boxes;
  private final Builder builder;

  Rewriting(Function function, Boxes boxes) {
    this.function = function;
    this.boxes = boxes;
    this.builder = new Builder(function);
  }

  void run() {
    for (Boxed boxed : boxes.all()) {
      if (boxed.reference instanceof Parameter parameter) {
        boxed.setLanes(parameter.block().addParameter(Type.of(boxed.kind)));
      }
    }
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        visit(at);
      }
    }
    // The twins take their arguments in the order in which they were added.
    for (Boxed boxed : boxes.all()) {
      if (boxed.reference instanceof Parameter parameter) {
        for (Use use : Use.into(parameter)) {
          Objects.requireNonNull(use.edge()).addArgument(lanes(use, boxed));
        }
      }
    }
    for (Boxed boxed : boxes.all()) {
      for (Boxed.Rebox rebox : boxed.reboxes) {
        allocate(boxed, rebox);
      }
    }
    new States(function, boxes).describe();
  }

  private void visit(Instruction at) {
    Boxed opened = at.op() == Op.VECTOR_UNBOX ? boxes.of(at.operand(0)) : null;
    Boxed selected = at.op() == Op.SELECT ? boxes.of(at) : null;
    if (opened != null && opened.isOpenedBy(at)) {
      builder.before(at).replace(at, opened.lanes());
    } else if (selected != null) {
      Value ifTrue = lanes(new Use(at, null, 1), selected);
      Value ifFalse = lanes(new Use(at, null, 2), selected);
      selected.setLanes(builder.before(at).op(Op.SELECT, at.operand(0), ifTrue, ifFalse));
    }
  }

  /** The lanes of what flows into a merge. An object that exists anyway is unboxed on its way. */
  private Value lanes(Use source, Boxed merge) {
    Boxed boxed = boxes.of(source.value());
    if (boxed != null) {
      return boxed.lanes();
    }
    Value object = builder.before(source.user()).refine(source.value(), Type.exactly(merge.type));
    return builder.emit(Op.VECTOR_UNBOX, Type.of(merge.kind), merge.type, null, object);
  }

  private void allocate(Boxed boxed, Boxed.Rebox rebox) {
    Type type = Type.exactly(boxed.type);
    Instruction made =
        builder
            .before(rebox.before)
            .append(Op.VECTOR_BOX, type, boxed.type, rebox.state, boxed.lanes());
    rebox.made = made;
    for (Use escape : rebox.escapes) {
      // Below a cast that is certain to fail, the user expects another class and must stay there.
      Type expected = escape.value().type();
      escape.set(
          type.isWithin(expected)
              ? made
              : builder.before(escape.user()).append(Op.REFINE, expected, null, null, made));
    }
  }
}
