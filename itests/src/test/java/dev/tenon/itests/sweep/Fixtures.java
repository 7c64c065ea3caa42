package dev.tenon.itests.sweep;

import static java.lang.constant.ConstantDescs.CD_CallSite;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.MTD_void;

import dev.tenon.itests.jit.Programs;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DynamicCallSiteDesc;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes the jars that sweeps are tried on. */
final class Fixtures {
  /** Whatever of this runs prints {@code RAN}. Nothing in it keeps a sweep from going deep. */
  static final String WARY =
      """
      package lib;
      import java.lang.invoke.*;
      public class Wary {
        static Object ran() { System.out.println("RAN"); return ""; }
        static final Object MARK = ran();
        static VarHandle counter;
        interface Greeter { Object MARK = ran(); int greet(); default void wave() {} }
        enum Color { RED, GREEN; static { ran(); } }
        record Point(int x, String y) { static { ran(); } }
        static class Late extends RuntimeException { static int count; static { ran(); } }
        static Object statics() { Late.count++; return new Late[] {new Late()}; }
        static int lambdas(int n) {
          Greeter free = () -> 1, bound = () -> n;
          return free.greet() + bound.greet();
        }
        static String strings(Object o) { return "<" + o + Late.class + ">"; }
        static int handles(MethodHandle h) throws Throwable {
          return (int) h.invokeExact(1L) + (int) counter.getAndAdd(1);
        }
        static int patterns(Object o, Color c) {
          return switch (o) { case Point p -> p.x(); case String s -> 1; default -> 2; }
              + switch (c) { case RED -> 1; case Color other -> 2; };
        }
        static int catches(Runnable r) { try { r.run(); return 0; } catch (Late l) { return 1; } }
        static Object constant(MethodHandles.Lookup l, String n, Class<?> t) { return ran(); }
        static CallSite site(MethodHandles.Lookup l, String n, MethodType t) { ran(); return null; }
      }
      """;

  private Fixtures() {}

  /** The entries of a jar with the classes of one source file. */
  static Map<String, byte[]> compile(Path scratch, String className, String source)
      throws IOException {
    Path work = Files.createTempDirectory(scratch, "javac");
    Path file = Files.writeString(work.resolve(className + ".java"), source);
    Programs.tool("javac", "-proc:none", "-d", work.toString(), file.toString());
    Map<String, byte[]> entries = new TreeMap<>();
    try (Stream<Path> files = Files.walk(work)) {
      for (Path each : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        entries.put(work.relativize(each).toString(), Files.readAllBytes(each));
      }
    }
    return entries;
  }

  /** A class with one static method, which returns when it has done what it is given. */
  static byte[] assemble(String name, String parent, String method, Consumer<CodeBuilder> body) {
    return ClassFile.of()
        .build(
            ClassDesc.of(name),
            type ->
                type.withSuperclass(ClassDesc.of(parent))
                    .withMethodBody(
                        method,
                        MTD_void,
                        ClassFile.ACC_STATIC,
                        body.andThen(CodeBuilder::return_)));
  }

  static byte[] withMethod(String name, String method) {
    return assemble(name, "java.lang.Object", method, _ -> {});
  }

  /** Three classes whose references only a bootstrap method of {@link #WARY} can resolve. */
  static Map<String, byte[]> ownBootstraps() {
    ClassDesc wary = ClassDesc.of("lib.Wary");
    DynamicConstantDesc<?> constant =
        DynamicConstantDesc.of(ConstantDescs.ofConstantBootstrap(wary, "constant", CD_Object));
    DynamicCallSiteDesc site =
        DynamicCallSiteDesc.of(
            ConstantDescs.ofCallsiteBootstrap(wary, "site", CD_CallSite), MTD_void);
    DirectMethodHandleDesc concatenation =
        ConstantDescs.ofCallsiteBootstrap(
            ClassDesc.of("java.lang.invoke.StringConcatFactory"),
            "makeConcatWithConstants",
            CD_CallSite,
            CD_String,
            CD_Object.arrayType());
    DynamicCallSiteDesc argument =
        DynamicCallSiteDesc.of(concatenation, "join", MethodTypeDesc.of(CD_String), "\2", constant);
    String object = "java.lang.Object";
    return Map.of(
        "lib/Constant.class",
        assemble("lib.Constant", object, "use", code -> code.ldc(constant).pop()),
        "lib/Site.class",
        assemble("lib.Site", object, "use", code -> code.invokedynamic(site)),
        "lib/Argument.class",
        assemble("lib.Argument", object, "use", code -> code.invokedynamic(argument).pop()));
  }

  static byte[] text(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  static String jar(Path file, Map<String, byte[]> entries) throws IOException {
    try (ZipOutputStream output = new ZipOutputStream(Files.newOutputStream(file))) {
      for (Map.Entry<String, byte[]> entry : new TreeMap<>(entries).entrySet()) {
        output.putNextEntry(new ZipEntry(entry.getKey()));
        output.write(entry.getValue());
      }
    }
    return file.toString();
  }
}
