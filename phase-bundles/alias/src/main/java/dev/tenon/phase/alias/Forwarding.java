package dev.tenon.phase.alias;

import dev.tenon.explain.Remark;
import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Constant;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Position;
import dev.tenon.ir.Value;
import dev.tenon.phase.alias.History.Event;
import dev.tenon.plugin.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Replaces each read by what its place is known to hold, and removes each write of what it holds
 * already. This is the policy; {@link Search} and {@link Web} are the mechanism.
 *
 * <pre>loop(i) { a[i] = f(a[i-1]) }   =>   loop(i, x = a[i-1]) { x = a[i] = f(x) }</pre>
 */
final class Forwarding implements Web.Reloadable {
  /** What is asked for. */
  record Wanted(boolean reads, boolean reloads, boolean writes) {}

  private final Function function;
  private final History history;
  private final Flow flow;
  private final Context context;
  private final Wanted wanted;
  private final Builder builder;
  private final Search search;
  private final Reloads reloads;
  private @Nullable Position position;
  private int reads;
  private int parameters;
  private int writes;

  Forwarding(
      Function function, History history, Flow flow, int reach, Wanted wanted, Context context) {
    this.function = function;
    this.history = history;
    this.flow = flow;
    this.context = context;
    this.wanted = wanted;
    builder = new Builder(function);
    search = new Search(function, history, flow, reach);
    reloads = new Reloads(builder, history, flow);
  }

  /** Any order is right. In reverse post-order, what one read finds helps those that use it. */
  void run() {
    List<Block> blocks = new ArrayList<>(function.blocks());
    context.stress().shuffle(blocks);
    for (Block block : blocks) {
      position = null;
      for (Instruction at = block.first(); at != null; at = at.next()) {
        FrameState state = at.state();
        position = state == null ? position : state.position();
        Event event = history.of(at);
        if (event != null && event.address != null) {
          visit(event);
        }
      }
    }
  }

  private void visit(Event event) {
    Address address = Objects.requireNonNull(event.address);
    if (address.form() != Address.Form.FIELD) {
      // Its index may have been a read, whose replacement can be taken apart.
      address = Objects.requireNonNull(history.addressOf(event.instruction));
      event.address = address;
    }
    if (event.isWrite()) {
      if (wanted.writes() && mayChangeNothing(event.instruction, address)) {
        removeIfIdle(event, address);
      }
    } else if (wanted.reads() && isReusable(event.instruction) && mayBeKnown(event, address)) {
      replaceIfKnown(event, address);
    }
  }

  /** A reference that is read by its address may be a referent, which the collector clears. */
  private static boolean isReusable(Instruction read) {
    return !(read.kind().isReference()
        && read.attribute() instanceof Access access
        && access.alias().equals(Access.ANY));
  }

  private boolean mayBeKnown(Event read, Address address) {
    return history.repeats().mayInclude(address)
        || address.isInNewObject()
        || flow.mayComeRoundTo(read.instruction.block(), address);
  }

  private void replaceIfKnown(Event event, Address address) {
    Instruction read = event.instruction;
    Web web = new Web(read, search.from(event, address), flow);
    if (!web.plan(this)) {
      if (search.ranOut()) {
        declined(address, "the search for its value is out of reach");
      } else if (search.foundAccess()) {
        declined(address, "some paths lack its value, and reading it there is unsafe or dear");
      }
      return;
    }
    String objection = web.objection();
    if (objection != null) {
      declined(address, objection);
      return;
    }
    Value value = web.build(builder, reloads);
    history.repeats().rename(read, value.unrefined());
    builder.before(read);
    builder.replace(
        read, value.type().isWithin(read.type()) ? value : builder.refine(value, read.type()));
    reads++;
    parameters += web.mergeCount();
  }

  /**
   * An element is read ahead only before a loop that stores it. That is where waiting for memory
   * costs most, and a loop that just reads is better left free of values that go round.
   */
  @Override
  public boolean allows(Source merge, int predecessor) {
    Source input = Objects.requireNonNull(merge.inputs)[predecessor];
    boolean worthwhile =
        input.address.form() != Address.Form.ELEMENT
            || (search.foundWrite() && flow.entersLoop(merge.block.predecessor(predecessor)));
    return wanted.reloads() && worthwhile && reloads.isSafe(input);
  }

  /** Only two kinds are worth a search: zero for a new object, and a value that is put back. */
  private boolean mayChangeNothing(Instruction write, Address address) {
    if (!function.compilation().hasRuntime() && !address.isInNewObject()) {
      return false; // It may be the last sign that a table, whose reads were folded, is written.
    }
    Value stored = write.operand(write.operandCount() - 1).unrefined();
    if (stored instanceof Constant constant) {
      return constant.bits() == 0 && constant.object() == null && address.isInNewObject();
    }
    Event origin = stored instanceof Instruction read ? history.of(read) : null;
    return !address.isFleeting()
        && origin != null
        && origin.address != null
        && origin.address.isSame(address);
  }

  private void removeIfIdle(Event event, Address address) {
    Instruction write = event.instruction;
    Web web = new Web(write, search.from(event, address), flow);
    Value held = web.plan((_, _) -> false) ? web.onlyValue() : null;
    if (held != null && held.unrefined() == write.operand(write.operandCount() - 1).unrefined()) {
      write.remove();
      writes++;
    }
  }

  private void declined(Address address, String reason) {
    if (context.detailing()) {
      context.remark(Remark.Kind.DETAIL, position, "kept a read of " + address + ": " + reason);
    }
  }

  /** Completes the reloads, after which the {@link Flow} is out of date, and reports. */
  void finish() {
    reloads.finish();
    if (context.detailing() && reads > 0) {
      context.remark(
          Remark.Kind.DETAIL,
          null,
          "reads removed: "
              + reads
              + ", parameters: "
              + parameters
              + ", reloads: "
              + reloads.count());
    }
    if (context.detailing() && writes > 0) {
      context.remark(Remark.Kind.DETAIL, null, "writes that change nothing: " + writes);
    }
  }
}
