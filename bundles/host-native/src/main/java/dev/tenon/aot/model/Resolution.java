package dev.tenon.aot.model;

import dev.tenon.model.JavaMethod.Trait;
import java.lang.reflect.AccessFlag;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds members as sections 5.4.3 and 5.4.6 of the JVM specification do. Access is not checked. */
final class Resolution {
  private Resolution() {}

  static @Nullable FileField field(FileClass named, String name, String descriptor) {
    for (FileClass type = named; type != null; type = type.superclass()) {
      List<FileClass> holders = new ArrayList<>(List.of(type));
      holders.addAll(interfacesOf(type));
      for (FileClass holder : holders) {
        for (FileField field : holder.fields()) {
          if (field.name().equals(name) && field.descriptor().equals(descriptor)) {
            return field;
          }
        }
      }
    }
    return null;
  }

  static @Nullable FileMethod method(FileClass named, String name, String descriptor) {
    FileClass object = named.universe.of(Object.class);
    for (FileClass type = named; type != null; ) {
      FileMethod method = type.declared(name, descriptor);
      if (method != null || name.equals("<init>")) {
        return method;
      }
      type = type.isInterface() ? object : type.superclass();
    }
    List<FileMethod> inherited = mostSpecific(named, name, descriptor);
    FileMethod concrete = onlyConcrete(inherited);
    return concrete != null || inherited.isEmpty() ? concrete : inherited.getFirst();
  }

  /** The method that a receiver of exactly this class runs; null if the call would throw. */
  static @Nullable FileMethod select(FileClass receiver, FileMethod declared) {
    if (declared.has(AccessFlag.PRIVATE)) {
      return declared;
    }
    List<FileClass> chain = new ArrayList<>();
    for (FileClass type = receiver; type != null; type = type.superclass()) {
      chain.addFirst(type);
    }
    // A method overrides the declared one directly, or through one that does.
    List<FileMethod> overriding = new ArrayList<>(List.of(declared));
    FileMethod found = null;
    for (FileClass type : chain) {
      FileMethod method = type.declared(declared.name(), declared.descriptor());
      if (method != null
          && (declared.holder().isInterface() || type.isSubtypeOf(declared.holder()))
          && isInheritable(method)
          && overriding.stream().anyMatch(above -> isVisible(above, type))) {
        overriding.add(method);
        found = method;
      }
    }
    if (found == null) {
      return onlyConcrete(mostSpecific(receiver, declared.name(), declared.descriptor()));
    }
    return found.is(Trait.ABSTRACT) ? null : found;
  }

  private static boolean isInheritable(FileMethod method) {
    return !method.has(AccessFlag.PRIVATE) && !method.is(Trait.STATIC);
  }

  private static boolean isVisible(FileMethod method, FileClass from) {
    return method.has(AccessFlag.PUBLIC)
        || method.has(AccessFlag.PROTECTED)
        || method.holder().javaClass().getPackageName().equals(from.javaClass().getPackageName());
  }

  private static List<FileMethod> mostSpecific(FileClass start, String name, String descriptor) {
    Set<FileMethod> found = new LinkedHashSet<>();
    for (FileClass type = start; type != null; type = type.superclass()) {
      for (FileClass holder : interfacesOf(type)) {
        FileMethod method = holder.declared(name, descriptor);
        if (method != null && isInheritable(method)) {
          found.add(method);
        }
      }
    }
    return found.stream()
        .filter(
            method ->
                found.stream()
                    .noneMatch(
                        other -> other != method && other.holder().isSubtypeOf(method.holder())))
        .toList();
  }

  private static @Nullable FileMethod onlyConcrete(List<FileMethod> methods) {
    List<FileMethod> concrete = methods.stream().filter(each -> !each.is(Trait.ABSTRACT)).toList();
    return concrete.size() == 1 ? concrete.getFirst() : null;
  }

  /** Those that it names and those that they extend, depth first. */
  private static Set<FileClass> interfacesOf(FileClass type) {
    Set<FileClass> all = new LinkedHashSet<>();
    ArrayDeque<FileClass> pending = new ArrayDeque<>(type.interfaces());
    while (!pending.isEmpty()) {
      FileClass next = pending.pop();
      if (all.add(next)) {
        next.interfaces().reversed().forEach(pending::push);
      }
    }
    return all;
  }
}
