package dev.tenon.phase.intrinsics;

import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Op;
import dev.tenon.ir.Routine;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.HeapObject;

/**
 * Identity hashes, notification, the current thread, reachability, and the hints that method
 * handles give a compiler.
 */
final class RuntimeIntrinsics {
  private static final String THREAD = "java.lang.Thread";
  private static final String HANDLES = "java.lang.invoke.MethodHandleImpl";
  private static final double NULL_PROBABILITY = 0.05;

  private RuntimeIntrinsics() {}

  static void addTo(Table table) {
    Intrinsic identityHash = (site, _) -> identityHash(site);
    table.add("java.lang.Object", "hashCode", "()I", identityHash);
    table.add("java.lang.System", "identityHashCode", "(Ljava/lang/Object;)I", identityHash);
    table.add("java.lang.Object", "notify", "()V", waking(Routine.NOTIFY));
    table.add("java.lang.Object", "notifyAll", "()V", waking(Routine.NOTIFY_ALL));
    table.add(THREAD, "currentThread", "()Ljava/lang/Thread;", (site, _) -> currentThread(site));
    table.add(THREAD, "onSpinWait", "()V", (site, _) -> spinWait(site));
    table.add(
        "java.lang.ref.Reference",
        "reachabilityFence",
        "(Ljava/lang/Object;)V",
        (site, _) -> keepAlive(site));
    table.add(HANDLES, "isCompileConstant", "(Ljava/lang/Object;)Z", (site, _) -> isConstant(site));
    table.add(HANDLES, "profileBoolean", "(Z[I)Z", (site, _) -> profiled(site));
  }

  private static boolean identityHash(CallSite site) {
    Builder builder = site.builder();
    Value object = site.argument(0);
    if (object.type().isNull()) {
      return Sites.give(site, builder.i32(0));
    }
    if (!object.type().isNonNull()) {
      site.returnsIf(builder.compare(Condition.EQ, object, 0), NULL_PROBABILITY, builder.i32(0));
      object = builder.refine(object, Type.NON_NULL);
    }
    Value hash = builder.op(Op.PEEK_HASH, object);
    SlowPath slow = new SlowPath(site);
    slow.unless(builder.compare(Condition.NE, hash, 0));
    slow.finish(hash);
    return true;
  }

  private static Intrinsic waking(Routine routine) {
    return (site, context) -> {
      if (!Sites.hasRoutine(site, context, routine)) {
        return false;
      }
      SlowPath slow = new SlowPath(site);
      slow.attempt(routine, site.argument(0));
      slow.finish(null);
      return true;
    };
  }

  private static boolean currentThread(CallSite site) {
    Type type = Type.object(Sites.compilation(site).wellKnown(THREAD), false, Type.Nullness.NEVER);
    return Sites.give(site, site.builder().emit(Op.CURRENT_THREAD, type, null, null));
  }

  private static boolean spinWait(CallSite site) {
    site.builder().op(Op.SPIN_WAIT);
    return Sites.give(site, null);
  }

  private static boolean keepAlive(CallSite site) {
    if (!site.argument(0).type().isNull()) {
      site.builder().op(Op.KEEP_ALIVE, site.argument(0));
    }
    return Sites.give(site, null);
  }

  /**
   * A handle that chooses between two others counts each outcome in an array of its own. That is
   * the only profile of the choice, as all such handles share their bytecode.
   */
  private static boolean profiled(CallSite site) {
    Value outcome = site.argument(0);
    HeapObject counts = site.argument(1).unrefined() instanceof Constant c ? c.object() : null;
    if (outcome instanceof Constant
        || counts == null
        || !(counts.peekElement(0) instanceof Integer no)
        || !(counts.peekElement(1) instanceof Integer yes)
        || (no == 0 && yes == 0)) {
      return Sites.give(site, outcome);
    }
    Builder builder = site.builder();
    Trap trap = new Trap(Trap.Reason.UNREACHED, site.state().position());
    if ((no == 0 || yes == 0) && Sites.compilation(site).maySpeculate(trap)) {
      Condition seen = no == 0 ? Condition.NE : Condition.EQ;
      builder.guard(builder.compare(seen, outcome, 0), trap, site.state());
      return Sites.give(site, builder.i32(no == 0 ? 1 : 0));
    }
    double share = (yes + 1.0) / (yes + 2.0 + no);
    site.returnsIf(builder.compare(Condition.NE, outcome, 0), share, builder.i32(1));
    return Sites.give(site, builder.i32(0));
  }

  private static boolean isConstant(CallSite site) {
    return Sites.give(site, site.builder().bool(site.argument(0).unrefined() instanceof Constant));
  }
}
