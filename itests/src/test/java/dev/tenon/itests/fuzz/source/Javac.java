package dev.tenon.itests.fuzz.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static javax.tools.JavaFileObject.Kind.SOURCE;

import dev.tenon.itests.jit.Programs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles sources in memory, many in one run. */
final class Javac {
  private Javac() {}

  /**
   * What javac made of some sources.
   *
   * @param classes the class files, by binary name
   * @param errors for each source that has any, by its name. Such a source gives no class
   */
  record Output(Map<String, byte[]> classes, Map<String, String> errors) {}

  /** Compiles sources, given by binary name. One with an error does not hold up the others. */
  static Output compile(Map<String, String> sources, Path classPath) {
    Map<JavaFileObject, String> units = new LinkedHashMap<>();
    sources.forEach(
        (name, text) -> units.put(SimpleJavaFileObject.forSource(uri(name, SOURCE), text), name));
    Map<String, String> errors = new TreeMap<>();
    while (!units.isEmpty()) {
      DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
      Map<String, byte[]> classes = attempt(units.keySet(), classPath, diagnostics);
      List<Diagnostic<? extends JavaFileObject>> found =
          diagnostics.getDiagnostics().stream().filter(Javac::isError).toList();
      if (found.isEmpty()) {
        return new Output(classes, errors);
      }
      for (Diagnostic<? extends JavaFileObject> error : found) {
        String name = requireNonNull(units.get(error.getSource()), error::toString);
        errors.merge(name, error + "\n", String::concat);
      }
      units.values().removeAll(errors.keySet());
    }
    return new Output(Map.of(), errors);
  }

  private static Map<String, byte[]> attempt(
      Set<JavaFileObject> units, Path classPath, DiagnosticCollector<JavaFileObject> diagnostics) {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    List<String> options =
        List.of(Programs.VECTOR_API, "-proc:none", "-Xlint:none", "-cp", classPath.toString());
    try (Memory memory = new Memory(compiler.getStandardFileManager(null, null, UTF_8))) {
      boolean done = compiler.getTask(null, memory, diagnostics, options, null, units).call();
      if (!done && diagnostics.getDiagnostics().stream().noneMatch(Javac::isError)) {
        throw new IllegalStateException("javac crashed on one of " + units);
      }
      return memory.classes;
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  private static boolean isError(Diagnostic<?> diagnostic) {
    return diagnostic.getKind() == Diagnostic.Kind.ERROR;
  }

  private static URI uri(String name, JavaFileObject.Kind kind) {
    return URI.create("memory:/" + name.replace('.', '/') + kind.extension);
  }

  private static final class Memory extends ForwardingJavaFileManager<JavaFileManager> {
    final Map<String, byte[]> classes = new TreeMap<>();

    Memory(JavaFileManager files) {
      super(files);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        Location location, String name, JavaFileObject.Kind kind, FileObject source) {
      return new SimpleJavaFileObject(uri(name, kind), kind) {
        @Override
        public OutputStream openOutputStream() {
          return new ByteArrayOutputStream() {
            @Override
            public void close() {
              classes.put(name, toByteArray());
            }
          };
        }
      };
    }
  }
}
