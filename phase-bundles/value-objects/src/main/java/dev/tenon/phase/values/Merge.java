package dev.tenon.phase.values;

import dev.tenon.ir.Block;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.HeapObject;
import dev.tenon.model.Null;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Brings the objects of several paths together at a block.
 *
 * <pre>jump meet(p{x: a}) ... jump meet(q{x: b}) ... meet(r)
 *   =>   jump meet(a) ... jump meet(b) ... meet(x): r{x}</pre>
 *
 * The objects that one parameter, one live value or one entry refers to on the different paths are
 * a {@link Group}. If no object is in two groups, then who is the same as whom does not depend on
 * the path, and each group can go on as one object. What stands in the way of that is allocated on
 * its edge. At a header only the paths from outside are known, and every entry gets a parameter;
 * each {@link BackEdge} is then held against the groups.
 *
 * <p>What an object that is {@link Form#EITHER} refers to is allocated as a rule, since nobody
 * knows what the real one holds. But if that is null, or a constant with null in the field, the
 * entry is right for both, and may be an object of either kind itself. That one holds no others.
 */
final class Merge {
  private static final Type FLAG = Type.range(Kind.I32, 0, 1);

  final Block block;
  final List<Group> groups = new ArrayList<>();

  /** The objects that values from above refer to. They have the first groups, in this order. */
  final List<Tracked> kept = new ArrayList<>();

  /** By parameter: its group, or null if it takes plain values. */
  final @Nullable Group[] parameters;

  private final List<Path> paths;
  private final Trial trial;
  private final boolean isHeader;

  /** By path: the group that each object is in. */
  private final List<IdentityHashMap<Tracked, Group>> claims = new ArrayList<>();

  /** By path: what it passes for the new parameters, and how many of those have been taken. */
  private final List<List<Value>> arguments = new ArrayList<>();

  private int taken;

  /** The flags so far, by what the paths bring for them. Objects that agree share one. */
  private final Map<List<Value>, Value> flags = new HashMap<>(0);

  Merge(Block block, List<Path> paths) {
    this.block = block;
    this.paths = paths;
    this.trial = paths.getFirst().trial;
    this.isHeader = trial.flow.isHeader(block);
    this.parameters = new Group[block.parameterCount()];
  }

  /** Fills the path that starts at the block. */
  void run(Path merged) {
    Set<Tracked> seen = Collections.newSetFromMap(new IdentityHashMap<>(4));
    for (Value live : trial.flow.liveAt(block)) {
      Tracked object = trial.objectOf(live);
      if (object != null && seen.add(object)) {
        kept.add(object);
      }
    }
    // Each further round has fewer objects that are not allocated.
    for (int before = -1; before != allocations(); ) {
      if (trial.isExhausted()) {
        return;
      }
      before = allocations();
      findGroups();
    }
    for (Group group : groups) {
      boolean certain = group.form == Form.VIRTUAL;
      Type type = certain ? Type.exactly(group.origin.shape().type) : Type.REF;
      group.result =
          group.index < kept.size()
              ? kept.get(group.index)
              : trial.track(trial.standIn(type), group.origin);
    }
    for (int p = 0; p < paths.size(); p++) {
      Value[] members = new Value[groups.size()];
      for (Group group : groups) {
        members[group.index] = group.members[p];
        Tracked member = trial.objectOf(group.members[p]);
        if (member != null) {
          group.origin.join(member.origin);
        }
      }
      arguments.add(flatten(paths.get(p), members));
      passPlainValues(paths.get(p));
    }
    for (Group group : groups) {
      merged.set(group.result(), contents(group));
    }
    for (int i = 0; i < parameters.length; i++) {
      Group group = parameters[i];
      if (group != null) {
        trial.alias(block.parameter(i), group.result());
        trial.edits.remove(block.parameter(i));
      }
    }
  }

  private int allocations() {
    int count = 0;
    for (Path path : paths) {
      count += path.allocations();
    }
    return count;
  }

  /** The groups count only if nothing had to be allocated on the way. */
  private void findGroups() {
    groups.clear();
    claims.clear();
    for (int p = 0; p < paths.size() && (!kept.isEmpty() || parameters.length > 0); p++) {
      claims.add(new IdentityHashMap<>(4));
    }
    for (Tracked object : kept) {
      Value[] members = new Value[paths.size()];
      Arrays.setAll(members, p -> paths.get(p).canonical(object.name));
      if (group(members) == null) {
        add(members, Form.REAL, object.origin, 0);
      }
    }
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = trial.flow.isCandidate(block.parameter(i)) ? groupParameter(i) : null;
    }
    for (int g = 0; g < groups.size(); g++) {
      groupEntries(groups.get(g));
    }
  }

  private @Nullable Group groupParameter(int index) {
    Value[] members = new Value[paths.size()];
    Arrays.setAll(
        members, p -> paths.get(p).canonical(paths.get(p).place().edge().argument(index)));
    Group group = group(members);
    Origin wished = group == null ? trial.policy.wishedFor(block.parameter(index)) : null;
    return wished == null ? group : add(members, Form.EITHER, wished, 0);
  }

  private void groupEntries(Group group) {
    for (int entry = 0; entry < group.inner.length; entry++) {
      if (group.origin.shape().storage(entry) == Storage.REF) {
        boolean isEither = group.form == Form.EITHER;
        boolean escapes = isEither && (isHeader || group.isHeld || !isCertain(group, entry));
        Value[] members = new Value[paths.size()];
        for (int p = 0; p < members.length; p++) {
          Path path = paths.get(p);
          Tracked holder = path.unmade(group.members[p]);
          Value held = holder == null ? nothing() : path.contentsOf(holder).entry(entry);
          members[p] = escapes ? path.escape(held) : path.canonical(held);
        }
        Group inner = group(members);
        if (isEither && inner != null) {
          inner.isHeld = true;
          inner = inner == group || inner.holdsAny() ? allocate(members, 0, members.length) : inner;
        }
        group.inner[entry] = inner;
      }
    }
  }

  /** Whether each path knows the entry of its member, even if that is real. */
  private boolean isCertain(Group group, int entry) {
    for (int p = 0; p < paths.size(); p++) {
      Path path = paths.get(p);
      Tracked holder = path.unmade(group.members[p]);
      Contents contents = holder == null ? null : path.contentsOf(holder);
      boolean certain =
          contents == null
              ? isEmpty(group.members[p], group.origin.shape(), entry)
              : contents.form == Form.VIRTUAL || path.unmade(contents.entry(entry)) != null;
      if (!certain) {
        return false;
      }
    }
    return true;
  }

  /** Whether a read of the entry from this plain reference can give nothing but null. */
  private boolean isEmpty(Value reference, Shape shape, int entry) {
    Constant known = trial.constantOf(reference);
    HeapObject object = known == null ? null : known.object();
    return object == null
        ? reference.type().isNull()
        : shape.length < 0 && shape.fields.get(entry).constantValue(object) == Null.NULL;
  }

  /** The group of these members; null if all are plain, or some had to be allocated. */
  private @Nullable Group group(Value[] members) {
    trial.spend(members.length);
    Tracked first = null;
    int locks = 0;
    Form form = Form.VIRTUAL;
    boolean mayBeEither = true;
    for (int p = 0; p < members.length; p++) {
      Tracked member = paths.get(p).unmade(members[p]);
      Group rival = member == null ? null : claims.get(p).get(member);
      if (rival != null) {
        return Arrays.equals(rival.members, members) ? rival : allocate(members, p, p + 1);
      } else if (member == null) {
        form = worse(form, Form.EITHER);
        continue;
      }
      Contents contents = paths.get(p).contentsOf(member);
      if (first == null) {
        first = member;
        locks = contents.locks;
      }
      form =
          worse(
              form,
              first.shape == member.shape && locks == contents.locks ? contents.form : Form.REAL);
      form = isHeader ? worse(form, trial.policy.formAt(block, member.origin)) : form;
      mayBeEither &= locks == 0 && trial.policy.mayBeEither(member.origin);
    }
    if (first == null || form == Form.REAL || (form == Form.EITHER && !mayBeEither)) {
      return allocate(members, 0, members.length);
    }
    return add(members, form, first.origin, locks);
  }

  private static Form worse(Form one, Form other) {
    return one.compareTo(other) > 0 ? one : other;
  }

  private @Nullable Group allocate(Value[] members, int from, int to) {
    for (int p = from; p < to; p++) {
      paths.get(p).escape(members[p]);
    }
    return null;
  }

  private Group add(Value[] members, Form form, Origin origin, int locks) {
    Group group = new Group(groups.size(), members, form, origin, locks);
    groups.add(group);
    for (int p = 0; p < members.length; p++) {
      Tracked member = paths.get(p).unmade(members[p]);
      if (member != null) {
        claims.get(p).put(member, group);
      }
    }
    return group;
  }

  private Value nothing() {
    return trial.function.constant(Kind.REF, 0);
  }

  /**
   * The plain values that a path brings for its member of each group, as {@link #contents} takes
   * them.
   */
  List<Value> flatten(Path path, Value[] members) {
    List<Value> values = new ArrayList<>();
    for (Group group : groups) {
      Value member = members[group.index];
      Tracked object = path.unmade(member);
      Contents contents = object == null ? null : path.contentsOf(object);
      if (contents != null && contents.form == Form.EITHER) {
        values.add(contents.flag());
        values.add(contents.reference());
      } else if (group.form == Form.EITHER) {
        values.add(trial.function.constant(Kind.I32, contents == null ? 0 : 1));
        values.add(contents == null ? member : nothing());
      } else if (group.form == Form.REAL) {
        values.add(member);
      }
      for (int entry = 0; entry < group.inner.length; entry++) {
        if (group.inner[entry] == null) {
          values.add(
              contents == null
                  ? trial.function.constant(Kind.of(group.origin.shape().storage(entry)), 0)
                  : path.canonical(contents.entry(entry)));
        }
      }
    }
    trial.spend(values.size());
    return values;
  }

  /** Gives the parameters that stay the references of the objects that have been allocated. */
  void passPlainValues(Path path) {
    Place place = path.place();
    for (int i = 0; i < parameters.length; i++) {
      int index = i;
      Value argument = place.edge().argument(index);
      if (parameters[index] == null && trial.objectOf(argument) != null) {
        Value reference = path.canonical(argument);
        trial.edits.add(() -> place.edge().setArgument(index, reference));
      }
    }
  }

  private Contents contents(Group group) {
    if (group.form == Form.REAL) {
      return Contents.real(take(group.result().name.type()));
    }
    Value flag = group.form == Form.EITHER ? takeFlag() : null;
    Value reference = group.form == Form.EITHER ? take(Type.REF) : null;
    Value[] entries = new Value[group.inner.length];
    for (int entry = 0; entry < entries.length; entry++) {
      Group inner = group.inner[entry];
      entries[entry] =
          inner == null ? take(group.origin.shape().typeOf(entry)) : inner.result().name;
    }
    return flag == null || reference == null
        ? Contents.virtual(entries, group.locks, block)
        : Contents.either(flag, reference, entries, block);
  }

  private Value takeFlag() {
    List<Value> brought = new ArrayList<>(arguments.size());
    for (List<Value> values : arguments) {
      brought.add(values.get(taken));
    }
    Value flag = isHeader ? null : flags.get(brought);
    if (flag == null) {
      flag = take(FLAG);
      flags.put(brought, flag);
    } else {
      taken++;
    }
    return flag;
  }

  /**
   * The next of the flattened values after the merge: the one that all paths bring, or a parameter.
   */
  private Value take(Type widest) {
    int index = taken++;
    Value first = arguments.getFirst().get(index);
    Type type = first.type();
    boolean same = true;
    for (List<Value> brought : arguments) {
      same &= brought.get(index) == first;
      type = type.union(brought.get(index).type());
    }
    if (same && !isHeader) {
      return first;
    }
    Value standIn = trial.standIn(isHeader ? widest : type);
    trial.edits.add(
        () -> {
          standIn.replaceWith(block.addParameter(standIn.type()));
          for (int p = 0; p < paths.size(); p++) {
            paths.get(p).place().edge().addArgument(arguments.get(p).get(index));
          }
        });
    return standIn;
  }
}
