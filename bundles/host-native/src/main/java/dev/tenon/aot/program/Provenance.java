package dev.tenon.aot.program;

import dev.tenon.aot.model.ConstantObject;
import dev.tenon.ir.Position;
import dev.tenon.model.JavaMethod;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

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

  private final Map<Object, List<Object>> flows = new LinkedHashMap<>();
  private final Map<Object, List<Use>> uses = new LinkedHashMap<>();

  /** What the one holds, the other may too. */
  public void flow(Object from, Object to) {
    flows.computeIfAbsent(from, _ -> new ArrayList<>()).add(to);
  }

  public void use(Object holder, Need need, Position position) {
    uses.computeIfAbsent(holder, _ -> new ArrayList<>()).add(new Use(need, position));
  }

  /** Refuses the first use that must not be. */
  void check() {
    Set<Object> seen = new HashSet<>();
    for (Object source : Stream.concat(uses.keySet().stream(), flows.keySet().stream()).toList()) {
      if (source instanceof ConstantObject constant) {
        for (Use use : reached(constant, seen)) {
          if (use.need() != Need.LOOKS) {
            String verb = use.need() == Need.WRITES ? "write to " : "read a mutable field of ";
            throw Refusals.at(
                use.position(),
                "it may " + verb + constant.description() + "; mutable static state needs a JVM");
          }
        }
      }
    }
    List<Use> ofText = reached(TEXT, new HashSet<>());
    if (!ofText.isEmpty()) {
      throw Refusals.at(
          ofText.getFirst().position(), "it uses text that is made at run time, which needs a JVM");
    }
  }

  private List<Use> reached(Object source, Set<Object> seen) {
    List<Use> found = new ArrayList<>();
    ArrayDeque<Object> pending = new ArrayDeque<>(List.of(source));
    while (!pending.isEmpty()) {
      Object holder = pending.poll();
      if (seen.add(holder)) {
        found.addAll(uses.getOrDefault(holder, List.of()));
        pending.addAll(flows.getOrDefault(holder, List.of()));
      }
    }
    return found;
  }
}
