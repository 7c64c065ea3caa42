package dev.tenon.phase.vectorapi;

import dev.tenon.analysis.internal.RareCases;
import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.ir.VectorBuilder;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One call while its row builds it: the operands, checked and unboxed, and the means to build.
 *
 * <p>Whatever would make the method throw is {@linkplain #require required} before the first
 * effect, and is left to the library. So a requirement may be stricter than the method, but never
 * laxer. One that names an exception is exact, and a host that has no library throws that.
 */
final class Expansion extends VectorBuilder {
  private final Call call;
  private final CallSite site;
  private final Builder builder;
  private final RareCases rare;
  private final Species species;
  private final @Nullable Form result;
  private final @Nullable Segment segment;
  private final Value[] operands;

  private Expansion(Call call, Call.Facts facts, CallSite site, @Nullable Segment segment) {
    super(site.builder());
    this.call = call;
    this.site = site;
    this.builder = site.builder();
    this.rare = new RareCases(site);
    this.species = Objects.requireNonNull(call.species(facts));
    this.result = call.result(facts);
    this.segment = segment;
    this.operands = site.arguments();
  }

  /**
   * Builds a call that has no objection and is ready.
   *
   * @param segment the parts of its memory segment, if it takes one
   */
  static void build(Call call, Call.Facts facts, CallSite site, @Nullable Segment segment) {
    new Expansion(call, facts, site, segment).build();
  }

  private void build() {
    Row row = call.row();
    for (int i = 0; i < operands.length && !row.isQuery(); i++) {
      operands[i] = prepare(i, row.slots().get(i));
    }
    Value value = row.body().build(this);
    if (value != null && value.kind().isVector()) {
      JavaClass box = Objects.requireNonNull(result).type();
      value = builder.emit(Op.VECTOR_BOX, Type.exactly(box), box, site.state(), value);
    }
    rare.finish(value);
  }

  private Value prepare(int index, Slot slot) {
    Value operand = operands[index];
    return switch (slot) {
      case VECTOR, MASK, SHUFFLE -> unbox(operand, species.form(slot));
      case SPECIES, ARRAY -> rare.present(operand);
      case SCALAR ->
          call.method().parameters().get(index) == Storage.LONG
              ? fitting(operand, species.lane())
              : operand;
      default -> operand;
    };
  }

  /** The lanes of an object, which is required to have this form. */
  Value unbox(Value object, Form form) {
    if (object.unrefined() instanceof Instruction box
        && box.op() == Op.VECTOR_BOX
        && form.type().equals(box.attribute())) {
      return box.operand(0);
    }
    Lanes known = Library.lanes(object, form);
    return known != null
        ? constant(known)
        : emit(Op.VECTOR_UNBOX, form.kind(), form.type(), exactly(object, form.type()));
  }

  /** Requires that any reference is an array of the species' type of lane. */
  Value asArray(Value object) {
    return exactly(object, arrayClass(species.lane()));
  }

  private Value exactly(Value object, JavaClass type) {
    Value present = rare.present(object);
    return rare.orThrow(
        builder.opWith(Op.HAS_CLASS, type, present),
        ClassCastException.class,
        present,
        Type.exactly(type));
  }

  /** Casts a long to a type of lane, and requires that casting it back gives the same. */
  private Value fitting(Value number, Storage lane) {
    Value cast =
        switch (lane) {
          case BYTE -> builder.op(Op.SEXT8, builder.op(Op.TRUNC, number));
          case SHORT -> builder.op(Op.SEXT16, builder.op(Op.TRUNC, number));
          case INT -> builder.op(Op.TRUNC, number);
          case FLOAT, DOUBLE -> builder.convert(Op.TO_FLOAT, Kind.of(lane), number);
          default -> number;
        };
    require(builder.compare(Condition.EQ, toLong(cast), number), IllegalArgumentException.class);
    return cast;
  }

  /** Java's cast of any number. */
  Value toLong(Value number) {
    if (number.kind().isFloat()) {
      return builder.convert(Op.TO_INT, Kind.I64, number);
    }
    return number.kind() == Kind.I64 ? number : builder.op(Op.SEXT, number);
  }

  /** Java's cast of an int or a long. */
  Value toInt(Value integer) {
    return integer.kind() == Kind.I64 ? builder.op(Op.TRUNC, integer) : integer;
  }

  /** For scalars. */
  Builder builder() {
    return builder;
  }

  Row row() {
    return call.row();
  }

  Species species() {
    return species;
  }

  Species target() {
    return Objects.requireNonNull(result).species();
  }

  /** That of the species' vectors. */
  Kind kind() {
    return species.kind();
  }

  int lanes() {
    return species.lanes();
  }

  Operator operator() {
    return Objects.requireNonNull(call.operator());
  }

  Library.Conversion conversion() {
    return Objects.requireNonNull(call.conversion());
  }

  Segment segment() {
    return Objects.requireNonNull(segment);
  }

  /** An operand, counting the receiver: the lanes of a box, a lane's value, an array, a number. */
  Value at(int index) {
    return operands[index];
  }

  /** The same as a vector: a scalar stands for all lanes. */
  Value vector(int index) {
    return operands[index].kind().isVector() ? operands[index] : broadcast(kind(), operands[index]);
  }

  /** An operand as it was passed. */
  Value object(int index) {
    return site.argument(index);
  }

  /** The mask that a row has in its masked form. */
  @Nullable Value mask() {
    return call.row().masked() ? operands[operands.length - 1] : null;
  }

  /** The first in the lanes that the mask sets, or in all if there is none; else the second. */
  Value masked(Value ifSet, Value ifClear) {
    Value mask = mask();
    return mask == null ? ifSet : blend(mask, ifSet, ifClear);
  }

  /** The lanes that both a mask and the call's own set. */
  Value within(Value lanes) {
    Value mask = mask();
    return mask == null ? lanes : lanewise(Lanewise.AND, lanes, mask);
  }

  /** Builds a load or a store, with the mask if there is one. */
  Value access(Op op, Kind kind, Object attribute, @Nullable Value mask, Value... given) {
    Value[] all = given;
    if (mask != null) {
      all = Arrays.copyOf(given, given.length + 1);
      all[given.length] = mask;
    }
    return emit(op, kind, attribute, all);
  }

  Value zero() {
    return constant(kind(), 0);
  }

  /** The numbers of the lanes, as integers of their width. */
  Value iota() {
    return constant(Lanes.series(kind().mask(), 0, 1));
  }

  /** An int in every lane of the species' indexes. */
  Value indexes(Value integer) {
    Kind kind = kind().mask();
    return broadcast(kind, kind.lane() == Storage.LONG ? toLong(integer) : integer);
  }

  /** The same bits as integers. */
  Value bits(Value vector) {
    return reinterpret(vector.kind().mask(), vector);
  }

  /** Java's cast of each lane. */
  Value cast(Kind kind, Value vector) {
    return convert(LaneConversion.CAST, kind, vector);
  }

  /** The lane with an index that is taken modulo the count of lanes. */
  Value lane(Value vector, Value index) {
    return index instanceof Constant known
        ? extract(vector, known.asInt() & (lanes() - 1))
        : extract(permute(vector, indexes(index)), 0);
  }

  /** The lanes of a power of two of vectors, one after another. It takes over the array. */
  Value joined(Value[] pieces) {
    for (int count = pieces.length / 2; count > 0; count /= 2) {
      for (int i = 0; i < count; i++) {
        pieces[i] = concat(pieces[2 * i], pieces[2 * i + 1]);
      }
    }
    return pieces[0];
  }

  /** A field of the species, as a constant. */
  Value property(String field) {
    Object literal = Objects.requireNonNull(Library.read(species.object(), field), field);
    return builder.function().literal(literal);
  }

  Value literal(HeapObject object) {
    return builder.function().literal(object);
  }

  JavaClass wellKnown(String name) {
    return builder.function().compilation().wellKnown(name);
  }

  JavaClass primitive(Storage storage) {
    return wellKnown(storage.name().toLowerCase(Locale.ROOT));
  }

  private JavaClass arrayClass(Storage element) {
    return primitive(element).array();
  }

  /** An array with an element for each lane. */
  Value newArray(Storage element) {
    JavaClass type = arrayClass(element);
    return builder.emit(Op.NEW_ARRAY, Type.exactly(type), type, site.state(), builder.i32(lanes()));
  }

  Value length(Value array) {
    return builder.emit(Op.ARRAY_LENGTH, Type.LENGTH, null, null, array);
  }

  void require(Value condition) {
    rare.require(condition);
  }

  void require(Value condition, Class<? extends Throwable> exception) {
    rare.orThrow(condition, exception);
  }

  Value present(Value reference) {
    return rare.present(reference);
  }

  /** Whether a mask sets no lane. */
  Value isEmpty(Value mask) {
    return builder.compare(Condition.EQ, maskToBits(mask), 0);
  }

  /** Requires that an int lies from zero up to, but not including, a positive limit. */
  Value below(Value index, int limit, Class<? extends Throwable> exception) {
    Value inRange = builder.compare(Condition.ULT, index, limit);
    return rare.orThrow(inRange, exception, index, Type.range(Kind.I32, 0, limit - 1));
  }

  /**
   * Requires that so many units from an index on lie within a length, which is not negative. It is
   * one test against a limit that no loop changes, which {@code range-checks} can remove.
   */
  Value inBounds(Value index, int count, Value length) {
    Kind kind = index.kind();
    Value limit = builder.op(Op.MAX, builder.op(Op.SUB, length, count - 1), 0);
    Type shown = Type.range(kind, 0, Type.of(kind).max() - count);
    return rare.orThrow(
        builder.compare(Condition.ULT, index, limit),
        IndexOutOfBoundsException.class,
        index,
        shown);
  }

  /**
   * Requires {@code 0 <= first + i} and {@code i < count} of each lane i that a mask sets. It looks
   * only at the lowest and the highest, which all accesses with one mask share. Ints or longs.
   */
  void requireWithin(Value mask, Value first, Value count) {
    Value bits = maskToBits(mask);
    Value lowest = builder.op(Op.TRAILING_ZEROS, bits);
    Value end = builder.op(Op.SUB, builder.i32(Long.SIZE), builder.op(Op.LEADING_ZEROS, bits));
    if (first.kind() == Kind.I64) {
      lowest = toLong(lowest);
      end = toLong(end);
    }
    Value skipped = builder.op(Op.NEG, builder.op(Op.MAX, first, -Long.SIZE));
    require(builder.compare(Condition.GE, lowest, skipped), IndexOutOfBoundsException.class);
    require(
        builder.compare(Condition.LE, end, builder.op(Op.MAX, count, 0)),
        IndexOutOfBoundsException.class);
  }

  /** For a call that is certain to throw: something to go on with, which is never used. */
  Value fail() {
    require(builder.bool(false), IllegalArgumentException.class);
    return constant(Objects.requireNonNull(result).kind(), 0);
  }
}
