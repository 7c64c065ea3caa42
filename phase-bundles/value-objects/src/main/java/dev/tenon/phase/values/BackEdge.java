package dev.tenon.phase.values;

import dev.tenon.ir.Value;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Holds the objects that come round a cycle against the groups that its header assumed.
 *
 * <p>An object that the header wants plain is allocated on the edge. Where the header was too
 * hopeful, the {@link Policy} is told, and the trial will not count.
 */
final class BackEdge {
  private final Merge header;
  private final Path path;
  private final Trial trial;

  /** By group: what comes round for it. */
  private final @Nullable Value[] members;

  private final IdentityHashMap<Tracked, Group> claims = new IdentityHashMap<>(4);
  private final ArrayDeque<Group> pending = new ArrayDeque<>();
  private boolean mistaken;

  BackEdge(Merge header, Path path) {
    this.header = header;
    this.path = path;
    this.trial = path.trial;
    this.members = new Value[header.groups.size()];
  }

  void run() {
    for (int before = -1; before != path.allocations(); ) {
      before = path.allocations();
      matchAll();
      if (mistaken || trial.isExhausted()) {
        return;
      }
    }
    Value[] found = new Value[members.length];
    for (Group group : header.groups) {
      found[group.index] = Objects.requireNonNull(members[group.index]);
    }
    List<Value> arguments = header.flatten(path, found);
    header.passPlainValues(path);
    Place place = path.place();
    trial.edits.add(
        () -> {
          for (Value argument : arguments) {
            place.edge().addArgument(argument);
          }
        });
  }

  private void matchAll() {
    Arrays.fill(members, null);
    claims.clear();
    for (int i = 0; i < header.kept.size(); i++) {
      match(header.groups.get(i), header.kept.get(i).name);
    }
    for (int i = 0; i < header.parameters.length; i++) {
      Value argument = path.place().edge().argument(i);
      Tracked object = header.parameters[i] == null ? path.unmade(argument) : null;
      if (object != null && trial.policy.wish(header.block.parameter(i), object.origin)) {
        mistaken = true;
      } else {
        match(header.parameters[i], argument);
      }
    }
    for (Group group = pending.poll(); group != null; group = pending.poll()) {
      Tracked holder = path.unmade(Objects.requireNonNull(members[group.index]));
      for (int entry = 0; holder != null && entry < group.inner.length; entry++) {
        // An entry's escape may have taken the holder with it. The next round will see to that.
        if (path.unmade(holder.name) != null) {
          match(group.inner[entry], path.contentsOf(holder).entry(entry));
        }
      }
    }
  }

  private void match(@Nullable Group group, Value value) {
    trial.spend(1);
    Value member =
        group == null || group.form == Form.REAL ? path.escape(value) : path.canonical(value);
    if (group == null) {
      return;
    }
    Value earlier = members[group.index];
    if (earlier != null) {
      if (path.canonical(earlier) != member) {
        demote(group, Form.REAL);
      }
      return;
    }
    members[group.index] = member;
    Tracked object = path.unmade(member);
    if (object != null && fits(group, object)) {
      group.origin.join(object.origin);
      claims.put(object, group);
      pending.add(group);
    } else if (group.form == Form.VIRTUAL) {
      demote(group, Form.EITHER);
    } else {
      path.escape(member);
    }
  }

  private boolean fits(Group group, Tracked object) {
    Contents contents = path.contentsOf(object);
    return object.shape == group.origin.shape()
        && contents.locks == group.locks
        && contents.form.compareTo(group.form) <= 0
        && (group.form == Form.VIRTUAL || trial.policy.mayBeEither(object.origin))
        && !claims.containsKey(object);
  }

  private void demote(Group group, Form form) {
    mistaken = true;
    trial.policy.demote(header.block, group.origin, form);
  }
}
