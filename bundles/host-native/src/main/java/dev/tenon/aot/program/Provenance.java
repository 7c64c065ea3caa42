package dev.tenon.aot.program;

import dev.tenon.aot.model.ConstantObject;
import dev.tenon.ir.Position;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.JavaMethod;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows two kinds of reference through a whole program: constants, which must stay as they are,
 * and text, which is never really built.
 *
 * <p>A <em>holder</em> is any object that stands for a place where references can be: a value, a
 * method's parameter, a field of all objects. A constant is its own holder.
 */
public final class Provenance {
  /** A method's parameter, or for the index -1 its result. */
  public record Passed(JavaMethod method, int index) {}

  /** The holder of all text. */
  public static final Object TEXT = new Object();

  /** How an instruction depends on an object. */
  public enum Need {
    /** It looks at the object, or just compares it. */
    LOOKS,
    READS_MUTABLE,
    WRITES
  }

  private record Use(Need need, Position position) {}

  private record Read(@Nullable JavaField field, Object to) {}

  /** A constant, or {@link #TEXT}, and a place where it may be. */
  private record Held(Object thing, Object holder) {}

  private final Map<Object, List<Read>> reads = new LinkedHashMap<>();
  private final Map<Object, List<Object>> flows = new LinkedHashMap<>();
  private final Map<Object, List<Use>> uses = new LinkedHashMap<>();
  private final Map<Object, Position> firstUses = new LinkedHashMap<>();

  /** What the one holds, the other may too. */
  public void flow(Object from, Object to) {
    flows.computeIfAbsent(from, _ -> new ArrayList<>()).add(to);
  }

  /** The second may hold what a constant in the first has in a field, or for null in an element. */
  public void read(Object from, @Nullable JavaField field, Object to) {
    reads.computeIfAbsent(from, _ -> new ArrayList<>()).add(new Read(field, to));
  }

  public void use(Object holder, Need need, Position position) {
    uses.computeIfAbsent(holder, _ -> new ArrayList<>()).add(new Use(need, position));
  }

  /** Refuses the first use that must not be. */
  void check() {
    ArrayDeque<Held> pending = new ArrayDeque<>(List.of(new Held(TEXT, TEXT)));
    Stream.concat(uses.keySet().stream(), flows.keySet().stream())
        .filter(ConstantObject.class::isInstance)
        .forEach(constant -> pending.add(new Held(constant, constant)));
    Set<Held> seen = new HashSet<>();
    while (!pending.isEmpty()) {
      Held held = pending.remove();
      if (!fits(held) || !seen.add(held)) {
        continue;
      }
      uses.getOrDefault(held.holder(), List.of()).forEach(use -> check(held.thing(), use));
      for (Object next : flows.getOrDefault(held.holder(), List.of())) {
        pending.add(new Held(held.thing(), next));
      }
      for (Read read : reads.getOrDefault(held.holder(), List.of())) {
        parts((ConstantObject) held.thing(), read.field())
            .filter(ConstantObject.class::isInstance)
            .forEach(part -> pending.add(new Held(part, read.to())));
      }
    }
  }

  /** A test of its class keeps a constant from the values below. */
  private static boolean fits(Held held) {
    JavaClass bound = held.holder() instanceof Value value ? value.type().bound() : null;
    return bound == null
        || !(held.thing() instanceof ConstantObject constant)
        || constant.type().isSubtypeOf(bound);
  }

  private static Stream<Object> parts(ConstantObject constant, @Nullable JavaField field) {
    return field == null
        ? IntStream.range(0, constant.length())
            .boxed()
            .flatMap(i -> Stream.ofNullable(constant.constantElement(i)))
        : Stream.ofNullable(field.constantValue(constant));
  }

  /** Where code depends on a constant, once that has been checked. */
  @Nullable Position useOf(ConstantObject constant) {
    return firstUses.get(constant);
  }

  private void check(Object thing, Use use) {
    firstUses.putIfAbsent(thing, use.position());
    if (!(thing instanceof ConstantObject constant)) {
      throw Refusals.at(use.position(), "it uses text that is made at run time, which needs a JVM");
    }
    if (use.need() != Need.LOOKS) {
      String verb = use.need() == Need.WRITES ? "write to " : "read a mutable field of ";
      throw Refusals.at(
          use.position(),
          "it may " + verb + constant.description() + "; mutable static state needs a JVM");
    }
  }
}
