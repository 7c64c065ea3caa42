package dev.tenon.ir.text;

import dev.tenon.ir.Callee;
import dev.tenon.ir.Kind;
import dev.tenon.model.FlatLayout;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import dev.tenon.plugin.ValueLayouts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Names the classes, members, objects and callees that a text mentions, and then declares them.
 *
 * <p>Two things of one name, such as classes of two loaders, are told apart by {@code #2}.
 */
final class DeclarationPrinter {
  private final Map<JavaClass, String> classes = new LinkedHashMap<>();
  private final Map<HeapObject, String> objects = new LinkedHashMap<>();
  private final Map<JavaField, String> fields = new LinkedHashMap<>();
  private final Map<JavaMethod, String> methods = new LinkedHashMap<>();
  private final Map<Callee, String> callees = new LinkedHashMap<>();
  private final IdentityHashMap<Map<?, String>, Set<String>> taken = new IdentityHashMap<>();

  String of(JavaClass type) {
    return Spelling.name(unquoted(type));
  }

  String of(HeapObject object) {
    return "&" + Spelling.name(label(objects, object, object.name(), ""));
  }

  String of(JavaField field) {
    return Spelling.name(label(fields, field, member(field.holder(), field.name()), ""));
  }

  String of(JavaMethod method) {
    String member = member(method.holder(), method.name());
    return Spelling.name(label(methods, method, member, method.descriptor()));
  }

  String of(Callee callee) {
    return Spelling.name(label(callees, callee, callee.name(), ""));
  }

  private String unquoted(JavaClass type) {
    JavaClass element = type;
    int dimensions = 0;
    for (JavaClass inner = type.component(); inner != null; inner = inner.component()) {
      element = inner;
      dimensions++;
    }
    String name = isBuiltIn(element) ? element.name() : label(classes, element, plain(element), "");
    return name + "[]".repeat(dimensions);
  }

  private static boolean isBuiltIn(JavaClass type) {
    return type.storage() != Storage.REF || type.name().equals(TextModel.OBJECT);
  }

  private String member(JavaClass holder, String name) {
    return unquoted(holder) + "::" + plain(name);
  }

  private static String plain(JavaClass type) {
    return plain(type.name());
  }

  /** Class files allow in a name the characters that part the holder, name and descriptor. */
  private static String plain(String name) {
    return name.replace(':', '_').replace('(', '_');
  }

  private <T> String label(Map<T, String> labels, T named, String name, String ending) {
    Set<String> used = taken.computeIfAbsent(labels, _ -> new HashSet<>());
    return labels.computeIfAbsent(named, _ -> Spelling.unique(name, ending, used));
  }

  /** A line for all that was named, each after those it depends on. */
  String declarations(ValueLayouts layouts) {
    Map<FlatLayout, String> flat = new LinkedHashMap<>();
    for (JavaClass type : List.copyOf(classes.keySet())) {
      declare(layouts.flatLayout(type), flat);
    }
    String members =
        lines(fields, this::declare)
            + String.join("", flat.values())
            + lines(methods, this::declare);
    String instances = lines(objects, this::declare);
    String calls =
        lines(callees, callee -> "callee " + of(callee) + when(callee.mayThrow(), "throws"));
    return classDeclarations() + instances + members + calls;
  }

  private static <T> String lines(Map<T, String> labels, Function<T, String> declaration) {
    StringBuilder lines = new StringBuilder();
    for (T named : List.copyOf(labels.keySet())) {
      lines.append(declaration.apply(named)).append('\n');
    }
    return lines.toString();
  }

  private String declare(JavaField field) {
    JavaClass type = field.type();
    Object value = field.isStatic() ? field.constantValue(null) : null;
    boolean named = type != null && field.storage() == Storage.REF;
    return "field "
        + of(field)
        + ": "
        + Spelling.word(field.storage())
        + (type != null && named ? "[" + of(type) + "]" : "")
        + when(field.isStatic(), "static")
        + when(field.isFinal(), "final")
        + when(field.isVolatile(), "volatile")
        + when(field.isStable(), "stable")
        + (value == null ? "" : " = " + literal(value));
  }

  /** Adds its line, after those of the layouts within it. */
  private void declare(@Nullable FlatLayout layout, Map<FlatLayout, String> lines) {
    if (layout == null || lines.containsKey(layout)) {
      return;
    }
    StringBuilder line =
        new StringBuilder("flat " + of(layout.type()) + " bytes " + layout.bytes());
    for (FlatLayout.Member member : layout.members()) {
      declare(member.inner(), lines);
      line.append(", ").append(of(member.field())).append(" at ").append(member.offset());
    }
    lines.put(layout, line + "\n");
  }

  private String literal(Object value) {
    return switch (value) {
      case HeapObject object -> of(object);
      case Float number -> Spelling.literal(Kind.F32, Float.floatToRawIntBits(number));
      case Double number -> Spelling.literal(Kind.F64, Double.doubleToRawLongBits(number));
      case Number number -> number.toString();
      default -> "null";
    };
  }

  private String declare(JavaMethod method) {
    StringBuilder line = new StringBuilder("method ").append(of(method));
    for (JavaMethod.Trait trait : JavaMethod.Trait.values()) {
      line.append(when(method.is(trait), Spelling.word(trait)));
    }
    return line.toString();
  }

  private String declare(HeapObject object) {
    JavaClass mirrored = object.mirrored();
    return "object "
        + of(object)
        + ": "
        + of(object.type())
        + when(object.length() >= 0, "length " + object.length())
        + (mirrored == null ? "" : " mirrors " + of(mirrored));
  }

  private String classDeclarations() {
    for (JavaClass type : List.copyOf(classes.keySet())) {
      for (JavaClass above = type.superclass(); above != null; above = above.superclass()) {
        unquoted(above);
      }
    }
    // A class has more supertypes than any of them has.
    Map<JavaClass, Long> supertypes = new HashMap<>();
    for (JavaClass type : classes.keySet()) {
      supertypes.put(type, classes.keySet().stream().filter(type::isSubtypeOf).count());
    }
    List<JavaClass> ordered = new ArrayList<>(classes.keySet());
    ordered.sort(Comparator.comparing(type -> supertypes.getOrDefault(type, 0L)));
    StringBuilder lines = new StringBuilder();
    for (JavaClass type : ordered) {
      lines.append(declare(type, ordered)).append('\n');
    }
    return lines.toString();
  }

  private String declare(JavaClass type, List<JavaClass> all) {
    JavaClass above = type.superclass();
    List<String> interfaces = new ArrayList<>();
    for (JavaClass other : all) {
      if (!other.equals(type)
          && other.isInterface()
          && type.isSubtypeOf(other)
          && (above == null || !above.isSubtypeOf(other))) {
        interfaces.add(of(other));
      }
    }
    return (type.isInterface() ? "interface " : "class ")
        + of(type)
        + (above == null || isBuiltIn(above) ? "" : " extends " + of(above))
        + when(!interfaces.isEmpty(), "implements " + String.join(", ", interfaces))
        + when(!type.isInterface() && !type.isInstantiable(), "abstract")
        + when(type.isLeaf(), "final")
        + when(!type.isInitialized(), "uninitialized");
  }

  private static String when(boolean condition, String words) {
    return condition ? " " + words : "";
  }
}
