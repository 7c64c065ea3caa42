package dev.tenon.phase.vectorboxes;

import dev.tenon.ir.Block;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A reference whose lanes can be had without it: a {@code vector_box}, or a <em>merge</em> of
 * objects of one class with a box among them. A merge is a block's parameter or a {@code select}.
 *
 * <p>Unless the reference is <em>kept</em> it goes, and its escapes take new boxes.
 */
final class Boxed {
  /** Why a reference stays as it is. */
  enum Reason {
    CHEAPER,
    NO_STATE,
    LOCKED,
    OPTION,
    DEBUGGER
  }

  /**
   * @param escape the use that needs the object, if it is an operand or an argument
   */
  record Kept(Reason reason, @Nullable Use escape) {}

  /** A box to be made anew, and the escapes that take it. */
  static final class Rebox {
    final Instruction before;
    final FrameState state;
    final List<Use> escapes = new ArrayList<>(1);

    /** The escape to tell the user of. */
    final Use cause;

    @Nullable Instruction made;

    Rebox(Instruction before, FrameState state, Use cause) {
      this.before = before;
      this.state = state;
      this.cause = cause;
    }
  }

  final Value reference;

  /** The box itself, or one that flows into the merge. */
  final Instruction origin;

  final JavaClass type;
  final Kind kind;
  final List<Rebox> reboxes = new ArrayList<>(0);
  @Nullable Kept kept;

  /** How often its reboxes run together. */
  double reboxing;

  private @Nullable Value lanes;

  Boxed(Value reference, Instruction origin) {
    this.reference = reference;
    this.origin = origin;
    this.type = origin.attribute(JavaClass.class);
    this.kind = origin.operand(0).kind();
    this.lanes = isMerge() ? null : origin.operand(0);
  }

  boolean isMerge() {
    return !reference.is(Op.VECTOR_BOX);
  }

  Block block() {
    return reference instanceof Parameter parameter
        ? parameter.block()
        : ((Instruction) reference).block();
  }

  /** Whether the instruction is an unbox that gives just these lanes. */
  boolean isOpenedBy(Instruction at) {
    return at.op() == Op.VECTOR_UNBOX && at.kind() == kind && type.equals(at.attribute());
  }

  Value lanes() {
    return Objects.requireNonNull(lanes, "the merge has no vector yet").current();
  }

  void setLanes(Value vector) {
    lanes = vector;
  }
}
