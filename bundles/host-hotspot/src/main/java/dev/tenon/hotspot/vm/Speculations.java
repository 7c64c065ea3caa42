package dev.tenon.hotspot.vm;

import dev.tenon.hotspot.link.HotSpotCompilation;
import dev.tenon.hotspot.model.VmMethod;
import dev.tenon.ir.Position;
import dev.tenon.ir.Trap;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import jdk.vm.ci.hotspot.HotSpotSpeculationLog;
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

  private static final Field ENCODINGS = listOfTheLog("speculations");
  private static final Field REASONS = listOfTheLog("speculationReasons");

  private final HotSpotVm vm;
  private final SpeculationLog log;
  private final int lengthBits;
  private final List<byte[]> encodings = new ArrayList<>();
  private final List<Key> reasons = new ArrayList<>();

  public Speculations(HotSpotVm vm, ResolvedJavaMethod method) {
    this.vm = vm;
    this.log = method.getSpeculationLog();
    lengthBits = (int) vm.constant("JVMCINMethodData::SPECULATION_LENGTH_BITS");
    log.collectFailedSpeculations();
    try {
      ENCODINGS.set(log, encodings);
      REASONS.set(log, reasons);
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException("the fields were made accessible", impossible);
    }
  }

  private static Field listOfTheLog(String name) {
    try {
      Field field = HotSpotSpeculationLog.class.getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException missing) {
      throw new IllegalStateException("this JDK's speculation log has no " + name, missing);
    }
  }

  public SpeculationLog log() {
    return log;
  }

  public boolean permit(Trap trap) {
    return trap.speculation() == null || log.maySpeculate(key(trap));
  }

  /** The name goes where HotSpot has room for a compiler's own number. */
  public HotSpotCompilation.TrapWords encode(Trap trap, int name) {
    if (trap.speculation() == null) {
      return new HotSpotCompilation.TrapWords(request(DeoptimizationAction.None, trap, name), 0);
    }
    // A failed check says all there is to learn. After other traps, new paths need a profile.
    DeoptimizationAction action =
        switch (trap.reason()) {
          case NULL_CHECK, RANGE_CHECK, STORE_CHECK, ZERO_CHECK, SIZE_CHECK, INTRINSIC, THRESHOLD ->
              DeoptimizationAction.InvalidateRecompile;
          default -> DeoptimizationAction.InvalidateReprofile;
        };
    return new HotSpotCompilation.TrapWords(request(action, trap, name), enter(key(trap)));
  }

  /**
   * Adds a bet to the log, and gives its offset and length among the encodings. The log's own
   * {@code speculate} would compare each bet with all the earlier ones.
   */
  private int enter(Key key) {
    int offset = encodings.size() * Long.BYTES;
    encodings.add(ByteBuffer.allocate(Long.BYTES).putLong(key.hash).array());
    reasons.add(key);
    return offset << lengthBits | Long.BYTES;
  }

  /** The reason is for HotSpot's logs and events; our own log does not depend on it. */
  private int request(DeoptimizationAction action, Trap trap, int name) {
    DeoptimizationReason reason =
        switch (trap.reason()) {
          case NULL_CHECK -> DeoptimizationReason.NullCheckException;
          case RANGE_CHECK -> DeoptimizationReason.BoundsCheckException;
          case CAST_CHECK -> DeoptimizationReason.ClassCastException;
          case STORE_CHECK -> DeoptimizationReason.ArrayStoreException;
          case ZERO_CHECK -> DeoptimizationReason.ArithmeticException;
          case UNREACHED -> DeoptimizationReason.UnreachedCode;
          case EXCEPTION -> DeoptimizationReason.NotCompiledExceptionHandler;
          case TYPE_PROFILE, OSR_TYPE, SPECIES, FLAT_ARRAY, VALUE_IDENTITY ->
              DeoptimizationReason.TypeCheckedInliningViolated;
          case UNRESOLVED, UNINITIALIZED -> DeoptimizationReason.Unresolved;
          case SIZE_CHECK,
              LOOP_ENTRY,
              LOOP_PATH,
              LONG_LOOP,
              RANGE_PREDICATE,
              INTRINSIC,
              OUT_OF_MEMORY,
              THRESHOLD ->
              DeoptimizationReason.RuntimeConstraint;
        };
    return vm.metaAccess().encodeDeoptActionAndReason(action, reason, name).asInt();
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
