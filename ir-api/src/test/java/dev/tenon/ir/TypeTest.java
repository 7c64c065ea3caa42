package dev.tenon.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.model.JavaClass;
import dev.tenon.plugin.Compilation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Compares the lattice with the sets of values that types stand for. */
class TypeTest {
  private final Compilation host =
      Texts.parse(
              """
              interface I
              interface J
              class A
              class B extends A implements I
              class C extends A implements I, J final
              class D extends B implements J
              func @f() {
                return
              }
              """)
          .compilation();

  private List<JavaClass> classes() {
    List<JavaClass> classes = new ArrayList<>();
    for (String name : List.of("java.lang.Object", "I", "J", "A", "B", "C", "D")) {
      classes.add(host.wellKnown(name));
      classes.add(host.wellKnown(name).array());
    }
    return classes;
  }

  private List<Type> referenceTypes() {
    List<Type> types = new ArrayList<>();
    for (Type.Nullness nullness : Type.Nullness.values()) {
      types.add(Type.object(null, false, nullness));
      for (JavaClass bound : classes()) {
        types.add(Type.object(bound, false, nullness));
        types.add(Type.object(bound, !bound.isInterface(), nullness));
      }
    }
    return types;
  }

  /** Whether an object of this class, or null, has the type. */
  private static boolean holds(Type type, @Nullable JavaClass object) {
    if (object == null || type.isNull()) {
      return object == null && !type.isNonNull();
    }
    JavaClass bound = type.bound();
    return bound == null || (type.exact() ? object.equals(bound) : object.isSubtypeOf(bound));
  }

  @Test
  void noOperationOnReferencesLosesAValue() {
    List<@Nullable JavaClass> objects = new ArrayList<>();
    classes().stream().filter(type -> !type.isInterface()).forEach(objects::add);
    objects.add(null);
    List<Type> types = referenceTypes();
    for (Type a : types) {
      for (Type b : types) {
        for (JavaClass object : objects) {
          boolean inA = holds(a, object);
          boolean inB = holds(b, object);
          Supplier<String> where = () -> a + " and " + b + " on " + object;
          assertTrue(!(inA || inB) || holds(a.union(b), object), where);
          assertTrue(!(inA && inB) || holds(a.intersection(b), object), where);
          assertTrue(!(inA && a.isWithin(b)) || inB, where);
        }
      }
    }
  }

  @Test
  void referencesKeepWhatCanBeKept() {
    Type a = Type.object(host.wellKnown("A"), false, Type.Nullness.MAYBE);
    Type b = Type.exactly(host.wellKnown("B"));
    Type c = Type.exactly(host.wellKnown("C"));
    assertEquals(a.withNullness(Type.Nullness.NEVER), b.union(c));
    assertEquals(b.withNullness(Type.Nullness.MAYBE), b.union(Type.NULL));
    assertEquals(a.withNullness(Type.Nullness.NEVER), a.intersection(Type.NON_NULL));
    assertEquals(b, a.intersection(b));
  }

  @Test
  void rangesMeetAndJoin() {
    Type low = Type.range(Kind.I32, -5, 3);
    Type high = Type.range(Kind.I32, 1, 9);
    Type apart = Type.range(Kind.I32, 20, 30);
    assertEquals(Type.range(Kind.I32, -5, 9), low.union(high));
    assertEquals(Type.range(Kind.I32, 1, 3), low.intersection(high));
    assertEquals(apart, low.intersection(apart));
  }
}
