package dev.tenon.itests.fuzz.source;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The variables and labels of one block, and through its parent those around it. */
final class Scope {
  /** What may be done with a variable. */
  enum Access {
    /** Read and assigned. */
    ASSIGNABLE,
    /** Only read, and not from a lambda: a loop's counter, or a label. */
    READABLE,
    /** Only read, from a lambda too. */
    FINAL
  }

  record Variable(String type, String name, Access access) {}

  private final Scope parent;
  private final List<Variable> visible = new ArrayList<>();
  private final Set<String> offers = new HashSet<>();
  private int observed;
  private boolean hasStatements;

  /** The scope of a class's fields. */
  Scope() {
    this(null, List.of());
  }

  private Scope(Scope parent, List<Variable> outer) {
    this.parent = parent;
    outer.forEach(this::declare);
    observed = outer.size();
  }

  Scope block() {
    return new Scope(this, visible);
  }

  /** A lambda's body, which sees fields and final variables only. */
  Scope lambda(Scope fields) {
    return new Scope(
        this,
        visible.stream()
            .filter(outer -> outer.access() == Access.FINAL || fields.visible.contains(outer))
            .toList());
  }

  Scope parent() {
    return parent;
  }

  void declare(Variable variable) {
    visible.add(variable);
    offers.add("@" + variable.type());
    if (variable.access() == Access.ASSIGNABLE) {
      offers.add("@@" + variable.type());
    }
  }

  /** What this very block has declared since it was last asked. */
  List<Variable> takeUnobserved() {
    List<Variable> taken = List.copyOf(visible.subList(observed, visible.size()));
    observed = visible.size();
    return taken;
  }

  void noteStatement() {
    hasStatements = true;
  }

  /** Whether a statement's hole stood here, which shows that the block can reach the checksum. */
  boolean hasStatements() {
    return hasStatements;
  }

  /** Whether there is a variable for each of these holes. */
  boolean offers(List<String> holes) {
    return offers.containsAll(holes);
  }

  /** The names that fit a hole such as {@code @int}, the latest first. */
  List<String> candidates(String hole) {
    String type = hole.replace("@", "");
    boolean isAssigned = hole.startsWith("@@");
    return visible.reversed().stream()
        .filter(variable -> variable.type().equals(type))
        .filter(variable -> !isAssigned || variable.access() == Access.ASSIGNABLE)
        .map(Variable::name)
        .toList();
  }
}
