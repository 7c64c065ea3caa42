package dev.tenon.target.aarch64.select;

import static dev.tenon.target.aarch64.link.A64Linkage.SECOND_SCRATCH;

import dev.tenon.codegen.emit.Label;
import dev.tenon.ir.Access;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.model.Storage;
import dev.tenon.target.aarch64.asm.Alu;
import dev.tenon.target.aarch64.asm.Atomic;
import dev.tenon.target.aarch64.asm.ConditionCode;
import dev.tenon.target.aarch64.asm.Ordered;
import dev.tenon.target.aarch64.asm.Plain;
import dev.tenon.target.aarch64.asm.Register;
import dev.tenon.target.aarch64.asm.Size;
import dev.tenon.target.aarch64.emit.Emitter;
import org.jspecify.annotations.Nullable;

/**
 * Ordered accesses, atomics and fences.
 *
 * <p>A volatile access is a load-acquire or a store-release, and these are sequentially consistent
 * among themselves. A later <em>plain</em> load may pass the store, so other code that reads the
 * same field with one must have a full fence before it. An atomic is ordered as its load and its
 * store would be, and is no fence.
 */
final class OrderRules {
  /** Each by {@link #strength}. */
  private static final Atomic[] COMPARE = {Atomic.CAS, Atomic.CASA, Atomic.CASL, Atomic.CASAL};

  private static final Atomic[] SWAP = {Atomic.SWP, Atomic.SWPA, Atomic.SWPL, Atomic.SWPAL};
  private static final Atomic[] ADD = {Atomic.LDADD, Atomic.LDADDA, Atomic.LDADDL, Atomic.LDADDAL};

  private static final int ACQUIRES = 1;
  private static final int RELEASES = 2;

  private OrderRules() {}

  static boolean isOrdered(Instruction access) {
    return strength(access) != 0;
  }

  private static int strength(Instruction access) {
    return switch (access.attribute(Access.class).ordering()) {
      case PLAIN, OPAQUE -> 0;
      case ACQUIRE -> ACQUIRES;
      case RELEASE, STORE_STORE -> RELEASES;
      case VOLATILE -> ACQUIRES | RELEASES;
    };
  }

  static void load(Draft draft, Instruction load) {
    Storage storage = load.attribute(Access.class).storage();
    Addressing address = new Addressing(draft, load);
    Slot result = draft.def();
    draft.writes(
        out -> {
          Register to = result.register();
          Register at = address.sum(out);
          address.beforeAccess(out);
          out.asm().ordered(Ordered.LDAR, address.size(), to.isVector() ? SECOND_SCRATCH : to, at);
          if (to.isVector()) {
            out.floats().moveBits(address.size(), to, SECOND_SCRATCH);
          } else if (MemoryRules.isSigned(storage)) {
            BitRules.extend(out.asm(), storage, to, to);
          }
        });
  }

  static void store(Draft draft, Instruction store) {
    Addressing address = new Addressing(draft, store);
    Source value = draft.readOrZero(store.operand(2));
    draft.writes(
        out -> {
          Register at = address.sum(out);
          Register from = value.register();
          if (from.isVector()) {
            out.floats().moveBits(address.size(), SECOND_SCRATCH, from);
            from = SECOND_SCRATCH;
          }
          address.beforeAccess(out);
          out.asm().ordered(Ordered.STLR, address.size(), from, at);
        });
  }

  static void compareAndSwap(Draft draft, Instruction swap) {
    Addressing address = atomicAddress(draft, swap);
    Size size = address.size();
    Source update = draft.readOrZero(swap.operand(3));
    Slot expected = draft.use(swap.operand(2));
    if (draft.features().lse()) {
      Atomic op = COMPARE[strength(swap)];
      draft.defReusing(expected);
      draft.writes(
          out ->
              out.asm().atomic(op, size, expected.register(), update.register(), address.sum(out)));
      return;
    }
    Slot found = draft.defEarly();
    draft.writes(
        out -> {
          Label done = new Label();
          Runnable test =
              () -> {
                out.asm().compare(size, found.register(), expected.register());
                out.asm().jumpIf(ConditionCode.NE, done);
              };
          exclusively(out, swap, address, found, test, update);
          out.bind(done);
        });
  }

  /** {@code swap} and {@code fetch_add}. */
  static void exchange(Draft draft, Instruction exchange) {
    Addressing address = atomicAddress(draft, exchange);
    Size size = address.size();
    Source value = draft.readOrZero(exchange.operand(2));
    if (draft.features().lse()) {
      Atomic op = (exchange.op() == Op.SWAP ? SWAP : ADD)[strength(exchange)];
      Slot found = draft.def();
      draft.writes(
          out -> out.asm().atomic(op, size, value.register(), found.register(), address.sum(out)));
      return;
    }
    Slot found = draft.defEarly();
    if (exchange.op() == Op.SWAP) {
      draft.writes(out -> exclusively(out, exchange, address, found, () -> {}, value));
      return;
    }
    Slot sum = draft.temp();
    draft.writes(
        out -> {
          Runnable add =
              () ->
                  out.asm().alu(Alu.ADD, size, sum.register(), found.register(), value.register());
          exclusively(out, exchange, address, found, add, sum);
        });
  }

  /** A loop of exclusive accesses. It is one machine instruction, so no spill can starve it. */
  private static void exclusively(
      Emitter out,
      Instruction atomic,
      Addressing address,
      Slot found,
      Runnable between,
      Source stored) {
    Ordered load = (strength(atomic) & ACQUIRES) != 0 ? Ordered.LDAXR : Ordered.LDXR;
    Atomic store = (strength(atomic) & RELEASES) != 0 ? Atomic.STLXR : Atomic.STXR;
    Register at = address.sum(out);
    Label retry = out.assembly().code().here();
    out.asm().ordered(load, address.size(), found.register(), at);
    between.run();
    out.asm().atomic(store, address.size(), SECOND_SCRATCH, stored.register(), at);
    out.asm().jumpIfZero(false, Size.WORD, SECOND_SCRATCH, retry);
  }

  private static Addressing atomicAddress(Draft draft, Instruction atomic) {
    Storage storage = atomic.attribute(Access.class).storage();
    if (storage.bytes() < Integer.BYTES || atomic.kind().isFloat()) {
      throw new IllegalArgumentException(
          "there is no " + atomic.op().mnemonic() + " on " + storage);
    }
    return new Addressing(draft, atomic);
  }

  /** Of two fences with only arithmetic between them, one that adds nothing is left out. */
  static void fence(Draft draft, Instruction fence) {
    Plain barrier = barrier(fence);
    Plain next = barrier(nextEvent(fence, true));
    Plain previous = barrier(nextEvent(fence, false));
    boolean covered =
        next == barrier
            || next == Plain.DMB_ISH
            || (previous == Plain.DMB_ISH && barrier != Plain.DMB_ISH);
    if (barrier != null && !covered) {
      draft.writes(out -> out.asm().plain(barrier));
    }
  }

  private static @Nullable Instruction nextEvent(Instruction from, boolean forwards) {
    Instruction at = from;
    do {
      at = forwards ? at.next() : at.previous();
    } while (at != null && at.effect().isRemovable() && !(at.attribute() instanceof Access));
    return at;
  }

  /** A release must also keep earlier loads before later stores, which only the full one does. */
  private static @Nullable Plain barrier(@Nullable Instruction fence) {
    if (fence == null || fence.op() != Op.FENCE) {
      return null;
    }
    return switch (fence.attribute(Ordering.class)) {
      case PLAIN, OPAQUE -> null;
      case ACQUIRE -> Plain.DMB_ISHLD;
      case STORE_STORE -> Plain.DMB_ISHST;
      case RELEASE, VOLATILE -> Plain.DMB_ISH;
    };
  }
}
