package dev.tenon.hotspot.vm;

import dev.tenon.code.MachineCode;
import dev.tenon.code.Site;
import dev.tenon.code.TrapSite;
import dev.tenon.count.Counters;
import dev.tenon.hotspot.link.HotSpotCompilation;
import dev.tenon.hotspot.model.Universe;
import dev.tenon.hotspot.model.VmClass;
import dev.tenon.hotspot.model.VmCounters;
import dev.tenon.hotspot.model.VmMethod;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Position;
import dev.tenon.ir.Routine;
import dev.tenon.ir.Trap;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import dev.tenon.platform.TrapCounters;
import dev.tenon.plugin.Declined;
import dev.tenon.plugin.Machine;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import jdk.vm.ci.code.BailoutException;
import jdk.vm.ci.code.InstalledCode;
import jdk.vm.ci.code.site.ConstantReference;
import jdk.vm.ci.code.site.DataPatch;
import jdk.vm.ci.hotspot.HotSpotCompilationRequest;
import jdk.vm.ci.hotspot.HotSpotCompiledNmethod;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.meta.VMConstant;

/** One request from HotSpot, from its arrival to the installation of the code. */
public class VmCompilation implements HotSpotCompilation {
  /** The words of an interpreter frame besides locals, stack and monitors, on any machine. */
  private static final int INTERPRETER_FRAME_WORDS = 20;

  private final HotSpotVm vm;
  private final HotSpotCompilationRequest request;
  private final Universe universe;
  private final VmMethod method;
  private final Speculations speculations;
  private final Capabilities capabilities;
  private final Counters counters;
  private final Set<ResolvedJavaMethod> included = new LinkedHashSet<>();
  private final List<TrapSite> traps = new ArrayList<>();
  private int bytecodes;
  private int interpreterFrameBytes;
  private int lockDepth;
  private boolean usesReservedStack;
  private boolean usesUnsafe;

  public VmCompilation(HotSpotVm vm, HotSpotCompilationRequest request, Universe universe) {
    this.vm = vm;
    this.request = request;
    this.universe = universe;
    this.method = universe.of(request.getMethod());
    this.speculations = new Speculations(vm, request.getMethod());
    this.capabilities = Capabilities.of(vm, request);
    this.counters = new VmCounters(universe, method);
    include(method);
  }

  @Override
  public VmMethod method() {
    return method;
  }

  @Override
  public int entryBci() {
    return request.getEntryBCI();
  }

  @Override
  public int id() {
    return request.getId();
  }

  @Override
  public Machine machine() {
    return vm.machine();
  }

  @Override
  public HotSpotVm vm() {
    return vm;
  }

  @Override
  public long stub(Class<?> linkage, String name, Supplier<MachineCode> code) {
    return vm.stubs().address(linkage, name, code);
  }

  @Override
  public VmClass wellKnown(String name) {
    Class<?> type = Class.forPrimitiveName(name);
    if (type == null) {
      type = Class.forName(Object.class.getModule(), name);
    }
    if (type == null) {
      throw new IllegalArgumentException("java.base has no class " + name);
    }
    return universe.of(type);
  }

  @Override
  public boolean maySpeculate(Trap trap) {
    return speculations.permit(trap);
  }

  @Override
  public boolean showsLocals() {
    return capabilities.locals();
  }

  @Override
  public boolean reportsExceptions() {
    return capabilities.exceptions();
  }

  @Override
  public boolean rebuildsWholeVectors() {
    return vm.isSet("EnableVectorSupport");
  }

  @Override
  public boolean provides(Routine routine) {
    return RoutineStubs.provides(vm, routine);
  }

  @Override
  public int arrayBase(Storage element) {
    return vm.arrayBase(element);
  }

  @Override
  public Counters counters() {
    return counters;
  }

  @Override
  public TrapWords encode(Trap trap, Position resumed) {
    long number = TrapCounters.nextNumber();
    traps.add(new TrapSite(number, trap, Objects.requireNonNullElse(trap.speculation(), resumed)));
    return speculations.encode(trap, TrapCounters.nameOf(number));
  }

  @Override
  public boolean isProfiled() {
    return vm.isProfiled();
  }

  @Override
  public List<TrapSite> traps() {
    return traps;
  }

  @Override
  public final void include(JavaMethod inlined) {
    HotSpotResolvedJavaMethod resolved = ((VmMethod) inlined).resolved();
    included.add(resolved);
    bytecodes += inlined.codeSize();
    usesReservedStack |= resolved.hasReservedStackAccess();
  }

  @Override
  public int bytecodes() {
    return bytecodes;
  }

  @Override
  public boolean usesReservedStack() {
    return usesReservedStack && vm.flag("StackReservedPages") > 0;
  }

  @Override
  public long classToAwait() {
    boolean waits =
        entryBci() == METHOD_ENTRY
            && method.is(JavaMethod.Trait.STATIC)
            && !method.holder().isInitialized();
    return waits ? method.holder().pointer() : 0;
  }

  @Override
  public int interpreterFrameBytes() {
    return interpreterFrameBytes;
  }

  /** Notes that the code may have to be replaced by these interpreter frames. */
  public void reserveStackFor(FrameState state) {
    int words = 0;
    for (FrameState frame = state; frame != null; frame = frame.caller()) {
      int stack = Objects.requireNonNull(frame.position().method().bytecode()).maxStack();
      words += INTERPRETER_FRAME_WORDS + frame.localCount() + stack + 2 * frame.lockCount();
    }
    interpreterFrameBytes = Math.max(interpreterFrameBytes, words * Long.BYTES);
    lockDepth = Math.max(lockDepth, state.lockDepth());
  }

  /** Deoptimization takes the locks that the code left out, and needs their areas for that. */
  @Override
  public List<FrameArea> frameAreas() {
    List<FrameArea> areas = new ArrayList<>(List.of(RESCUE_SLOT));
    for (int depth = 0; depth < lockDepth; depth++) {
      areas.add(Sites.lockArea(depth));
    }
    return areas;
  }

  /** Notes that a fault in this code may be a bad raw access, to be reported as an error. */
  public void noteUnsafeAccess() {
    usesUnsafe = true;
  }

  /**
   * Notes that the code touches a memory segment by itself. HotSpot takes code for scoped if it
   * includes any scoped method, and deoptimizes a running frame of such code when a shared arena
   * closes. The interpreter then checks the arena anew.
   */
  public void noteScopedAccess() {
    noteUnsafeAccess();
    included.add(vm.scopedMethod());
  }

  /** The code in JVMCI's terms. Throws {@link Declined} if it is too large. */
  protected final HotSpotCompiledNmethod describe(MachineCode code, Locations locations) {
    if (code.bytes().length > vm.flag("JVMCINMethodSizeLimit")) {
      throw new Declined(Declined.CODE_TOO_LARGE, false);
    }
    // The code names classes by plain addresses. Listing them as data keeps them alive.
    List<VMConstant> classes = universe.embeddedClasses();
    DataPatch[] patches = new DataPatch[classes.size()];
    for (int i = 0; i < patches.length; i++) {
      patches[i] = new DataPatch(i * Long.BYTES, new ConstantReference(classes.get(i)));
    }
    int classBytes = patches.length * Long.BYTES;
    int rescue = Objects.requireNonNull(code.areas().get(RESCUE_SLOT), "no rescue slot");
    return new HotSpotCompiledNmethod(
        "Tenon",
        code.bytes(),
        code.bytes().length,
        new Sites(vm, locations, code, classBytes).convert(),
        universe.assumptions(),
        included.toArray(new ResolvedJavaMethod[0]),
        null,
        new byte[classBytes + guardBytes(code)],
        Long.BYTES,
        patches,
        false,
        code.frameSize(),
        locations.slot(rescue, Kind.I64),
        method.resolved(),
        entryBci(),
        id(),
        request.getJvmciEnv(),
        usesUnsafe);
  }

  private static int guardBytes(MachineCode code) {
    for (Site site : code.sites()) {
      if (Sites.isGuardLoad(site)) {
        return Long.BYTES;
      }
    }
    return 0;
  }

  @Override
  public InstalledCode install(MachineCode code) {
    HotSpotCompiledNmethod compiled = describe(code, vm.locations());
    InstalledCode installed;
    try {
      installed =
          vm.codeCache().installCode(method.resolved(), compiled, null, speculations.log(), true);
    } catch (BailoutException refusal) {
      throw new Declined(reasonFor(String.valueOf(refusal.getMessage())), !refusal.isPermanent());
    }
    if (entryBci() == METHOD_ENTRY) {
      vm.codeSizes().record(method.resolved(), code.bytes().length);
    }
    return installed;
  }

  private static String reasonFor(String refusal) {
    if (refusal.contains("cache is full")) {
      return "code cache full";
    }
    return refusal.contains("too large") ? Declined.CODE_TOO_LARGE : "outdated while compiling";
  }
}
