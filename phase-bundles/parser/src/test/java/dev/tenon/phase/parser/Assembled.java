package dev.tenon.phase.parser;

import dev.tenon.ir.Function;
import dev.tenon.ir.Trap;
import dev.tenon.model.JavaMethod;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.function.Consumer;

/** A static method written as bytecode, in a class file old enough for subroutines. */
final class Assembled {
  final TestCompilation host = new TestCompilation();
  final JavaMethod method;
  private final Method real;

  Assembled(String descriptor, Consumer<CodeBuilder> body) {
    byte[] bytes =
        ClassFile.of(
                ClassFile.StackMapsOption.DROP_STACK_MAPS, ClassFile.DeadCodeOption.KEEP_DEAD_CODE)
            .build(
                ClassDesc.of("Sample"),
                type ->
                    type.withVersion(ClassFile.JAVA_5_VERSION, 0)
                        .withFlags(ClassFile.ACC_PUBLIC)
                        .withMethodBody(
                            "run",
                            MethodTypeDesc.ofDescriptor(descriptor),
                            ClassFile.ACC_PUBLIC | ClassFile.ACC_STATIC,
                            body));
    Class<?> type = host.define(bytes);
    method = host.of(type).method("run");
    real = type.getDeclaredMethods()[0];
    host.failed.add(Trap.Reason.ZERO_CHECK);
  }

  Function parse() {
    return host.parse(method);
  }

  /** What the JVM makes of it, in the words of {@link Results}. */
  String expected(Object... arguments) {
    try {
      return real.invoke(null, arguments).toString();
    } catch (InvocationTargetException thrown) {
      return Results.THROWS;
    } catch (IllegalAccessException impossible) {
      throw new LinkageError("the method is public", impossible);
    }
  }
}
