package dev.tenon.phase.vectorizer;

import dev.tenon.ir.FlatAccess;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.ir.VectorBuilder;
import dev.tenon.model.FlatLayout;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Builds one {@link Step}'s accesses to flat arrays. Memory is read and written in whole {@link
 * Interleaving rows}, and the stores to one element that follow each other are made together.
 *
 * <p>Where all fields are computed alike, the arithmetic is done on the rows, and no lane moves:
 *
 * <pre>a[i] = new Point(a[i].x + dx, a[i].y + dy)   =>   row = row + (dx dy dx dy)</pre>
 */
final class Fields {
  /** The most lanes that an element may take. */
  private static final int LONGEST_STRIDE = 16;

  /** How deep two expressions are compared. */
  private static final int DEEPEST = 8;

  /** What was read of some elements, in lanes of one size. */
  private record Rows(Node load, Value[] vectors) {}

  private final Kernel kernel;
  private final Step step;
  private final VectorBuilder vectors;
  private final int lanes;

  /** Those since the last store. */
  private final List<Rows> fresh = new ArrayList<>(0);

  private final IdentityHashMap<Node, Rows> rowsOf = new IdentityHashMap<>(0);
  private final List<Node> waiting = new ArrayList<>(0);

  Fields(Kernel kernel, Step step, VectorBuilder vectors, int lanes) {
    this.kernel = kernel;
    this.step = step;
    this.vectors = vectors;
    this.lanes = lanes;
  }

  /** Sees that the accesses to flat arrays are ones that can be built. */
  static void check(List<Node> accesses) throws Obstacle {
    Node previous = null;
    for (Node access : accesses) {
      FlatAccess field = access.elements().field();
      if (field != null && !access.uniform) {
        checkLayout(field);
      }
      if (field != null && access.role == Node.Role.STORE) {
        if (!access.elements().always()) {
          throw new Obstacle("it stores into a flat array under a condition");
        }
        if (previous != null
            && areMadeTogether(previous, access)
            && previous.elements().storage().bytes() != field.storage().bytes()) {
          throw new Obstacle("it stores fields of different sizes");
        }
      }
      previous = access;
    }
  }

  private static void checkLayout(FlatAccess field) throws Obstacle {
    int size = field.storage().bytes();
    FlatLayout layout = field.layout();
    if (layout.leaves().stream().anyMatch(leaf -> leaf.storage() == Storage.REF)) {
      throw new Obstacle("the elements of a flat array hold references");
    }
    if (layout.bytes() % size != 0
        || field.offset() % size != 0
        || layout.bytes() / size > LONGEST_STRIDE) {
      throw new Obstacle("the fields of a flat array are too far apart, or not aligned");
    }
  }

  private static boolean areMadeTogether(Node one, Node other) {
    return one.role == Node.Role.STORE
        && other.role == Node.Role.STORE
        && one.elements().hasIndexesOf(other.elements());
  }

  /** Gives the column. */
  Value load(Node load) {
    Rows rows = read(load);
    rowsOf.put(load, rows);
    Value column = interleaving(load).column(laneOf(load), row -> rows.vectors[row]);
    return vectors.reinterpret(kindOf(load), column);
  }

  private Rows read(Node access) {
    for (Rows rows : fresh) {
      if (rows.load.width == access.width && rows.load.elements().hasIndexesOf(access.elements())) {
        return rows;
      }
    }
    Value[] place = step.placeOf(access);
    Value[] read = new Value[interleaving(access).stride()];
    for (int row = 0; row < read.length; row++) {
      read[row] =
          vectors.emit(Op.VECTOR_FLAT_GET, kindOf(access), rowOf(access, row), place.clone());
    }
    fresh.add(new Rows(access, read));
    return fresh.getLast();
  }

  /** The other fields of the elements, and their padding, are written back as they are. */
  void store(Node store) {
    waiting.add(store);
    int next = kernel.accesses().indexOf(store) + 1;
    if (next < kernel.accesses().size() && areMadeTogether(store, kernel.accesses().get(next))) {
      return;
    }
    Interleaving order = interleaving(store);
    Node[] values = new Node[order.stride()];
    for (Node each : waiting) {
      values[laneOf(each)] = withoutNarrowing(each.operands[0], store.width);
    }
    Rows old = Arrays.asList(values).contains(null) ? read(store) : null;
    Value[] place = step.placeOf(store);
    for (int row = 0; row < values.length; row++) {
      Value made = build(values, order, row, store.width, DEEPEST);
      if (made == null) {
        continue;
      }
      for (int field = 0; old != null && field < values.length; field++) {
        if (values[field] == null && order.has(row, field)) {
          made = order.overlay(made, old.vectors[row], row, field);
        }
      }
      made = vectors.reinterpret(kindOf(store), made);
      vectors.emit(Op.VECTOR_FLAT_SET, Kind.VOID, rowOf(store, row), place[0], place[1], made);
    }
    waiting.clear();
    fresh.clear();
  }

  /** The store itself cuts a number down to its field. */
  private static Node withoutNarrowing(Node value, int bits) {
    boolean idle =
        (value.is(Op.SEXT8) && bits == Byte.SIZE) || (value.is(Op.SEXT16) && bits == Short.SIZE);
    return idle && !value.uniform ? value.operands[0] : value;
  }

  /**
   * A row of these values, by field, in lanes of so many bits. A field with no value gets anything,
   * and a row with none at all is null.
   */
  private @Nullable Value build(
      @Nullable Node[] values, Interleaving order, int row, int bits, int depth) {
    Node first = Arrays.stream(values).filter(Objects::nonNull).findFirst().orElseThrow();
    if (depth > 0 && areAlike(values, first, bits) && movesNoLanes(values, order, bits, depth)) {
      Value[] operands = new Value[first.operands.length];
      for (int i = 0; i < operands.length; i++) {
        Value operand = build(operands(values, i), order, row, bits, depth - 1);
        if (operand == null) {
          return null;
        }
        operands[i] = operand;
      }
      Kind kind = step.lanesOf(first, bits).kind();
      Arrays.setAll(operands, i -> vectors.reinterpret(kind, operands[i]));
      return vectors.lanewise(Step.lanewise(first), operands);
    }
    Value made = null;
    for (int field = 0; field < values.length; field++) {
      Node value = values[field];
      if (value == null || !order.has(row, field)) {
        continue;
      }
      Value part;
      if (isInPlace(value, field, order, bits)) {
        part = Objects.requireNonNull(rowsOf.get(value)).vectors[row];
      } else {
        part = step.lanesOf(value, bits);
        part = value.uniform ? part : order.spread(part, row, field);
      }
      made = order.overlay(made, part, row, field);
    }
    return made;
  }

  /** Whether the expressions are alike all the way down to what is uniform or lies in rows. */
  private boolean movesNoLanes(@Nullable Node[] values, Interleaving order, int bits, int depth) {
    boolean leaves = true;
    Node first = null;
    for (int field = 0; field < values.length; field++) {
      Node value = values[field];
      first = first == null ? value : first;
      leaves &= value == null || value.uniform || isInPlace(value, field, order, bits);
    }
    if (leaves || first == null || depth == 0 || !areAlike(values, first, bits)) {
      return leaves;
    }
    for (int i = 0; i < first.operands.length; i++) {
      if (!movesNoLanes(operands(values, i), order, bits, depth - 1)) {
        return false;
      }
    }
    return true;
  }

  /** Whether all are one op whose lanes and operands have the width of the rows. */
  private static boolean areAlike(@Nullable Node[] values, Node first, int bits) {
    if (first.role != Node.Role.OP || first.uniform || !keepsWidth(first.op())) {
      return false;
    }
    for (Node value : values) {
      if (value != null
          && (!value.is(first.op())
              || value.kind() != first.kind()
              || value.width != bits
              || Step.lanewise(value) != Step.lanewise(first))) {
        return false;
      }
    }
    return true;
  }

  private static boolean keepsWidth(Op op) {
    return switch (op) {
      case ADD, SUB, MUL, NEG, ABS, MIN, MAX, AND, OR, XOR -> true;
      case FADD, FSUB, FMUL, FDIV, FNEG, FABS, FMIN, FMAX, FMA, SQRT -> true;
      default -> false;
    };
  }

  private boolean isInPlace(Node value, int field, Interleaving order, int bits) {
    return rowsOf.containsKey(value)
        && value.width == bits
        && laneOf(value) == field
        && interleaving(value).stride() == order.stride();
  }

  private static @Nullable Node[] operands(@Nullable Node[] values, int index) {
    @Nullable Node[] operands = new Node[values.length];
    for (int field = 0; field < values.length; field++) {
      Node value = values[field];
      operands[field] = value == null ? null : value.operands[index];
    }
    return operands;
  }

  private static FlatAccess fieldOf(Node access) {
    return Objects.requireNonNull(access.elements().field());
  }

  private static int laneOf(Node access) {
    return fieldOf(access).offset() / fieldOf(access).storage().bytes();
  }

  private Kind kindOf(Node access) {
    return Kind.vector(fieldOf(access).storage(), lanes);
  }

  private FlatAccess rowOf(Node access, int row) {
    FlatAccess field = fieldOf(access);
    return new FlatAccess(field.layout(), field.storage(), row * lanes * field.storage().bytes());
  }

  private Interleaving interleaving(Node access) {
    FlatAccess field = fieldOf(access);
    return new Interleaving(vectors, lanes, field.layout().bytes() / field.storage().bytes());
  }
}
