package dev.tenon.itests.fuzz.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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

  /** From sources to class files, both by binary name. A source with an error is a fault of ours. */
  static Map<String, byte[]> compile(Map<String, String> sources, Path classPath) {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    List<JavaFileObject> units =
        sources.entrySet().stream()
            .map(
                source ->
                    SimpleJavaFileObject.forSource(
                        uri(source.getKey(), JavaFileObject.Kind.SOURCE), source.getValue()))
            .toList();
    List<String> options =
        List.of("-proc:none", "-nowarn", "-Xlint:none", "-cp", classPath.toString());
    StringWriter errors = new StringWriter();
    try (Memory memory = new Memory(compiler.getStandardFileManager(null, null, UTF_8))) {
      if (!compiler.getTask(errors, memory, null, options, null, units).call()) {
        throw new IllegalStateException("a template gives invalid Java:\n" + errors);
      }
      return memory.classes;
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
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
