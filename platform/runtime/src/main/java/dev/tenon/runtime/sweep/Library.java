package dev.tenon.runtime.sweep;

import dev.tenon.platform.Survey;
import dev.tenon.plugin.Compilation;
import dev.tenon.runtime.ClassPath;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.MethodPatterns;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.MethodModel;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.instruction.BranchInstruction;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What is to be swept, as its class files tell it. So the methods of a class count even if the host
 * cannot load it.
 *
 * @param entries in the order of their classes' names
 * @param files the library's and its class path's. A module's classes are the host's to find.
 */
public record Library(List<Entry> entries, Survey.ClassFiles files) {
  /**
   * A way into a method that has bytecode.
   *
   * @param bci a loop header, or {@link Compilation#METHOD_ENTRY}
   */
  public record Entry(String className, String name, String descriptor, int codeSize, int bci) {
    String method() {
      return className + "::" + name + descriptor;
    }

    boolean isLoop() {
      return bci != Compilation.METHOD_ENTRY;
    }

    /** As in the log. */
    String title() {
      return isLoop() ? method() + " osr@" + bci : method();
    }
  }

  /**
   * Reads a jar, a directory or {@code jrt:/MODULE}.
   *
   * @param only the methods to take, or no patterns for all
   * @param loops whether each loop is an entry too
   * @throws InputException if a file is unusable, or there is nothing to compile
   */
  public static Library read(String source, String classPath, MethodPatterns only, boolean loops) {
    boolean isModule = source.startsWith(ClassPath.MODULE_PREFIX);
    SortedMap<String, byte[]> classes =
        byDeclaredName(
            source,
            isModule
                ? ClassPath.readModule(source.substring(ClassPath.MODULE_PREFIX.length()))
                : ClassPath.read(Path.of(source)));
    List<Entry> entries = new ArrayList<>();
    classes.forEach(
        (name, bytes) -> {
          try {
            addEntries(entries, name, ClassFile.of().parse(bytes), only, loops);
          } catch (IllegalArgumentException | IndexOutOfBoundsException cause) {
            throw malformed(source, name, cause);
          }
        });
    if (entries.isEmpty()) {
      throw new InputException(
          source, only.isEmpty() ? "it has no method with bytecode" : "no method matches --only");
    }
    ClassPath files = new ClassPath();
    files.add(isModule ? Map.of() : classes);
    files.addAll(classPath);
    return new Library(List.copyOf(entries), files);
  }

  /** Some jars keep their classes under a prefix. Of two copies, the one in its place wins. */
  private static SortedMap<String, byte[]> byDeclaredName(
      String source, Map<String, byte[]> byPlace) {
    SortedMap<String, byte[]> classes = new TreeMap<>();
    byPlace.forEach(
        (place, bytes) -> {
          try {
            String name =
                ClassFile.of().parse(bytes).thisClass().asInternalName().replace('/', '.');
            if (name.equals(place) || !classes.containsKey(name)) {
              classes.put(name, bytes);
            }
          } catch (IllegalArgumentException | IndexOutOfBoundsException cause) {
            throw malformed(source, place, cause);
          }
        });
    return classes;
  }

  private static InputException malformed(String source, String name, RuntimeException cause) {
    return new InputException(
        source, "the class file of " + name + " is unusable: " + cause.getMessage(), cause);
  }

  private static void addEntries(
      List<Entry> entries, String className, ClassModel type, MethodPatterns only, boolean loops) {
    for (MethodModel method : type.methods()) {
      CodeAttribute code = method.findAttribute(Attributes.code()).orElse(null);
      String name = method.methodName().stringValue();
      String descriptor = method.methodType().stringValue();
      if (code != null && (only.isEmpty() || only.match(className + "::" + name + descriptor))) {
        SortedSet<Integer> starts = loops ? loopHeaders(code) : new TreeSet<>();
        starts.add(Compilation.METHOD_ENTRY);
        for (int bci : starts) {
          entries.add(new Entry(className, name, descriptor, code.codeLength(), bci));
        }
      }
    }
  }

  /** The targets of backward branches, which is where an interpreter counts iterations. */
  private static SortedSet<Integer> loopHeaders(CodeAttribute code) {
    SortedSet<Integer> headers = new TreeSet<>();
    int bci = 0;
    for (CodeElement element : code) {
      if (element instanceof BranchInstruction branch && code.labelToBci(branch.target()) <= bci) {
        headers.add(code.labelToBci(branch.target()));
      }
      bci += element instanceof Instruction instruction ? instruction.sizeInBytes() : 0;
    }
    return headers;
  }
}
