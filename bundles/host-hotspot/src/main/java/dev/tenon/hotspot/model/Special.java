package dev.tenon.hotspot.model;

import dev.tenon.hotspot.vm.HotSpotVm;
import dev.tenon.model.JavaMethod;
import org.jspecify.annotations.Nullable;

/**
 * The methods whose calls the host builds itself, because the VM gives them another meaning than
 * their bytecode has, or because only the VM's layouts and stubs can make them fast.
 */
public enum Special {
  /** Uses its arguments and does nothing: a reachability fence or a blackhole. */
  KEEP_ALIVE,
  /** Compares a referent without keeping it alive. */
  REFERS_TO,
  /** Drops a referent without keeping it alive. */
  CLEAR,
  /** A function of doubles for which every tier uses the same stub, so that they agree. */
  MATH,
  NANO_TIME,
  TIME_MILLIS,
  CARRIER_THREAD,
  SCOPED_VALUE_CACHE,
  CRC32_BYTE;

  static @Nullable Special of(VmMethod method, HotSpotVm vm) {
    if (method.resolved().intrinsicId() == 0) {
      boolean fence =
          method.holder().javaClass() == java.lang.ref.Reference.class
              && method.name().equals("reachabilityFence");
      return fence ? KEEP_ALIVE : null;
    }
    if (vm.isBlackhole(method.resolved())) {
      return KEEP_ALIVE;
    }
    Special special = byName(method.holder().name(), method.name());
    String stub = special == null ? null : special.stub(method);
    return stub != null && vm.value(stub) == 0 ? null : special;
  }

  private static @Nullable Special byName(String holder, String name) {
    return switch (holder + "." + name) {
      case "java.lang.Thread.ensureMaterializedForStackWalk" -> KEEP_ALIVE;
      case "java.lang.ref.Reference.refersTo0", "java.lang.ref.PhantomReference.refersTo0" ->
          REFERS_TO;
      case "java.lang.ref.Reference.clear0", "java.lang.ref.PhantomReference.clear0" -> CLEAR;
      case "java.lang.Math.sin",
          "java.lang.Math.cos",
          "java.lang.Math.tan",
          "java.lang.Math.tanh",
          "java.lang.Math.cbrt",
          "java.lang.Math.exp",
          "java.lang.Math.log",
          "java.lang.Math.log10",
          "java.lang.Math.pow" ->
          MATH;
      case "java.lang.System.nanoTime" -> NANO_TIME;
      case "java.lang.System.currentTimeMillis" -> TIME_MILLIS;
      case "java.lang.Thread.currentCarrierThread" -> CARRIER_THREAD;
      case "java.lang.Thread.scopedValueCache" -> SCOPED_VALUE_CACHE;
      case "java.util.zip.CRC32.update" -> CRC32_BYTE;
      default -> null;
    };
  }

  /** The VM's field that holds the address of the stub or table to use, if one is needed. */
  public @Nullable String stub(JavaMethod method) {
    return switch (this) {
      case MATH -> "CompilerToVM::Data::d" + method.name();
      case CRC32_BYTE -> "StubRoutines::_crc_table_adr";
      default -> null;
    };
  }
}
