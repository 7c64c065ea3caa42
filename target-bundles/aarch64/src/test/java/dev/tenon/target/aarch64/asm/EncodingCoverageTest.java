package dev.tenon.target.aarch64.asm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.MethodRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Fails if the assembler gains a method or a table that {@link EncodingTest} leaves out. */
final class EncodingCoverageTest {
  private static final List<Class<?>> ASSEMBLERS =
      List.of(Assembler.class, FloatAssembler.class, NeonAssembler.class);

  private final Set<String> called = new HashSet<>();

  EncodingCoverageTest() throws IOException {
    try (InputStream bytes = EncodingTest.class.getResourceAsStream("EncodingTest.class")) {
      for (PoolEntry entry : ClassFile.of().parse(bytes.readAllBytes()).constantPool()) {
        if (entry instanceof MethodRefEntry call) {
          called.add(call.owner().asSymbol().displayName() + "." + call.name() + call.type());
        }
      }
    }
  }

  @Test
  void everyMethodThatWritesCodeIsCalled() {
    for (Class<?> assembler : ASSEMBLERS) {
      List<Method> writers = writers(assembler).toList();
      assertTrue(writers.size() > 5, assembler.toString());
      assertEquals(List.of(), writers.stream().filter(each -> !calls(assembler, each)).toList());
    }
  }

  /** Registers are drawn at random. */
  @Test
  void everyTableThatTheyTakeIsGoneThrough() throws Exception {
    for (Method writer : ASSEMBLERS.stream().flatMap(EncodingCoverageTest::writers).toList()) {
      for (Class<?> table : writer.getParameterTypes()) {
        if (table.isEnum() && table != Register.class) {
          assertTrue(calls(table, table.getMethod("values")), table.toString());
        }
      }
    }
  }

  private static Stream<Method> writers(Class<?> assembler) {
    return Stream.of(assembler.getMethods())
        .filter(each -> each.getDeclaringClass() != Object.class)
        .filter(each -> each.getReturnType() == void.class);
  }

  private boolean calls(Class<?> owner, Method method) {
    MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
    return called.contains(
        owner.getSimpleName() + "." + method.getName() + type.descriptorString());
  }
}
