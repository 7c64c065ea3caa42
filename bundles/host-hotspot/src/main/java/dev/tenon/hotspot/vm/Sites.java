package dev.tenon.hotspot.vm;

import dev.tenon.code.Location;
import dev.tenon.code.MachineCode;
import dev.tenon.code.Safepoint;
import dev.tenon.code.Site;
import dev.tenon.hotspot.link.HotSpotCompilation;
import dev.tenon.hotspot.link.JavaCallee;
import dev.tenon.hotspot.link.NativeCallee;
import dev.tenon.hotspot.model.VmMethod;
import dev.tenon.ir.Constant;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.Kind;
import java.util.ArrayList;
import java.util.List;
import jdk.vm.ci.code.DebugInfo;
import jdk.vm.ci.code.ReferenceMap;
import jdk.vm.ci.code.site.Call;
import jdk.vm.ci.code.site.ConstantReference;
import jdk.vm.ci.code.site.DataPatch;
import jdk.vm.ci.code.site.DataSectionReference;
import jdk.vm.ci.code.site.ExceptionHandler;
import jdk.vm.ci.code.site.ImplicitExceptionDispatch;
import jdk.vm.ci.code.site.Infopoint;
import jdk.vm.ci.code.site.InfopointReason;
import jdk.vm.ci.code.site.Mark;
import jdk.vm.ci.hotspot.HotSpotForeignCallTarget;
import jdk.vm.ci.hotspot.HotSpotObjectConstant;
import jdk.vm.ci.hotspot.HotSpotReferenceMap;
import jdk.vm.ci.meta.JavaConstant;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.meta.VMConstant;

/** Translates the sites of one piece of machine code into JVMCI's, with their frames and maps. */
public final class Sites {
  private final HotSpotVm vm;
  private final Locations locations;
  private final MachineCode code;
  private final int guardOffset;

  /** The offset is that of the entry barrier's guard in the code's data. */
  Sites(HotSpotVm vm, Locations locations, MachineCode code, int guardOffset) {
    this.vm = vm;
    this.locations = locations;
    this.code = code;
    this.guardOffset = guardOffset;
  }

  /** The frame area for the {@code BasicLock} of the lock with this many locks outside it. */
  public static FrameArea lockArea(int depth) {
    return new FrameArea("lock" + depth, Long.BYTES);
  }

  static boolean isGuardLoad(Site site) {
    return site instanceof Site.Mark mark && mark.name().equals(HotSpotCompilation.GUARD_LOAD);
  }

  jdk.vm.ci.code.site.Site[] convert() {
    var converted = new ArrayList<jdk.vm.ci.code.site.Site>(code.sites().size());
    SourceRanges ranges = new SourceRanges(code.sites());
    for (Site site : code.sites()) {
      ranges.addBefore(site, converted);
      if (!(site instanceof Site.Note || site instanceof Site.Source)) {
        converted.add(convert(site));
      }
    }
    ranges.addRest(converted);
    return converted.toArray(new jdk.vm.ci.code.site.Site[0]);
  }

  private jdk.vm.ci.code.site.Site convert(Site site) {
    int offset = site.offset();
    if (site instanceof Site.Call call) {
      return call(call);
    } else if (isGuardLoad(site)) {
      DataSectionReference guard = new DataSectionReference();
      guard.setOffset(guardOffset);
      return new DataPatch(offset, guard);
    } else if (site instanceof Site.Mark mark) {
      return new Mark(offset, vm.markId(mark.name()));
    } else if (site instanceof Site.Fault fault) {
      return new ImplicitExceptionDispatch(offset, fault.continuation(), placeOf(fault));
    } else if (site instanceof Site.Poll poll) {
      return new Infopoint(offset, info(poll.safepoint()), InfopointReason.SAFEPOINT);
    } else if (site instanceof Site.Handler handler) {
      return new ExceptionHandler(offset, handler.handler());
    }
    Constant constant = ((Site.Reference) site).constant();
    HotSpotObjectConstant object = (HotSpotObjectConstant) Locations.constant(constant);
    JavaConstant patched = constant.kind() == Kind.NARROW ? object.compress() : object;
    return new DataPatch(offset, new ConstantReference((VMConstant) patched));
  }

  private Call call(Site.Call call) {
    DebugInfo info = call.safepoint() == null ? null : info(call.safepoint());
    if (call.callee() instanceof JavaCallee java) {
      boolean direct = java.route() != JavaCallee.Route.POINTER;
      ResolvedJavaMethod target = ((VmMethod) java.method()).resolved();
      return new Call(target, call.offset(), call.size(), direct, info);
    }
    NativeCallee callee = (NativeCallee) call.callee();
    if (info == null && callee.route() == NativeCallee.Route.RUNTIME) {
      info = new DebugInfo(null);
      info.setReferenceMap(referenceMap(List.of(), List.of()));
    }
    var target = new HotSpotForeignCallTarget(callee.address());
    return new Call(target, call.offset(), call.size(), true, info);
  }

  private DebugInfo info(Safepoint safepoint) {
    DebugInfo info = Frames.describe(safepoint, vm, locations, code.areas());
    info.setReferenceMap(referenceMap(safepoint.references(), safepoint.narrowReferences()));
    return info;
  }

  /**
   * A fault only leads on to its trap. Nothing reads a value here, and only profilers the place.
   */
  private DebugInfo placeOf(Site.Fault fault) {
    DebugInfo info = new DebugInfo(Frames.withoutValues(fault.safepoint().state()));
    info.setReferenceMap(referenceMap(List.of(), List.of()));
    return info;
  }

  private ReferenceMap referenceMap(List<Location> full, List<Location> narrow) {
    int fullCount = full.size();
    var roots = new jdk.vm.ci.code.Location[fullCount + narrow.size()];
    int[] sizes = new int[roots.length];
    for (int i = 0; i < roots.length; i++) {
      boolean isFull = i < fullCount;
      roots[i] = locations.root(isFull ? full.get(i) : narrow.get(i - fullCount));
      sizes[i] = isFull ? Long.BYTES : Integer.BYTES;
    }
    var noBases = new jdk.vm.ci.code.Location[roots.length];
    return new HotSpotReferenceMap(roots, noBases, sizes, Math.max(Long.BYTES, code.vectorBytes()));
  }
}
