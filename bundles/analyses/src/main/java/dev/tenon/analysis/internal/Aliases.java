package dev.tenon.analysis.internal;

import dev.tenon.ir.Access;
import dev.tenon.ir.Effect;
import dev.tenon.ir.FlatAccess;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.ir.Routine;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.Storage;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.ValueLayouts;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Flattens every address to a canonical {@link AliasClass}, before lowering or after it.
 *
 * <p>The class of a field or an element follows from the field or the kind of element alone. What
 * is known of the object, be it null, exact, constant or only speculated, never splits a class. The
 * one exception is an allocation that does not escape: no other value can be that object, so it has
 * classes of its own.
 *
 * <p>Each field of a flat array's elements has a class of its own, apart from that field in
 * objects. A vector lies across all of them.
 *
 * <p>An {@code Unsafe} access has a wide class, which overlaps whatever it could hit.
 *
 * <p>The answers hold for instructions made later too, until an allocation gets a new use or is
 * passed along an edge.
 */
public final class Aliases {
  /** The level at which all that can change is one class. */
  public static final int ONE_CLASS = 0;

  /** The level with a class each for fields, statics, elements, raw memory and the host's. */
  public static final int BY_KIND = 1;

  /** The level that tells apart all that can be. */
  public static final int FULL = 2;

  private static final Storage[] STORAGES = Storage.values();

  private final int level;
  private final ValueLayouts layouts;
  private final BitSet confined;

  /** Classes by a field, or by a name in an {@link Access}. */
  private final Map<Object, AliasClass> shared = new HashMap<>();

  /** By an allocation that does not escape: its classes, by field or by the name of elements. */
  private final IdentityHashMap<Value, Map<Object, AliasClass>> own = new IdentityHashMap<>(0);

  /** By storage: the elements of such arrays together with raw memory. */
  private final @Nullable AliasClass[] elementsOrRaw = new AliasClass[STORAGES.length];

  private int count;
  private final AliasClass immutable = create(AliasClass.NOWHERE, false);
  private final AliasClass everything = create(AliasClass.EVERYWHERE, true);
  private final AliasClass allFields = create(AliasClass.FIELDS, true);
  private final AliasClass allStatics = create(AliasClass.STATICS, true);
  private final AliasClass allElements = create(AliasClass.ELEMENTS, true);
  private final AliasClass allOfObjects = create(AliasClass.elements(Storage.REF), true);
  private final AliasClass allRaw = create(AliasClass.RAW, true);
  private final AliasClass allOfHost = create(AliasClass.HOST, true);

  /** Analyses the function at one of the three levels. */
  public Aliases(Function function, int level) {
    this.level = level;
    this.layouts = function.compilation().layouts();
    this.confined = level == FULL ? Escapes.confinedAllocations(function) : new BitSet(0);
  }

  /** At the level that the pipeline's {@link AliasPolicy} asks for, and with none, as one class. */
  public static Aliases of(Function function, Context context) {
    List<Context.Service<AliasPolicy>> policies = context.services(AliasPolicy.class);
    if (policies.isEmpty()) {
      return new Aliases(function, ONE_CLASS);
    }
    Context.Service<AliasPolicy> first = policies.getFirst();
    return new Aliases(function, first.provider().level(first.context()));
  }

  /** The class of the place that a read or a write names. For other ops, all shared memory. */
  public AliasClass of(Instruction access) {
    return switch (access.op()) {
      case FIELD_GET, FIELD_SET -> field(access);
      case ARRAY_GET,
          ARRAY_SET,
          VECTOR_ARRAY_GET,
          VECTOR_ARRAY_SET,
          VECTOR_ARRAY_GATHER,
          VECTOR_ARRAY_SCATTER ->
          element(access.operand(0), access.attribute(Storage.class));
      case FLAT_GET, FLAT_SET -> named(access.attribute(FlatAccess.class).alias());
      case VECTOR_FLAT_GET, VECTOR_FLAT_SET -> level == FULL ? allOfObjects : atLevel(allElements);
      case ARRAY_LENGTH, ARRAY_IS, HAS_CLASS, INSTANCE_OF, CLASS_OF, VECTOR_UNBOX -> immutable;
      case PEEK_HASH, CURRENT_THREAD, IS_WATCHED, OSR_LOCAL -> atLevel(allOfHost);
      case UNSAFE_GET, UNSAFE_SET, UNSAFE_CAS, UNSAFE_SWAP, UNSAFE_ADD -> unsafe(access);
      case VECTOR_UNSAFE_GET, VECTOR_UNSAFE_SET -> unsafe(access);
      case LOAD, STORE, CAS, SWAP, FETCH_ADD, VECTOR_LOAD, VECTOR_STORE, GATHER, SCATTER ->
          named(access.attribute(Access.class).alias());
      default -> everything;
    };
  }

  /**
   * The class in which a read after the instruction may find other values than one before it; null
   * if there is none. Whatever orders memory changes all that is shared.
   */
  public @Nullable AliasClass changedBy(Instruction instruction) {
    Op op = instruction.op();
    if (instruction.effect() != Effect.WRITES) {
      // Waiting for a class orders the reads of what its initializer wrote.
      return op == Op.IS_INITIALIZED ? everything : null;
    }
    if (op == Op.FENCE && instruction.attribute() == Ordering.STORE_STORE) {
      return null;
    }
    if (op == Op.COUNT || op == Op.COUNT_CLASS) {
      return null;
    }
    if (op == Op.ARRAY_COPY) {
      return copiedTo(instruction.operand(2));
    }
    if (op == Op.ROUTINE) {
      return writtenByRoutine(instruction);
    }
    return Places.isPlainWrite(instruction) ? of(instruction) : everything;
  }

  private AliasClass field(Instruction access) {
    JavaField field = access.attribute(JavaField.class);
    return field.isStatic()
        ? narrow(field, AliasClass.STATICS)
        : partOf(access.operand(0), field, AliasClass.FIELDS);
  }

  private AliasClass element(Value array, Storage storage) {
    return partOf(array, Access.element(storage), AliasClass.elements(storage));
  }

  private AliasClass copiedTo(Value array) {
    Storage storage = elementsOf(array.type());
    if (array.unrefined() instanceof Instruction made && made.op() == Op.NEW_ARRAY) {
      storage = elementsOf(Type.exactly(made.attribute(JavaClass.class)));
    }
    boolean mayBeFlat =
        layouts.mayHaveProperties(array.type()) && !array.unrefined().is(Op.NEW_ARRAY);
    return storage == null || mayBeFlat ? atLevel(allElements) : element(array, storage);
  }

  private AliasClass writtenByRoutine(Instruction call) {
    Routine routine = call.attribute(Routine.class);
    AliasClass written = null;
    for (int i = 0; i < call.operandCount(); i++) {
      if (routine.writes(i)) {
        AliasClass place = reachedFrom(call.operand(i).type());
        written = written == null || written == place ? place : everything;
      }
    }
    return written == null ? everything : written;
  }

  private AliasClass unsafe(Instruction access) {
    return access.attribute(Access.class).alias().equals(Access.IMMUTABLE)
        ? immutable
        : reachedFrom(access.operand(0).type());
  }

  /** An offset from no object is in raw memory, and one from an array among its elements. */
  private AliasClass reachedFrom(Type base) {
    if (base.isNull()) {
      return atLevel(allRaw);
    }
    Storage storage = elementsOf(base);
    if (storage == null || level != FULL) {
      return everything;
    }
    // Whether the array may be null is left out, so that a null check splits nothing.
    AliasClass known = elementsOrRaw[storage.ordinal()];
    if (known == null) {
      known = create(AliasClass.elements(storage) | AliasClass.RAW, true);
      elementsOrRaw[storage.ordinal()] = known;
    }
    return known;
  }

  private static @Nullable Storage elementsOf(Type array) {
    JavaClass bound = array.bound();
    JavaClass component = bound == null ? null : bound.component();
    return component == null ? null : component.storage();
  }

  private AliasClass named(String name) {
    if (name.equals(Access.IMMUTABLE)) {
      return immutable;
    }
    if (name.equals(Access.ANY)) {
      return everything;
    }
    if (name.equals(Access.RAW)) {
      return atLevel(allRaw);
    }
    AliasClass known = shared.get(name);
    return known != null ? known : narrow(name, regionOf(name));
  }

  private static int regionOf(String name) {
    for (Storage storage : STORAGES) {
      if (name.equals(Access.element(storage))) {
        return AliasClass.elements(storage);
      }
    }
    if (name.contains(FlatAccess.OF_ELEMENTS)) {
      return AliasClass.elements(Storage.REF);
    }
    if (name.contains("::")) {
      return name.startsWith(Access.STATIC) ? AliasClass.STATICS : AliasClass.FIELDS;
    }
    return AliasClass.HOST;
  }

  private AliasClass partOf(Value object, Object key, int region) {
    Value source = object.unrefined();
    if (!confined.get(source.id())) {
      return narrow(key, region);
    }
    Map<Object, AliasClass> parts = own.get(source);
    if (parts == null) {
      parts = HashMap.newHashMap(2);
      own.put(source, parts);
    }
    return intern(parts, key, AliasClass.NOWHERE);
  }

  private AliasClass narrow(Object key, int region) {
    if (level == FULL) {
      return intern(shared, key, region);
    }
    return atLevel(
        switch (region) {
          case AliasClass.FIELDS -> allFields;
          case AliasClass.STATICS -> allStatics;
          case AliasClass.HOST -> allOfHost;
          default -> allElements;
        });
  }

  private AliasClass atLevel(AliasClass kind) {
    return level == ONE_CLASS ? everything : kind;
  }

  private AliasClass intern(Map<Object, AliasClass> classes, Object key, int region) {
    AliasClass known = classes.get(key);
    if (known == null) {
      known = create(region, false);
      classes.put(key, known);
    }
    return known;
  }

  private AliasClass create(int regions, boolean wide) {
    return new AliasClass(count++, regions, wide);
  }
}
