package dev.tenon.phase.vectorapi;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.model.Storage;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Holds the table's spellings to the classes of the JDK that runs the test. */
class TableTest {
  private static List<Method> publicMethods() throws ClassNotFoundException {
    List<String> names = new ArrayList<>();
    for (String name : List.of("Vector", "VectorMask", "VectorShuffle", "VectorSpecies")) {
      names.add(Names.PACKAGE + name);
    }
    for (Storage lane : Names.LANES) {
      names.add(Names.laneClass(lane));
    }
    List<Method> methods = new ArrayList<>();
    for (String name : names) {
      methods.addAll(List.of(Class.forName(name).getMethods()));
    }
    methods.removeIf(method -> !method.getDeclaringClass().getName().startsWith(Names.PACKAGE));
    return methods;
  }

  private static String rowOf(Method method) {
    MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
    Row row =
        Table.find(
            method.getDeclaringClass().getName(),
            method.getName(),
            type.toMethodDescriptorString(),
            Modifier.isStatic(method.getModifiers()));
    return row == null ? "" : row.text();
  }

  @Test
  void everyRowIsAPublicMethod() throws Exception {
    List<String> unmatched = new ArrayList<>(Table.rows().stream().map(Row::text).toList());
    publicMethods().stream().map(TableTest::rowOf).distinct().forEach(unmatched::remove);
    assertEquals(List.of(), unmatched);
  }

  @Test
  void theMethodsWithoutARowAreKnown() throws Exception {
    Set<String> lacking =
        publicMethods().stream()
            .filter(method -> rowOf(method).isEmpty())
            .map(Method::getName)
            .collect(Collectors.toCollection(TreeSet::new));
    assertEquals(
        "checkValue elementSize equals fromMemorySegment fromOp hashCode intoMemorySegment of"
            + " ofLargestShape ofPreferred partLimit pow shuffleFromOp toString",
        String.join(" ", lacking));
  }

  @Test
  void everyOperatorIsAConstantOfItsSort() throws Exception {
    Class<?> operators = Class.forName(Names.PACKAGE + "VectorOperators");
    for (Operator operator : Operator.values()) {
      Field field = operators.getField(operator.name());
      assertTrue(operator.fits(Slot.named(field.getType().getSimpleName())), operator.name());
    }
  }

  @Test
  void everyClassOfASpeciesIsKnownByItsName() throws Exception {
    for (Storage lane : Names.LANES) {
      String vector = Names.laneClass(lane);
      for (int shape = 0; shape < Names.SHAPES.size(); shape++) {
        String name = vector.replace("Vector", Names.SHAPES.get(shape) + "Vector");
        assertEquals(new Names.Meaning(Slot.VECTOR, lane, shape), Names.of(name));
        Class<?>[] nested = Class.forName(name).getDeclaredClasses();
        assertEquals(2, nested.length);
        for (Class<?> type : nested) {
          assertNotNull(Names.of(type.getName()), type.getName());
        }
      }
    }
  }
}
