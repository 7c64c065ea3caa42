package dev.tenon.phase.vectorapi;

import dev.tenon.ir.Block;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Position;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaField;
import dev.tenon.model.Profile;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Guesses the species of the values for which it cannot be proved.
 *
 * <p>Values that meet in a call or a merge, or come from one field, are put into one group, since
 * they most likely have one species. The group's evidence is, from the best to the worst: the known
 * values that it meets, the receivers that the calls' own profiles saw, what the function stores in
 * the fields that it comes from, and there being just one class of vectors in use. The profiles of
 * the library's methods, which all their callers share, play no part.
 */
final class Guesses {
  /** The species that some evidence has named, as long as it all agrees. */
  private static final class Vote {
    private @Nullable Species species;
    private boolean divided;

    void add(@Nullable Species named) {
      divided |= named != null && species != null && named != species;
      species = named == null ? species : named;
    }

    boolean isCast() {
      return species != null;
    }

    @Nullable Species outcome() {
      return divided ? null : species;
    }
  }

  private static final class Group {
    private final Vote neighbours = new Vote();
    private final Vote profiles = new Vote();
    private final Vote stores = new Vote();
    private @Nullable Storage lane;

    /** Whether a guess for it has failed before. */
    private boolean refuted;
  }

  private final Function function;
  private final Library library;
  private final Inference facts;

  /** By the id of an unrefined value: the next one towards its group's representative. */
  private final int[] parents;

  private final @Nullable Group[] groups;

  /** By the id of an unrefined value: what the calls that it reaches take it for. */
  private final @Nullable Slot[] roles;

  /** The merges of unknown values that reach a call. */
  private final List<Parameter> merges = new ArrayList<>();

  private final Map<JavaField, Instruction> firstReads = new HashMap<>();

  /** The reads of fields that reach a call. */
  private final List<Instruction> reads = new ArrayList<>();

  Guesses(Function function, Library library, Inference facts, List<Instruction> invokes) {
    this.function = function;
    this.library = library;
    this.facts = facts;
    this.parents = new int[function.valueCount()];
    this.groups = new Group[function.valueCount()];
    this.roles = new Slot[function.valueCount()];
    Arrays.setAll(parents, id -> id);
    for (Instruction invoke : invokes) {
      connect(invoke, call(invoke));
    }
    for (int i = 0; i < merges.size(); i++) {
      connect(merges.get(i));
    }
    for (Instruction invoke : invokes) {
      weigh(invoke, call(invoke));
    }
    for (Parameter merge : merges) {
      for (int i = 0; i < merge.block().predecessorCount(); i++) {
        Value argument = merge.block().predecessor(i).argument(merge.index());
        group(merge).neighbours.add(speciesOf(argument));
      }
    }
    weighStores();
  }

  private void weighStores() {
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.op() == Op.FIELD_SET && firstReads.containsKey(at.attribute(JavaField.class))) {
          Species stored = speciesOf(at.operand(at.operandCount() - 1));
          for (Instruction read : reads) {
            if (Objects.equals(read.attribute(), at.attribute())) {
              group(read).stores.add(stored);
            }
          }
        }
      }
    }
  }

  List<Parameter> merges() {
    return merges;
  }

  /** The likely form of one of the {@link #merges}. */
  @Nullable Form of(Parameter merge) {
    return form(guess(group(merge)), Objects.requireNonNull(roles[merge.id()]));
  }

  /** The likely form of an unknown operand that decides a species of a call. */
  @Nullable Form of(Instruction invoke, int operand) {
    Call call = call(invoke);
    Group group = group(call.operand(operand));
    Species species = guess(group);
    if (species == null && operand == 0 && !group.refuted) {
      // Several species meet in the group, and yet this call may see just one.
      Group own = new Group();
      addEvidence(invoke, call, own);
      species = (own.neighbours.isCast() ? own.neighbours : own.profiles).outcome();
    }
    return form(species, call.row().slots().get(operand));
  }

  private static @Nullable Form form(@Nullable Species species, Slot role) {
    return species != null && species.form(role).isInitialized() ? species.form(role) : null;
  }

  private @Nullable Species guess(Group group) {
    if (group.refuted) {
      return null;
    }
    for (Vote vote : List.of(group.neighbours, group.profiles, group.stores)) {
      if (vote.isCast()) {
        return vote.outcome();
      }
    }
    Vote inUse = new Vote();
    for (Storage lane : group.lane == null ? Names.LANES : List.of(group.lane)) {
      for (int shape = 0; shape < Names.SHAPES.size(); shape++) {
        Species species = library.species(lane, shape);
        inUse.add(species.form(Slot.VECTOR).isInitialized() ? species : null);
      }
    }
    return inUse.outcome();
  }

  private void connect(Instruction invoke, Call call) {
    Row row = call.row();
    int given = row.givenSpecies();
    for (int i = 0; i < row.slots().size(); i++) {
      Slot slot = row.slots().get(i);
      if (slot.isBox() || slot == Slot.SPECIES) {
        use(call.operand(i), slot);
        unite(call.operand(i), i == given ? invoke : call.operand(0));
      }
    }
    if (row.result() != null && row.target() == Row.Target.SAME) {
      unite(invoke, call.operand(0));
    }
  }

  private void connect(Parameter merge) {
    for (int i = 0; i < merge.block().predecessorCount(); i++) {
      Value argument = merge.block().predecessor(i).argument(merge.index());
      use(argument, Objects.requireNonNull(roles[merge.id()]));
      unite(argument, merge);
    }
  }

  private void use(Value value, Slot role) {
    Value root = value.unrefined();
    if (facts.isUnknown(root) && roles[root.id()] == null) {
      roles[root.id()] = role;
      if (root instanceof Parameter merge && merge.block().predecessorCount() > 0) {
        merges.add(merge);
      } else if (root instanceof Instruction read && read.op() == Op.FIELD_GET) {
        reads.add(read);
        Instruction first = firstReads.putIfAbsent(read.attribute(JavaField.class), read);
        if (first != null
            && (read.operandCount() == 0
                || read.operand(0).unrefined() == first.operand(0).unrefined())) {
          unite(read, first);
        }
      }
    }
  }

  private void weigh(Instruction invoke, Call call) {
    Trap trap = new Trap(Trap.Reason.SPECIES, invoke.requiredState().position());
    boolean refuted = !function.compilation().maySpeculate(trap);
    int given = call.row().givenSpecies();
    if (given >= 0) {
      group(call.operand(given)).refuted |= refuted;
    }
    for (int i = 0; i < call.row().slots().size(); i++) {
      Value operand = call.operand(i);
      if ((i == 0 || call.row().slots().get(i).isBox()) && facts.isUnknown(operand.unrefined())) {
        Group group = group(operand);
        group.refuted |= refuted;
        addEvidence(invoke, call, group);
      }
    }
  }

  private void addEvidence(Instruction invoke, Call call, Group group) {
    Row row = call.row();
    group.lane = call.declaredLane() == null ? group.lane : call.declaredLane();
    for (int i = 0; i < row.slots().size(); i++) {
      if (i == 0 || row.slots().get(i).isBox()) {
        group.neighbours.add(speciesOf(call.operand(i)));
      }
    }
    Position position = invoke.requiredState().position();
    Profile.Types seen = row.isStatic() ? null : position.method().profile().types(position.bci());
    if (seen != null) {
      for (Profile.Share share : seen.shares()) {
        Form form = library.formOf(share.type());
        group.profiles.add(form == null ? null : form.species());
      }
    }
  }

  private @Nullable Species speciesOf(Value value) {
    Form form = facts.formOf(value);
    return form == null ? null : form.species();
  }

  private Call call(Instruction invoke) {
    return Objects.requireNonNull(facts.callOf(invoke));
  }

  private void unite(Value one, Value other) {
    if (facts.isUnknown(one.unrefined()) && facts.isUnknown(other.unrefined())) {
      parents[find(one)] = find(other);
    }
  }

  private int find(Value value) {
    int id = value.unrefined().id();
    while (parents[id] != id) {
      parents[id] = parents[parents[id]];
      id = parents[id];
    }
    return id;
  }

  private Group group(Value value) {
    int id = find(value);
    Group group = groups[id];
    if (group == null) {
      group = new Group();
      groups[id] = group;
    }
    return group;
  }
}
