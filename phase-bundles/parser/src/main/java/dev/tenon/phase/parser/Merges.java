package dev.tenon.phase.parser;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.phase.parser.flow.Loop;
import dev.tenon.phase.parser.flow.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Joins the paths that reach a node. They stay open until its turn comes, so it gets parameters
 * only for slots that really differ. A loop header cannot wait for its retreating edges: it gets
 * parameters for what the loop may change.
 */
final class Merges {
  /** An open block, with its frame and how often it runs. */
  record Path(Block block, Frame frame, double frequency) {}

  /** The paths that have reached a node, the latest first. */
  private record Waiting(Path path, @Nullable Waiting earlier, int count) {}

  /** A block where paths meet, and the slot behind each of its parameters. */
  private static final class Header {
    final Block block;
    final int[] slots;

    Header(Block block, int[] slots) {
      this.block = block;
      this.slots = slots;
    }
  }

  private final Builder builder;
  private final @Nullable Waiting[] waiting;
  private final @Nullable Header[] headers;
  private final List<Parameter> intParameters = new ArrayList<>();
  private int waitingNodes;

  Merges(Builder builder, int nodeCount) {
    this.builder = builder;
    this.waiting = new Waiting[nodeCount];
    this.headers = new Header[nodeCount];
  }

  boolean isDone() {
    return waitingNodes == 0;
  }

  /** The parameters made so far that could hold a return address. */
  List<Parameter> intParameters() {
    return intParameters;
  }

  /**
   * Takes the poll out of each loop that never came round, such as the one that a switch on
   * patterns has for starting again. A cycle with several entries may need its header's anyway.
   */
  void dropIdlePolls(List<Node> order) {
    for (int i = 0; i < headers.length; i++) {
      Header header = headers[i];
      Loop loop = order.get(i).loop();
      boolean idle = header != null && header.block.predecessorCount() == 1;
      Instruction first = header == null ? null : header.block.first();
      if (idle && loop != null && loop.isNatural() && first != null && first.op() == Op.POLL) {
        first.remove();
      }
    }
  }

  /** Ends the builder's path at a node. */
  void arrive(Node source, Node target, Frame frame, double frequency) {
    Header header = headers[target.order()];
    Loop loop = target.loop();
    if (header != null && loop != null && (target.order() <= source.order() || !loop.isNatural())) {
      jump(header, frame);
      return;
    }
    Waiting earlier = waiting[target.order()];
    Path path = new Path(builder.leave(), frame, frequency);
    waiting[target.order()] = new Waiting(path, earlier, earlier == null ? 1 : earlier.count + 1);
    waitingNodes += earlier == null ? 1 : 0;
  }

  /** Puts the builder where the paths to a node meet. Null if none is waiting. */
  @Nullable Path begin(Node node) {
    Waiting latest = waiting[node.order()];
    if (latest == null) {
      return null;
    }
    waiting[node.order()] = null;
    waitingNodes--;
    Path[] paths = new Path[latest.count];
    for (Waiting each = latest; each != null; each = each.earlier) {
      paths[each.count - 1] = each.path;
    }
    Path path = paths[0];
    path.frame.prune(node);
    if (paths.length == 1) {
      builder.at(path.block);
    } else {
      path = join(paths);
    }
    Loop loop = node.loop();
    return loop == null ? path : beginLoop(node, loop, path);
  }

  private Path join(Path[] paths) {
    Block meeting = builder.function().newBlock();
    Frame first = paths[0].frame;
    Frame merged = first.copy();
    int[] differing = new int[first.size()];
    int[] byHash = new int[2 * first.size()];
    @Nullable Type[] agreed = new Type[first.size()];
    for (int slot = 0; slot < first.size(); slot++) {
      Type type = unionOfTypes(paths, slot);
      Value value = type == null ? null : commonForm(paths, slot);
      if (value != null) {
        agreed[slot] = type;
      } else if (type != null) {
        value = parameterFor(paths, slot, type, meeting, differing, byHash);
      }
      merged.setSlot(slot, value);
    }
    Header target = new Header(meeting, differing);
    double frequency = 0;
    for (Path path : paths) {
      builder.at(path.block);
      jump(target, path.frame);
      frequency += path.frequency;
    }
    builder.at(meeting);
    for (int slot = 0; slot < agreed.length; slot++) {
      Value value = merged.slot(slot);
      Type type = agreed[slot];
      if (value != null && type != null && !value.type().isWithin(type)) {
        merged.sharpen(value, builder.refine(value, type));
      }
    }
    return new Path(meeting, merged, frequency);
  }

  /** What all paths know about a slot; null if it is dead. */
  private static @Nullable Type unionOfTypes(Path[] paths, int slot) {
    Type type = null;
    for (int i = 0; i < paths.length; i++) {
      Value value = paths[i].frame.slot(slot);
      if (value == null || (type != null && type.kind() != value.kind())) {
        return null;
      }
      type = type == null ? value.type() : type.union(value.type());
    }
    return type;
  }

  /**
   * The most refined value from which the slot derives on all paths, and which therefore dominates
   * their meeting. Null if they hold different values.
   */
  private static @Nullable Value commonForm(Path[] paths, int slot) {
    Value common = paths[0].frame.slot(slot);
    for (int i = 1; i < paths.length && common != null; i++) {
      Value other = paths[i].frame.slot(slot);
      // A refinement is younger than its source, unless that was replaced.
      while (common != other) {
        if (common == null || other == null) {
          return null;
        }
        boolean younger = common.id() > other.id();
        if (younger ? source(common) != null : source(other) == null) {
          common = source(common);
        } else {
          other = source(other);
        }
      }
    }
    return common;
  }

  private static @Nullable Value source(Value value) {
    return value instanceof Instruction instruction ? instruction.refined() : null;
  }

  /**
   * The parameter of an earlier slot that is equal on all paths, or else a new one.
   *
   * @param byHash an open hash table of the parameters' indexes plus one, which never fills up
   */
  private Value parameterFor(
      Path[] paths, int slot, Type type, Block meeting, int[] slots, int[] byHash) {
    int hash = 0;
    for (int i = 0; i < paths.length; i++) {
      hash = (hash + Objects.requireNonNull(paths[i].frame.slot(slot)).id()) * 0x9E3779B9;
    }
    int place = (hash >>> 12) % byHash.length;
    for (; byHash[place] != 0; place = (place + 1) % byHash.length) {
      int index = byHash[place] - 1;
      int same = 0;
      while (same < paths.length
          && paths[same].frame.slot(slot) == paths[same].frame.slot(slots[index])) {
        same++;
      }
      if (same == paths.length) {
        return meeting.parameter(index);
      }
    }
    slots[meeting.parameterCount()] = slot;
    byHash[place] = meeting.parameterCount() + 1;
    return addParameter(meeting, type);
  }

  private Path beginLoop(Node node, Loop loop, Path path) {
    Frame entering = path.frame;
    Frame inside = entering.copy();
    Header header = new Header(builder.function().newBlock(), new int[entering.size()]);
    int stack = entering.localCount() + entering.lockCount();
    for (int slot = 0; slot < entering.size(); slot++) {
      Value value = entering.slot(slot);
      boolean changes =
          slot < entering.localCount() ? loop.changes(slot) : slot >= stack || loop.changesLocks();
      if (value != null && changes) {
        boolean lock = slot >= entering.localCount() && slot < stack;
        header.slots[header.block.parameterCount()] = slot;
        inside.setSlot(
            slot, addParameter(header.block, lock ? Type.NON_NULL : Type.of(value.kind())));
      }
    }
    headers[node.order()] = header;
    jump(header, entering);
    builder.at(header.block);
    return new Path(header.block, inside, path.frequency * loop.trips());
  }

  private Parameter addParameter(Block block, Type type) {
    Parameter parameter = block.addParameter(type);
    if (type.kind() == Kind.I32) {
      intParameters.add(parameter);
    }
    return parameter;
  }

  private void jump(Header header, Frame frame) {
    Value[] arguments = new Value[header.block.parameterCount()];
    for (int i = 0; i < arguments.length; i++) {
      Value value = frame.slot(header.slots[i]);
      Kind kind = header.block.parameter(i).kind();
      // A local can seem live without being defined, beyond a ret that has several successors.
      // And one that is only kept for a debugger may have been reused.
      arguments[i] = value != null && value.kind() == kind ? value : builder.constant(kind, 0);
    }
    builder.jump(header.block, arguments);
  }
}
