package dev.tenon.interpreter;

import dev.tenon.ir.Constant;
import dev.tenon.ir.Function;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Type;
import dev.tenon.model.ArrayProperty;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.ValueLayouts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values that a function may meet: boundary numbers, and a few objects of each class that it
 * mentions. There are so few objects that references often alias.
 *
 * <p>Runs of a function before and after a change share one world, which is drawn from the first.
 */
final class World {
  private static final int[] ARRAY_LENGTHS = {0, 1, 4, 4, 9};
  private static final int[] VECTOR_ARRAY_LENGTHS = {0, 4, 19, 19, 70};
  private static final int[] DERIVED_ARRAY_LENGTHS = {3};
  private static final int[] TWO_OBJECTS = {-1, -1};

  /** The object whose cells are the static fields. */
  final Instance statics;

  /** The object whose cells are all memory outside objects. */
  final Instance rawMemory;

  private final Compilation compilation;
  private final Mentions mentions;
  private final Map<Type, List<Datum>> values = new HashMap<>();
  private final Map<ExactClass, List<Instance>> instances = new HashMap<>();
  private final Map<ExactClass, Instance> mirrors = new HashMap<>();
  private final Map<HeapObject, Instance> constants = new HashMap<>();

  World(Function function) {
    compilation = function.compilation();
    mentions = new Mentions(function);
    ExactClass root = ExactClass.of(wellKnown("java.lang.Object"));
    statics = Instance.existing("statics", root, -1);
    rawMemory = Instance.existing("memory", root, -1);
  }

  JavaClass wellKnown(String name) {
    return compilation.wellKnown(name);
  }

  ValueLayouts layouts() {
    return compilation.layouts();
  }

  /** The classes that the function names or implies. */
  Set<JavaClass> classes() {
    return mentions.classes;
  }

  /** The kind of an object's lanes, if it is of the Vector API. */
  @Nullable Kind vectorKind(Instance object) {
    return mentions.vectorClasses.get(object.type().named());
  }

  Instance mirror(ExactClass type) {
    return mirrors.computeIfAbsent(
        type, _ -> Instance.mirror(ExactClass.of(wellKnown("java.lang.Class")), type));
  }

  Datum valueOf(Constant constant) {
    HeapObject object = constant.object();
    return object == null
        ? Datum.of(constant.kind(), constant.bits())
        : literal(object).as(constant.kind());
  }

  /** A literal of the class model. */
  Datum literal(Object literal) {
    if (literal instanceof HeapObject object) {
      JavaClass mirrored = object.mirrored();
      return Datum.reference(
          mirrored == null
              ? constants.computeIfAbsent(object, Instance::constant)
              : mirror(ExactClass.of(mirrored)));
    }
    return literal instanceof Number number ? Datum.of(number) : Datum.reference(null);
  }

  /** One of the type's {@link #values}, or one of the further objects. */
  Datum choose(Type type, SplittableRandom dice, List<Instance> further) {
    if (type.kind().isReference() && dice.nextInt(4) == 0) {
      Instance other = further.isEmpty() ? null : further.get(dice.nextInt(further.size()));
      Datum reference = Datum.reference(dice.nextBoolean() ? other : null).as(type.kind());
      if (reference.isOf(type)) {
        return reference;
      }
    }
    List<Datum> all = values(type);
    Stop.unless(!all.isEmpty(), "a type has no values");
    boolean plain = !type.kind().isReference() && !type.kind().isVector() && dice.nextBoolean();
    return all.get(dice.nextInt(plain ? Math.min(all.size(), Boundaries.PLAIN) : all.size()));
  }

  /** The values of a type that are worth trying. */
  List<Datum> values(Type type) {
    return values.computeIfAbsent(
        type,
        _ ->
            (type.kind().isReference() ? references(type) : Boundaries.of(type, mentions.numbers))
                .filter(value -> value.isOf(type))
                .distinct()
                .toList());
  }

  private Stream<Datum> references(Type type) {
    Set<JavaClass> classes = new LinkedHashSet<>(mentions.classes);
    if (type.bound() != null) {
      classes.add(type.bound());
    }
    List<Datum> all = new ArrayList<>();
    all.add(Datum.reference(null));
    for (JavaClass named : classes) {
      for (ExactClass exact : exactClasses(named)) {
        instancesOf(exact).forEach(object -> all.add(Datum.reference(object)));
      }
    }
    mentions.objects.forEach(object -> all.add(literal(object)));
    return all.stream().map(reference -> reference.as(type.kind()));
  }

  /** The class if it has instances, and subtypes that the function does not mention. */
  private List<ExactClass> exactClasses(JavaClass named) {
    List<ExactClass> exact = new ArrayList<>();
    if (named.isInstantiable() || named.isArray()) {
      exact.add(ExactClass.of(named));
    }
    if (named.isLeaf() || named.name().equals("java.lang.Class")) {
      return exact;
    }
    exact.add(new ExactClass(named, true, null));
    for (JavaClass other : mentions.classes) {
      if (other.isInterface() && !named.isArray() && !named.isSubtypeOf(other)) {
        exact.add(new ExactClass(named, true, other));
      }
      JavaClass component = named.component();
      if (component != null && !other.equals(component) && other.isSubtypeOf(component)) {
        exact.add(ExactClass.of(other.array()));
      }
    }
    return exact;
  }

  private List<Instance> instancesOf(ExactClass type) {
    if (type.named().name().equals("java.lang.Class")) {
      return mentions.classes.stream().map(named -> mirror(ExactClass.of(named))).toList();
    }
    int[] ofArrays = mentions.accessesVectors ? VECTOR_ARRAY_LENGTHS : ARRAY_LENGTHS;
    int[] lengths =
        !type.isArray() ? TWO_OBJECTS : type.derived() ? DERIVED_ARRAY_LENGTHS : ofArrays;
    return instances.computeIfAbsent(type, _ -> create(type, lengths));
  }

  private List<Instance> create(ExactClass type, int[] lengths) {
    JavaClass element = type.named().component();
    boolean varies = element != null && layouts().flatLayout(element) != null;
    Set<ArrayProperty> flat = Set.of(ArrayProperty.FLAT, ArrayProperty.NULL_FREE);
    Set<ArrayProperty> nullFree = Set.of(ArrayProperty.NULL_FREE);
    List<Instance> made = new ArrayList<>();
    for (int i = 0; i < lengths.length; i++) {
      made.add(Instance.existing(type + "#" + i, type, lengths[i]));
      if (varies) {
        made.add(Instance.existing("flat " + type + "#" + i, type, lengths[i], flat));
      }
      if (varies && i == lengths.length / 2) {
        made.add(Instance.existing("null-free " + type, type, lengths[i], nullFree));
      }
    }
    return made;
  }
}
