package dev.tenon.phase.alias;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The way from the sources that a search found to the access it started at: a parameter wherever
 * different contents merge, and a <em>reload</em> on each path into a merge that has none.
 *
 * <pre>
 * x = p.f; if (rare) call(); y = p.f   =>   x = p.f; if (rare) { call(); x = p.f }; y = x
 * </pre>
 *
 * It is planned first, and changes nothing until it is built.
 */
final class Web {
  /**
   * Reloads may run this much as often as the merge that they feed, or the read that they spare.
   */
  private static final double RELOAD_SHARE = 0.5;

  private static final int MOST_RELOADS = 8;
  private static final int MOST_PARAMETERS = 16;

  /** A parameter takes a register, so its block may run only so much more often than the read. */
  private static final double MERGE_SHARE = 16;

  /** Says where a reload would be safe. */
  interface Reloadable {
    boolean allows(Source merge, int predecessor);
  }

  private final Instruction access;
  private final List<Source> sources;
  private final Source start;
  private final Flow flow;
  private final List<Source> merges = new ArrayList<>(0);
  private final List<Source> reloads = new ArrayList<>(0);
  private final List<Source> found = new ArrayList<>(1);

  /** Takes what {@link Search#from} gave. */
  Web(Instruction access, List<Source> sources, Flow flow) {
    this.access = access;
    this.sources = sources;
    this.start = sources.getFirst();
    this.flow = flow;
  }

  /** Says whether the contents can be had on every path. */
  boolean plan(Reloadable reloadable) {
    // All that inherit are taken to be available until they are shown not to be, for loops' sake.
    for (boolean changed = true; changed && start.available; ) {
      changed = false;
      for (int i = sources.size() - 1; i >= 0; i--) {
        Source source = sources.get(i);
        if (source.available && source.inputs != null && !canInherit(source, reloadable)) {
          source.available = false;
          source.inputs = null;
          changed = true;
        }
      }
    }
    if (!start.available) {
      return false;
    }
    dropNeedlessMerges();
    collectNeeded();
    return true;
  }

  private boolean canInherit(Source merge, Reloadable reloadable) {
    Source[] inputs = Objects.requireNonNull(merge.inputs);
    int missing = 0;
    for (Source input : inputs) {
      missing += input.available ? 0 : 1;
    }
    if (missing == 0 || missing == inputs.length) {
      return missing == 0;
    }
    double cost = 0;
    for (int p = 0; p < inputs.length; p++) {
      if (!inputs[p].available) {
        if (!reloadable.allows(merge, p)) {
          return false;
        }
        cost += flow.frequency(inputs[p].block);
      }
    }
    return cost <= RELOAD_SHARE * flow.frequency(merge.block);
  }

  private void dropNeedlessMerges() {
    // Round a loop, the search may have come upon the very read that it is to replace.
    for (int i = 1; i < sources.size(); i++) {
      Value value = sources.get(i).value;
      if (value != null && access.kind() != Kind.VOID && value.unrefined() == access) {
        sources.get(i).becomeSameAs(start);
      }
    }
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int i = sources.size() - 1; i >= 0; i--) {
        changed |= dropIfNeedless(sources.get(i));
      }
    }
  }

  /** A merge is needless if, apart from its own contents, only one thing arrives. */
  private static boolean dropIfNeedless(Source merge) {
    if (merge.inputs == null) {
      return false;
    }
    Source only = null;
    Value common = null;
    for (Source input : merge.inputs) {
      Source leader = input.leader();
      if (leader == merge || leader == only) {
        continue;
      }
      if (only == null) {
        only = leader;
      } else if (only.value != null
          && leader.value != null
          && only.value.unrefined() == leader.value.unrefined()) {
        common = only.value.unrefined();
      } else {
        return false;
      }
    }
    if (common != null) {
      merge.becomeFound(common);
    } else {
      merge.becomeSameAs(Objects.requireNonNull(only, "no path from the entry leads here"));
    }
    return true;
  }

  private void collectNeeded() {
    need(start.leader());
    for (int i = 0; i < merges.size(); i++) {
      for (Source input : Objects.requireNonNull(merges.get(i).inputs)) {
        need(input.leader());
      }
    }
  }

  private void need(Source source) {
    if (!source.needed) {
      source.needed = true;
      (source.inputs != null ? merges : source.available ? found : reloads).add(source);
    }
  }

  /** The contents, if they are one value that is there already. */
  @Nullable Value onlyValue() {
    return start.leader().value;
  }

  /** Why the plan would cost more than the read does; null if it pays. */
  @Nullable String objection() {
    if (merges.isEmpty() && reloads.isEmpty()) {
      return null;
    }
    double saved = flow.frequency(start.block);
    double cost = 0;
    for (Source reload : reloads) {
      cost += flow.frequency(reload.block);
    }
    if (cost > RELOAD_SHARE * saved || reloads.size() > MOST_RELOADS) {
      return "too many paths would have to read it earlier";
    }
    if (merges.size() > MOST_PARAMETERS) {
      return "its value would have to pass too many merges";
    }
    for (Source merge : merges) {
      if (flow.frequency(merge.block) > MERGE_SHARE * saved) {
        return "its value would take a register in hotter code";
      }
    }
    return null;
  }

  int mergeCount() {
    return merges.size();
  }

  /** Carries out the plan, and gives the contents just before the access. */
  Value build(Builder builder, Reloads reloader) {
    Type type = null;
    for (Source source : found) {
      source.value = narrowed(Objects.requireNonNull(source.value), source.address, builder);
      type = type == null ? source.value.type() : type.union(source.value.type());
    }
    for (Source source : reloads) {
      source.value = reloader.build(source);
      type = type == null ? source.value.type() : type.union(source.value.type());
    }
    for (Source merge : merges) {
      merge.value = merge.block.addParameter(Objects.requireNonNull(type));
    }
    // Arguments follow in the order of the parameters, as a block may have got two.
    for (Source merge : merges) {
      Source[] inputs = Objects.requireNonNull(merge.inputs);
      for (int p = 0; p < inputs.length; p++) {
        merge.block.predecessor(p).addArgument(Objects.requireNonNull(inputs[p].leader().value));
      }
    }
    return Objects.requireNonNull(start.leader().value);
  }

  /** For a narrow store, what a read makes of the bits that it kept. */
  private static Value narrowed(Value value, Address address, Builder builder) {
    if (!(value instanceof Instruction store) || store.kind() != Kind.VOID) {
      return value;
    }
    Value stored = store.operand(store.operandCount() - 1);
    builder.before(store);
    return switch (address.storage()) {
      case BYTE -> builder.op(Op.SEXT8, stored);
      case SHORT -> builder.op(Op.SEXT16, stored);
      default -> builder.op(Op.AND, stored, Type.of(address.storage()).max());
    };
  }
}
