package dev.tenon.phase.alias;

import dev.tenon.analysis.internal.AliasClass;
import dev.tenon.analysis.internal.Aliases;
import dev.tenon.analysis.internal.Places;
import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.FlatAccess;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaField;
import dev.tenon.model.Storage;
import org.jspecify.annotations.Nullable;

/**
 * The place of a plain access, as an object, a variable index and a constant offset.
 *
 * <p>Two addresses are the same, are apart, or may overlap. Only those with one <em>key</em> (the
 * field, the storage of elements, a flat array's field, or an access's alias name) count their
 * offsets in the same unit, so an {@code Unsafe} access is never the same as a field or an element,
 * nor apart from one in the same object.
 *
 * <p>A vector's place is that of all its lanes. It is the same only as that of a vector of its
 * kind.
 */
final class Address {
  /** How an address is given. */
  enum Form {
    FIELD,
    ELEMENT,
    BYTES
  }

  /** Folding leaves one constant addend. This allows for code that has not been folded. */
  private static final int MOST_ADDENDS = 4;

  private final Form form;
  private final Object key;
  private final Storage storage;

  /** The kind of vector that lies here, or null for a scalar. */
  private final @Nullable Kind vector;

  private final AliasClass aliasClass;
  private final boolean fleeting;
  private final @Nullable Value object;
  private final @Nullable Value index;
  private final long offset;

  private Address(
      Form form,
      Object key,
      Storage storage,
      @Nullable Kind vector,
      AliasClass aliasClass,
      boolean fleeting,
      @Nullable Value object,
      @Nullable Value position,
      long addend) {
    this.form = form;
    this.key = key;
    this.storage = storage;
    this.vector = vector;
    this.aliasClass = aliasClass;
    this.fleeting = fleeting;
    this.object = object;
    Value rest = position == null ? null : position.unrefined();
    long sum = addend;
    for (int i = 0; i < MOST_ADDENDS && rest != null && rest.is(Op.ADD); i++) {
      Instruction add = (Instruction) rest;
      if (add.operand(1) instanceof Constant constant) {
        sum += constant.bits();
        rest = add.operand(0).unrefined();
      }
    }
    if (rest instanceof Constant constant) {
      sum += constant.bits();
      rest = null;
    }
    this.index = rest;
    this.offset = form == Form.ELEMENT ? (int) sum : sum;
  }

  /** Null unless the instruction reads or writes all of one place, and orders nothing. */
  static @Nullable Address of(Instruction at, Aliases aliases) {
    return switch (at.op()) {
      case FIELD_GET, FIELD_SET -> Places.isPlainAccess(at) ? field(at, aliases.of(at)) : null;
      case ARRAY_GET, ARRAY_SET, FLAT_GET, FLAT_SET -> element(at, aliases.of(at));
      case VECTOR_ARRAY_GET, VECTOR_ARRAY_SET ->
          at.mask() == null ? element(at, aliases.of(at)) : null;
      case VECTOR_UNSAFE_GET, VECTOR_UNSAFE_SET, VECTOR_LOAD, VECTOR_STORE ->
          at.mask() == null ? bytes(at, aliases.of(at)) : null;
      case UNSAFE_GET, UNSAFE_SET, LOAD, STORE ->
          at.attribute(Access.class).ordering() == Ordering.PLAIN
              ? bytes(at, aliases.of(at))
              : null;
      default -> null;
    };
  }

  private static Address field(Instruction at, AliasClass aliasClass) {
    JavaField field = at.attribute(JavaField.class);
    Value object = field.isStatic() ? null : at.operand(0);
    return new Address(
        Form.FIELD, field, field.storage(), null, aliasClass, false, object, null, 0);
  }

  private static Address element(Instruction at, AliasClass aliasClass) {
    Object key = at.attribute(Object.class);
    return new Address(
        Form.ELEMENT,
        key,
        Op.storage(key),
        vectorOf(at),
        aliasClass,
        false,
        at.operand(0),
        at.operand(1),
        0);
  }

  private static Address bytes(Instruction at, AliasClass aliasClass) {
    Access access = at.attribute(Access.class);
    boolean fleeting = !access.isOfFieldOrElement() && !access.alias().equals(Access.IMMUTABLE);
    return new Address(
        Form.BYTES,
        access.alias(),
        access.storage(),
        vectorOf(at),
        aliasClass,
        fleeting,
        at.operand(0),
        at.operand(1),
        access.offset());
  }

  private static @Nullable Kind vectorOf(Instruction at) {
    if (!at.op().isVectorAccess()) {
      return null;
    }
    return at.kind().isVector() ? at.kind() : at.operand(2).kind();
  }

  boolean isOfVector() {
    return vector != null;
  }

  Form form() {
    return form;
  }

  Object key() {
    return key;
  }

  Storage storage() {
    return storage;
  }

  AliasClass aliasClass() {
    return aliasClass;
  }

  /**
   * Whether what is known of it ends at a safepoint and at the head of a cycle. That is so for the
   * host's own memory, and for {@code Unsafe}, with which programs wait for other processes.
   */
  boolean isFleeting() {
    return fleeting;
  }

  /** The object or raw base as the access has it, with its refinements. Null for a static field. */
  @Nullable Value object() {
    return object == null ? null : object.current();
  }

  @Nullable Value index() {
    return index == null ? null : index.unrefined();
  }

  long offset() {
    return offset;
  }

  /** The object, whichever way it was refined or decompressed. */
  @Nullable Value base() {
    Value base = object == null ? null : object.unrefined();
    return base instanceof Instruction made && made.op() == Op.DECOMPRESS
        ? made.operand(0).unrefined()
        : base;
  }

  /**
   * The value that every access of the same place has as its object, on all paths. Null if there is
   * none, as for a merged object, which goes by another name before its merge.
   */
  @Nullable Value soleName() {
    Value base = form == Form.BYTES ? null : base();
    return base instanceof Parameter merged && merged.block().predecessorCount() > 0 ? null : base;
  }

  /** Between safepoints there is one thread, however often it is asked for. */
  private boolean hasBaseOf(Address other) {
    Value mine = base();
    Value theirs = other.base();
    return mine == theirs
        || (mine != null && theirs != null && mine.is(Op.THREAD) && theirs.is(Op.THREAD));
  }

  boolean isSame(Address other) {
    return storage == other.storage
        && vector == other.vector
        && offset == other.offset
        && key.equals(other.key)
        && index() == other.index()
        && hasBaseOf(other);
  }

  boolean mayOverlap(Address other, Flow flow) {
    if (!aliasClass.overlaps(other.aliasClass)) {
      return false;
    }
    if (!hasBaseOf(other)) {
      Value mine = base();
      Value theirs = other.base();
      if (mine != null && theirs != null && areDifferentObjects(mine, theirs, flow)) {
        return false;
      }
      // Two objects are one or are apart, but two raw bases may lie at any distance.
      if (!isWithinObject() || !other.isWithinObject()) {
        return true;
      }
    }
    if (!key.equals(other.key) || index() != other.index()) {
      return true;
    }
    long distance = offset - other.offset;
    // Sums of indexes wrap around.
    distance = form == Form.ELEMENT ? (int) distance : distance;
    return distance < other.width() && distance > -width();
  }

  private boolean isWithinObject() {
    return form != Form.BYTES || (!fleeting && object != null && object.kind() == Kind.REF);
  }

  private int width() {
    return (form == Form.BYTES ? storage.bytes() : 1) * (vector == null ? 1 : vector.lanes());
  }

  /** Two constants differ. A new object is no other new one, nor any that was there before it. */
  private static boolean areDifferentObjects(Value first, Value second, Flow flow) {
    if (first instanceof Constant one && second instanceof Constant other) {
      return one.object() != null && other.object() != null && one.object() != other.object();
    }
    if (isAllocation(first)) {
      return isAllocation(second) || flow.isOlder(second, (Instruction) first);
    }
    return isAllocation(second) && flow.isOlder(first, (Instruction) second);
  }

  static boolean isAllocation(Value value) {
    return value.is(Op.NEW) || value.is(Op.NEW_ARRAY);
  }

  /** Whether it is a field or an element of what the allocation gives. */
  boolean isClearedBy(Instruction allocation) {
    return form != Form.BYTES && vector == null && base() == allocation;
  }

  boolean isInNewObject() {
    Value base = base();
    return base != null && isAllocation(base);
  }

  /** Whether it has no meaning where the block begins, because the block computes a part of it. */
  boolean isComputedIn(Block block) {
    return isComputedIn(block, base()) || isComputedIn(block, index());
  }

  private static boolean isComputedIn(Block block, @Nullable Value value) {
    return value instanceof Instruction made && made.op() != Op.THREAD && made.block() == block;
  }

  /** The same place before the edge: with arguments for the parameters of its target. */
  Address before(Edge edge) {
    Value objectThere = argumentFor(base(), edge);
    Value indexThere = argumentFor(index(), edge);
    if (objectThere == null && indexThere == null) {
      return this;
    }
    return new Address(
        form,
        key,
        storage,
        vector,
        aliasClass,
        fleeting,
        objectThere == null ? object : objectThere,
        indexThere == null ? index : indexThere,
        offset);
  }

  private static @Nullable Value argumentFor(@Nullable Value value, Edge edge) {
    return value instanceof Parameter parameter && parameter.block() == edge.target()
        ? edge.argument(parameter.index())
        : null;
  }

  /** What remarks call it. */
  @Override
  public String toString() {
    return switch (form) {
      case FIELD -> Access.field((JavaField) key);
      case ELEMENT -> key instanceof FlatAccess flat ? flat.alias() : Access.element(storage);
      case BYTES -> key + " at " + offset;
    };
  }
}
