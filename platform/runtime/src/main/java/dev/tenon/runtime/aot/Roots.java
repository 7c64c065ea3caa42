package dev.tenon.runtime.aot;

import dev.tenon.platform.AheadOfTimeHost.Root;
import dev.tenon.runtime.ClassPath;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.MethodPatterns;
import dev.tenon.runtime.Names;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.MethodModel;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Finds the methods that patterns ask for. A wildcard in a method's name stands for public static
 * methods; a name that is spelt out may be that of any.
 */
public final class Roots {
  private static final int MOST_LISTED = 30;

  private record Candidate(Root root, MethodModel method) {
    String fullName() {
      return root.className() + "::" + root.name() + root.descriptor();
    }

    boolean is(AccessFlag flag) {
      return method.flags().has(flag);
    }
  }

  private Roots() {}

  /**
   * Each method once, in the order of their full names.
   *
   * @throws InputException if a pattern matches nothing, or a class file is unusable
   */
  public static List<Root> find(ClassPath classes, List<String> patterns) {
    SortedMap<String, Root> roots = new TreeMap<>();
    for (String pattern : patterns) {
      for (Candidate match : matches(classes, pattern)) {
        roots.put(match.fullName(), match.root());
      }
    }
    return List.copyOf(roots.values());
  }

  private static List<Candidate> matches(ClassPath classes, String text) {
    MethodPatterns.check(text, text);
    MethodPatterns pattern = new MethodPatterns(text, List.of(text));
    String className = text.substring(0, text.indexOf("::"));
    String methodName = text.substring(className.length() + 2).split("\\(", -1)[0];
    List<String> names = classes.names().stream().filter(pattern::mayMatchIn).toList();
    if (names.isEmpty()) {
      boolean isFew = classes.names().size() <= MOST_LISTED;
      throw new InputException(
          text,
          isFew
              ? "on the class path, " + Names.unknown("class", className, classes.names())
              : "no class on the class path matches");
    }
    List<Candidate> all = names.stream().flatMap(name -> methods(classes, name).stream()).toList();
    List<Candidate> named = all.stream().filter(each -> pattern.match(each.fullName())).toList();
    boolean isWild = methodName.contains("*");
    List<Candidate> chosen =
        named.stream()
            .filter(each -> each.is(AccessFlag.STATIC) && (!isWild || each.is(AccessFlag.PUBLIC)))
            .toList();
    if (!chosen.isEmpty()) {
      return chosen;
    }
    if (isWild) {
      throw new InputException(text, "no public static method matches");
    }
    if (!named.isEmpty()) {
      return named; // The host says why it cannot take them.
    }
    boolean isOverload = text.contains("(");
    List<String> known =
        all.stream()
            .map(each -> each.root().name() + (isOverload ? each.root().descriptor() : ""))
            .distinct()
            .toList();
    throw new InputException(
        text, Names.unknown("method", text.substring(className.length() + 2), known));
  }

  private static List<Candidate> methods(ClassPath classes, String className) {
    try {
      ClassModel type = ClassFile.of().parse(Objects.requireNonNull(classes.find(className)));
      String declared = type.thisClass().asInternalName().replace('/', '.');
      if (!declared.equals(className)) {
        throw new InputException(
            className, "its file holds the class " + declared + "; is the class path right?");
      }
      List<Candidate> methods = new ArrayList<>();
      for (MethodModel method : type.methods()) {
        String name = method.methodName().stringValue();
        if (!name.startsWith("<") && !method.flags().has(AccessFlag.SYNTHETIC)) {
          Root root = new Root(className, name, method.methodType().stringValue());
          methods.add(new Candidate(root, method));
        }
      }
      return methods;
    } catch (IllegalArgumentException | IndexOutOfBoundsException cause) {
      throw new InputException(
          className, "its class file is unusable: " + cause.getMessage(), cause);
    }
  }
}
