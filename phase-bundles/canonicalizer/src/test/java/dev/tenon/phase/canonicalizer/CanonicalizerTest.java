package dev.tenon.phase.canonicalizer;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.text.IrParser;
import dev.tenon.model.JavaClass;
import dev.tenon.testkit.FileTests;
import dev.tenon.testkit.TestContext;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class CanonicalizerTest {
  @TestFactory
  Stream<DynamicTest> files() {
    return FileTests.in(Path.of("src/test/tir"), new Canonicalizer());
  }

  @Test
  void catchDoesNotPassToTheCallBeforeARemovedThrower() {
    String text =
        """
        version 1
        class Point
        method "Point::run()V" static
        func @quiet(%p: ref[nonnull]) {
          !call = before 0
          invoke.static ["Point::run()V"] !call
          !s = before 3
          register_finalizer %p !s
          catch normal 0.99, pad 0.01
        normal:
          return
        pad:
          %e: ref[nonnull] = exception
          unwind %e
        }
        """;
    Function function = IrParser.parse(text).getFirst();
    JavaClass withoutFinalizer =
        (JavaClass)
            Proxy.newProxyInstance(
                JavaClass.class.getClassLoader(),
                new Class<?>[] {JavaClass.class},
                (proxy, method, arguments) -> method.getName().equals("assumeNoFinalizer"));
    function.entry().parameter(0).setType(Type.exactly(withoutFinalizer));
    new Canonicalizer().run(function, new TestContext());
    Instruction end = function.entry().terminator();
    assertEquals(Op.RETURN, end.op());
    assertEquals(Op.INVOKE, Objects.requireNonNull(end.previous()).op());
  }
}
