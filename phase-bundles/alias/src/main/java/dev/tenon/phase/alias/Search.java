package dev.tenon.phase.alias;

import dev.tenon.ir.Block;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.phase.alias.History.Event;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Walks back from an access along all paths, to whatever last told or changed the contents of its
 * place.
 *
 * <p>The address is restated at each edge, so round a loop {@code a[i - 1]} becomes {@code a[i]}. A
 * block is visited for one address only. Each search has a fixed number of steps, which keeps the
 * phase linear; what it does not reach is unknown.
 */
final class Search {
  private final Function function;
  private final History history;
  private final Flow flow;
  private final int reach;
  private final @Nullable Source[] atEnd;
  private final List<Source> sources = new ArrayList<>();
  private int stepsLeft;
  private boolean foundAccess;
  private boolean foundWrite;

  Search(Function function, History history, Flow flow, int reach) {
    this.function = function;
    this.history = history;
    this.flow = flow;
    this.reach = reach;
    this.atEnd = new Source[function.blockCount()];
  }

  /**
   * The sources that were met, the nearer ones first. The very first is that just before the
   * access. The list is good until the next search.
   */
  List<Source> from(Event access, Address address) {
    for (int i = 0; i < sources.size(); i++) {
      atEnd[sources.get(i).block.id()] = null;
    }
    sources.clear();
    stepsLeft = reach;
    foundAccess = false;
    foundWrite = false;
    sources.add(new Source(access.instruction.block(), address));
    for (int i = 0; i < sources.size() && stepsLeft > 0; i++) {
      Source source = sources.get(i);
      boolean open = i == 0 || atEnd[source.block.id()] == source;
      if (open && leavesAlone(source, i == 0 ? access.previous : history.lastIn(source.block))) {
        inherit(source);
      }
    }
    return sources;
  }

  /** Whether the last search met another access of the place on some path. */
  boolean foundAccess() {
    return foundAccess;
  }

  /** Whether one of those was a write. */
  boolean foundWrite() {
    return foundWrite;
  }

  boolean ranOut() {
    return stepsLeft <= 0;
  }

  /** Goes back to the start of the block, unless the contents are found or lost on the way. */
  private boolean leavesAlone(Source source, @Nullable Event last) {
    Address address = source.address;
    for (Event event = last; event != null; event = event.previous) {
      Instruction at = event.instruction;
      if (--stepsLeft <= 0) {
        return false;
      }
      if (event.isWrite() && !at.isPlaced()) {
        continue; // It changed nothing, and is gone.
      }
      if (event.address != null && event.address.isSame(address)) {
        foundAccess = true;
        foundWrite |= event.isWrite();
        source.becomeFound(event.isWrite() ? keptBy(at, address) : at.current());
        return false;
      }
      if (Address.isAllocation(at) && address.isClearedBy(at)) {
        source.becomeFound(function.constant(Kind.of(address.storage()), 0));
        return false;
      }
      if (mayChange(event, address)) {
        return false;
      }
    }
    return true;
  }

  private static Value keptBy(Instruction store, Address address) {
    Value stored = store.operand(store.operandCount() - 1);
    boolean whole = stored.kind() != Kind.I32 || stored.type().isWithin(Type.of(address.storage()));
    return whole ? stored : store;
  }

  private boolean mayChange(Event event, Address address) {
    if (address.isFleeting() && History.isSafepoint(event.instruction)) {
      return true;
    }
    if (event.changed == null) {
      return false;
    }
    return event.address == null
        ? event.changed.overlaps(address.aliasClass())
        : event.address.mayOverlap(address, flow);
  }

  private void inherit(Source source) {
    Block block = source.block;
    Address address = source.address;
    int count = block.predecessorCount();
    if (count == 0
        || address.isComputedIn(block)
        || (address.isFleeting() && flow.isReentered(block))) {
      return;
    }
    stepsLeft -= count;
    if (stepsLeft <= 0) {
      return;
    }
    Source[] inputs = new Source[count];
    for (int p = 0; p < count; p++) {
      Edge edge = block.predecessor(p);
      Address earlier = address.before(edge);
      inputs[p] =
          earlier == address && flow.endsHarmlessIteration(edge, address)
              ? source
              : sourceAtEnd(edge.source(), earlier);
    }
    source.inputs = inputs;
    source.available = true;
  }

  private Source sourceAtEnd(Block block, Address address) {
    Source known = atEnd[block.id()];
    if (known != null && known.address.isSame(address)) {
      return known;
    }
    Source source = new Source(block, address);
    sources.add(source);
    if (known == null) {
      atEnd[block.id()] = source;
    }
    return source;
  }
}
