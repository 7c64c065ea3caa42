package dev.tenon.phase.values;

import dev.tenon.explain.Leftover;
import dev.tenon.explain.Remark;
import dev.tenon.ir.Block;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Position;
import dev.tenon.model.JavaClass;
import dev.tenon.plugin.Context;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One allocation of the function, with what has been decided about it, and what the current trial
 * has found. Origins whose objects merge are a <em>family</em>, which is judged as a whole.
 */
final class Origin {
  /** What a trial can find that it cannot go on with. */
  enum Setback {
    /** The object escapes while a lock on it is left out. */
    LOCKED,
    /** It is {@link Form#EITHER} where that cannot be dealt with. */
    UNDECIDED,
    /** It escapes where no state is at hand for its allocation. */
    NO_STATE,
    /** It is in a state that has too many entries. */
    CROWDED
  }

  final Instruction allocation;

  /** Set before the first trial, unless it is left alone. */
  @Nullable Shape shape;

  /** How often the allocation runs. */
  double frequency;

  boolean keepsLocks;
  boolean neverEither;

  /** By loop header: the form that its objects take there, if not the best. */
  final IdentityHashMap<Block, Form> forms = new IdentityHashMap<>(0);

  private @Nullable String leftAlone;
  private Origin relative = this;
  private Tally tally = new Tally();

  /** What one trial found for a family. Frequencies are for each entry of the function. */
  static final class Tally {
    final Set<Setback> setbacks = EnumSet.noneOf(Setback.class);
    int members = 1;

    /** How often the original allocations run. */
    double saved;

    /** At how many places objects are allocated instead, and how often. */
    int allocations;

    double allocated;

    /** At how many places the code asks whether an object is allocated, and how often. */
    int tests;

    double tested;

    /** How often the hottest access runs that needs no memory now. */
    double hottestAccess;

    boolean savesLocks;

    private void add(Tally other) {
      setbacks.addAll(other.setbacks);
      members += other.members;
      saved += other.saved;
      allocations += other.allocations;
      allocated += other.allocated;
      tests += other.tests;
      tested += other.tested;
      hottestAccess = Math.max(hottestAccess, other.hottestAccess);
      savesLocks |= other.savesLocks;
    }
  }

  Origin(Instruction allocation) {
    this.allocation = allocation;
  }

  Shape shape() {
    return Objects.requireNonNull(shape);
  }

  boolean isTracked() {
    return leftAlone == null;
  }

  /** The first reason counts. */
  void leaveAlone(String reason) {
    leftAlone = leftAlone == null ? reason : leftAlone;
  }

  void startTrial() {
    relative = this;
    tally = new Tally();
    tally.saved = frequency;
  }

  /** The family's. */
  Tally tally() {
    return head().tally;
  }

  void join(Origin other) {
    Origin mine = head();
    Origin theirs = other.head();
    if (mine != theirs) {
      mine.tally.add(theirs.tally);
      theirs.relative = mine;
    }
  }

  private Origin head() {
    Origin head = this;
    while (head.relative != head) {
      head.relative = head.relative.relative;
      head = head.relative;
    }
    return head;
  }

  /** What is left, the host tells of, since it knows how often that runs. */
  void tell(Context context) {
    Position position = Objects.requireNonNull(allocation.position());
    String name = allocation.attribute(JavaClass.class).name();
    if (leftAlone != null) {
      context.giveReason(Leftover.ALLOCATION, position, leftAlone);
    } else if (tally().allocations == 0) {
      context.remark(Remark.Kind.ALLOCATION_REMOVED, position, name + ": never allocated");
    } else {
      String message = name + ": allocated only where it escapes";
      context.remark(Remark.Kind.ALLOCATION_REMOVED, position, message);
    }
  }
}
