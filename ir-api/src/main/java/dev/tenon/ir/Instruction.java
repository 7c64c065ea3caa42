package dev.tenon.ir;

import dev.tenon.model.JavaField;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One op applied to operands, at one place in a block. {@link Op} says what its parts mean. */
public final class Instruction extends Value {
  private static final Edge[] NO_EDGES = {};

  private final Op op;
  private final Value[] operands;
  private final @Nullable Object attribute;
  private @Nullable FrameState state;
  Edge[] edges = NO_EDGES;
  @Nullable Position origin;
  @Nullable Block block;
  @Nullable Instruction previous;
  @Nullable Instruction next;

  Instruction(
      int id,
      Op op,
      Type type,
      @Nullable Object attribute,
      @Nullable FrameState state,
      Value[] operands) {
    super(id, type, op == Op.REFINE || (op == Op.GUARD && operands.length == 2));
    this.op = op;
    this.attribute = attribute;
    this.state = state;
    this.operands = operands;
  }

  /** What it does. */
  public Op op() {
    return op;
  }

  /** How many operands it has. Its edges' arguments and its state's values are none. */
  public int operandCount() {
    return operands.length;
  }

  /** An operand, or the value that has replaced it. */
  public Value operand(int index) {
    return operands[index].current();
  }

  /** A copy of the operands. */
  public Value[] operands() {
    Value[] copy = new Value[operands.length];
    for (int i = 0; i < copy.length; i++) {
      copy[i] = operand(i);
    }
    return copy;
  }

  /** Changes one operand, and folds nothing. */
  public void setOperand(int index, Value value) {
    operands[index] = value;
  }

  /** The part that is no value, of the class that {@link Op#attribute} names. */
  public @Nullable Object attribute() {
    return attribute;
  }

  /** The attribute of an op that has one of this type. */
  public <T> T attribute(Class<T> type) {
    return type.cast(Objects.requireNonNull(attribute));
  }

  /** Where the interpreter would take over, for the ops that may have to tell. */
  public @Nullable FrameState state() {
    return state;
  }

  /** The bytecode that it was built for or near, if that is known. */
  public @Nullable Position position() {
    // A trap is about where it resumes. Other states may be those of an earlier or a later place.
    return state != null && (origin == null || attribute instanceof Trap)
        ? state.position()
        : origin;
  }

  /** The state of an instruction whose op always has one. */
  public FrameState requiredState() {
    return Objects.requireNonNull(state);
  }

  /** Gives it another frame state. */
  public void setState(FrameState changed) {
    state = changed;
  }

  /** The value that this guard or refinement passes on; null for other instructions. */
  public @Nullable Value refined() {
    return refines ? lastOperand() : null;
  }

  Value lastOperand() {
    return operands[operands.length - 1].current();
  }

  /** The mask of an access of vectors, if it has one; null for other instructions. */
  public @Nullable Value mask() {
    boolean masked = op.isVectorAccess() && operands.length == op.operandLetters().length();
    return masked ? operand(operands.length - 1) : null;
  }

  /** The op's effect, made precise by the attribute: a volatile read orders, for instance. */
  public Effect effect() {
    return op.dependsOnAttribute() ? effectByAttribute() : op.effect();
  }

  private Effect effectByAttribute() {
    if (op == Op.LOAD || op == Op.UNSAFE_GET) {
      Access access = attribute(Access.class);
      if (access.ordering() != Ordering.PLAIN) {
        return Effect.WRITES;
      }
      return access.alias().equals(Access.IMMUTABLE) ? Effect.NONE : Effect.READS;
    }
    if (op == Op.FIELD_GET && attribute(JavaField.class).isVolatile()) {
      return Effect.WRITES;
    }
    if (op == Op.LANEWISE && attribute == Lanewise.DIV && !kind().hasFloatLanes()) {
      return Effect.PINNED;
    }
    if (op == Op.ROUTINE) {
      return attribute(Routine.class).effect();
    }
    return op == Op.EXTENSION ? attribute(Extension.class).effect() : op.effect();
  }

  /** Whether it may end in a Java exception, and so may stand before a {@link Op#CATCH}. */
  public boolean mayThrow() {
    return op == Op.INVOKE
        || op == Op.REGISTER_FINALIZER
        || (op == Op.CALL && attribute(Callee.class).mayThrow());
  }

  /** A hash on which instructions agree if {@link #computesSameAs} holds. */
  public int numberingHash() {
    int hash = attribute instanceof Lanes lanes ? lanes.hashCode() : op.ordinal() * 0x9E37;
    if (attribute instanceof Integer index) {
      hash += index; // The parts of one vector would else take each other's place in a table.
    }
    for (int i = 0; i < operands.length; i++) {
      hash = hash * 31 + numbered(i).id();
    }
    return hash ^ (hash >>> 13);
  }

  /** Whether the two, if free of effects, give the same result. */
  public boolean computesSameAs(Instruction other) {
    if (op != other.op || kind() != other.kind() || operands.length != other.operands.length) {
      return false;
    }
    for (int i = 0; i < operands.length; i++) {
      if (numbered(i) != other.numbered(i)) {
        return false;
      }
    }
    return Objects.equals(attribute, other.attribute);
  }

  /** A test gives the same answer however its operands were refined. */
  private Value numbered(int index) {
    return kind() == Kind.I1 ? operands[index].unrefined() : operand(index);
  }

  /** How many edges it has. Only a terminator has any. */
  public int edgeCount() {
    return edges.length;
  }

  /** One of a terminator's ways out. */
  public Edge edge(int index) {
    return edges[index];
  }

  /** Whether it is in a block: false before it is placed and after it is removed. */
  public boolean isPlaced() {
    return block != null;
  }

  /** The block that holds it. It is a fault to ask of one that is in none. */
  public Block block() {
    return Objects.requireNonNull(block, "the instruction is in no block");
  }

  /** The instruction before it in its block; null for the first. */
  public @Nullable Instruction previous() {
    return previous;
  }

  /** The one after it. A removed instruction still answers, so that a walk can go on. */
  public @Nullable Instruction next() {
    return next;
  }

  /** Takes it out of its block, and a terminator's edges out of the graph. */
  public void remove() {
    block().unlink(this);
    for (Edge edge : edges) {
      edge.target().removePredecessor(edge);
    }
  }

  /** Moves this instruction, which is no terminator, in front of another. */
  public void moveBefore(Instruction other) {
    block().unlink(this);
    other.block().link(this, other);
  }
}
