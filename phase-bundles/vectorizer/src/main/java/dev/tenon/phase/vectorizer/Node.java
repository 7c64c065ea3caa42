package dev.tenon.phase.vectorizer;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one iteration computes or stores, with no place in any control flow. Each becomes one lane
 * of a vector for each iteration, and a truth value becomes a mask.
 *
 * <p>A node from under a branch is also computed in the lanes that did not take it. Its type need
 * not hold there, and nothing uses those lanes.
 */
final class Node {
  /** Where a node's value comes from. */
  enum Role {
    /** A value from before the loop. */
    INVARIANT,
    /** A parameter of the header that is an induction variable. */
    COUNTER,
    /** Any other parameter of the header. */
    CARRIED,
    LOAD,
    /** Takes the value, and the truth value that says in which iterations it is stored. */
    STORE,
    /** A scalar op on the operands, or a {@code lanewise} one that scalars lack. */
    OP
  }

  private static final Node[] NO_OPERANDS = {};

  final Role role;
  final Node[] operands;

  /** Whether it is the same in all iterations. */
  final boolean uniform;

  /** Whether it depends on a load. */
  final boolean reads;

  Type type;

  /** The instruction whose place in the source it takes. */
  @Nullable Instruction source;

  /** Its place in the kernel; negative while nothing is known to need it. */
  int number = -1;

  /** The reduction of which it is a partial result. */
  @Nullable Reduction reduction;

  /** How many of its lowest bits its users look at. */
  int needed;

  /** The bits of each of its lanes; zero if it {@linkplain #fitsAnyLane fits any}. */
  int width;

  private final @Nullable Op op;

  /** The value of an invariant or a parameter, the elements of an access, or an op's attribute. */
  private final @Nullable Object detail;

  private Node(Role role, Type type, @Nullable Op op, @Nullable Object detail, Node... operands) {
    this.role = role;
    this.type = type;
    this.op = op;
    this.detail = detail;
    this.operands = operands;
    boolean same =
        role == Role.INVARIANT || role == Role.OP || (role == Role.LOAD && !elements().moves());
    boolean loaded = role == Role.LOAD;
    for (Node operand : operands) {
      same &= operand.uniform;
      loaded |= operand.reads;
    }
    uniform = same;
    reads = loaded;
  }

  /** An invariant or a parameter of the header. */
  static Node of(Role role, Value value) {
    return new Node(role, value.type(), null, value, NO_OPERANDS);
  }

  static Node load(Type type, Elements elements) {
    return new Node(Role.LOAD, type, null, elements, NO_OPERANDS);
  }

  static Node store(Elements elements, Node value, Node condition) {
    return new Node(Role.STORE, Type.VOID, null, elements, value, condition);
  }

  static Node op(Op op, Type type, @Nullable Object attribute, Node... operands) {
    return new Node(Role.OP, type, op, attribute, operands);
  }

  Op op() {
    return Objects.requireNonNull(op);
  }

  Kind kind() {
    return type.kind();
  }

  boolean is(Op wanted) {
    return op == wanted;
  }

  @Nullable Object attribute() {
    return detail;
  }

  Condition condition() {
    return (Condition) Objects.requireNonNull(detail);
  }

  Value value() {
    return (Value) Objects.requireNonNull(detail);
  }

  Elements elements() {
    return (Elements) Objects.requireNonNull(detail);
  }

  boolean isAccess() {
    return role == Role.LOAD || role == Role.STORE;
  }

  boolean isTrue() {
    return role == Role.INVARIANT && value().is(1);
  }

  @Nullable Constant constant() {
    return detail instanceof Constant constant ? constant : null;
  }

  /** Whether its lanes are made from a scalar, at whatever width a user wants. */
  boolean fitsAnyLane() {
    return uniform || role == Role.COUNTER;
  }
}
