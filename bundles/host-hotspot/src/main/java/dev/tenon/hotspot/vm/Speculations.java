package dev.tenon.hotspot.vm;

import dev.tenon.hotspot.link.HotSpotCompilation;
import dev.tenon.hotspot.model.VmMethod;
import dev.tenon.ir.Position;
import dev.tenon.ir.Trap;
import java.util.function.Supplier;
import jdk.vm.ci.meta.DeoptimizationAction;
import jdk.vm.ci.meta.DeoptimizationReason;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.meta.SpeculationLog;

/**
 * The bets of one compilation, and those that earlier code of its method lost.
 *
 * <p>HotSpot keeps the log beside the method's profile, and adds to it when a trap names an entry.
 * A bet is keyed by a 64-bit hash of its reason and its inlining path; a collision only costs an
 * optimization.
 */
public final class Speculations {
  private record Key(long hash) implements SpeculationLog.SpeculationReason {
    @Override
    public SpeculationLog.SpeculationReasonEncoding encode(
        Supplier<SpeculationLog.SpeculationReasonEncoding> encodings) {
      SpeculationLog.SpeculationReasonEncoding encoding = encodings.get();
      encoding.addLong(hash);
      return encoding;
    }
  }

  private final HotSpotVm vm;
  private final SpeculationLog log;

  public Speculations(HotSpotVm vm, ResolvedJavaMethod method) {
    this.vm = vm;
    this.log = method.getSpeculationLog();
    log.collectFailedSpeculations();
  }

  public SpeculationLog log() {
    return log;
  }

  public boolean permit(Trap trap) {
    return trap.speculation() == null || log.maySpeculate(key(trap));
  }

  public HotSpotCompilation.TrapWords encode(Trap trap) {
    if (trap.speculation() == null) {
      return new HotSpotCompilation.TrapWords(request(DeoptimizationAction.None, trap), 0);
    }
    // A failed check says all there is to learn. After other traps, new paths need a profile.
    DeoptimizationAction action =
        switch (trap.reason()) {
          case NULL_CHECK, RANGE_CHECK, STORE_CHECK, ZERO_CHECK, SIZE_CHECK, INTRINSIC ->
              DeoptimizationAction.InvalidateRecompile;
          default -> DeoptimizationAction.InvalidateReprofile;
        };
    long entry = vm.metaAccess().encodeSpeculation(log.speculate(key(trap))).asLong();
    return new HotSpotCompilation.TrapWords(request(action, trap), Math.toIntExact(entry));
  }

  /** The reason is for HotSpot's logs and events; our own log does not depend on it. */
  private int request(DeoptimizationAction action, Trap trap) {
    DeoptimizationReason reason =
        switch (trap.reason()) {
          case NULL_CHECK -> DeoptimizationReason.NullCheckException;
          case RANGE_CHECK -> DeoptimizationReason.BoundsCheckException;
          case CAST_CHECK -> DeoptimizationReason.ClassCastException;
          case STORE_CHECK -> DeoptimizationReason.ArrayStoreException;
          case ZERO_CHECK -> DeoptimizationReason.ArithmeticException;
          case UNREACHED -> DeoptimizationReason.UnreachedCode;
          case EXCEPTION -> DeoptimizationReason.NotCompiledExceptionHandler;
          case TYPE_PROFILE, OSR_TYPE -> DeoptimizationReason.TypeCheckedInliningViolated;
          case UNRESOLVED, UNINITIALIZED -> DeoptimizationReason.Unresolved;
          case SIZE_CHECK, LOOP_ENTRY, INTRINSIC, OUT_OF_MEMORY ->
              DeoptimizationReason.RuntimeConstraint;
        };
    return vm.metaAccess().encodeDeoptActionAndReason(action, reason, 0).asInt();
  }

  private static Key key(Trap trap) {
    long hash = trap.reason().name().hashCode();
    for (Position at = trap.speculation(); at != null; at = at.caller()) {
      long step = (long) ((VmMethod) at.method()).resolved().hashCode() << 16 | at.bci();
      hash = (Long.rotateLeft(hash, 29) ^ step) * 0x9E3779B97F4A7C15L;
    }
    return new Key(hash);
  }
}
