package dev.tenon.phase.intrinsics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.tenon.testkit.FileTest;
import dev.tenon.testkit.FileTests;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class IntrinsicsTest {
  @TestFactory
  Stream<DynamicTest> files() {
    return FileTests.in(Path.of("src/test/tir"), JdkMethods.MEANINGS, new Intrinsics());
  }

  @Test
  void everyFunctionOfNumbersAgreesWithTheJdk() {
    List<String> tests =
        Table.standard().fullNames().stream().flatMap(JdkMethods::fileTest).toList();
    assertFalse(tests.isEmpty());
    tests.forEach(text -> FileTest.run(text, JdkMethods.MEANINGS, new Intrinsics()));
  }

  /** An entry with a wrong name or descriptor would never match, and only be slow. */
  @Test
  void everyEntryIsAMethodOfTheJdk() throws ClassNotFoundException {
    List<String> entries = Table.standard().fullNames();
    assertFalse(entries.isEmpty());
    Set<String> declared = new HashSet<>();
    for (String holder : entries.stream().map(name -> name.split(":", 2)[0]).distinct().toList()) {
      for (Method method : Class.forName(holder).getDeclaredMethods()) {
        MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
        declared.add(holder + "::" + method.getName() + type.descriptorString());
      }
    }
    assertEquals(List.of(), entries.stream().filter(name -> !declared.contains(name)).toList());
  }
}
