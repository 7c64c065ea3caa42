package dev.tenon.hotspot.vm;

import dev.tenon.hotspot.link.Vm;
import dev.tenon.model.Storage;
import dev.tenon.plugin.Machine;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import jdk.vm.ci.code.Architecture;
import jdk.vm.ci.code.CodeCacheProvider;
import jdk.vm.ci.hotspot.HotSpotJVMCIRuntime;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.hotspot.HotSpotResolvedObjectType;
import jdk.vm.ci.hotspot.HotSpotVMConfigAccess;
import jdk.vm.ci.hotspot.VMField;
import jdk.vm.ci.hotspot.VMIntrinsicMethod;
import jdk.vm.ci.meta.ConstantReflectionProvider;
import jdk.vm.ci.meta.JavaConstant;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.MemoryAccessProvider;
import jdk.vm.ci.meta.MetaAccessProvider;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.meta.ResolvedJavaType;
import jdk.vm.ci.runtime.JVMCIBackend;
import org.jspecify.annotations.Nullable;

/** The VM that this bundle runs in. Shared by all compilations, on any thread. */
public final class HotSpotVm implements Vm {
  /** The features that the VM still reports when a flag has switched them off. */
  private static final Map<String, String> SWITCHES =
      Map.of(
          "fma", "UseFMA",
          "popcnt", "UsePopCountInstruction",
          "lzcnt", "UseCountLeadingZerosInstruction",
          "bmi1", "UseBMI1Instructions",
          "bmi2", "UseBMI2Instructions");

  private static @Nullable HotSpotVm instance;

  private final JVMCIBackend backend;
  private final HotSpotVMConfigAccess config;
  private final Machine machine;
  private final Locations locations;
  private final CodeSizes codeSizes = new CodeSizes();
  private final RuntimeStubs stubs = new RuntimeStubs(this);
  private final Map<String, Object> flags = new ConcurrentHashMap<>();
  private final Map<String, Integer> markIds = new ConcurrentHashMap<>();
  private final int klassOffset;
  private final int countersOffset;
  private final int breakpointsOffset;
  private final int blackholeId;
  private final Method constantFlags;
  private final Method statusFlags;
  private volatile @Nullable ResolvedJavaMethod scopedMethod;

  private HotSpotVm() {
    HotSpotJVMCIRuntime runtime = HotSpotJVMCIRuntime.runtime();
    backend = runtime.getHostJVMCIBackend();
    config = new HotSpotVMConfigAccess(runtime.getConfigStore());
    Architecture architecture = backend.getTarget().arch;
    Set<String> features = new HashSet<>();
    for (Object feature : architecture.getFeatures()) {
      features.add(feature.toString().toLowerCase(Locale.ROOT));
    }
    features.removeIf(feature -> SWITCHES.containsKey(feature) && !isSet(SWITCHES.get(feature)));
    String name = architecture.getName().toLowerCase(Locale.ROOT);
    // HotSpot's stubs save no more of a vector register than this flag says.
    int vectorBytes = (int) flag("MaxVectorSize");
    machine =
        new Machine(name.equals("amd64") ? "x86-64" : name, Set.copyOf(features), vectorBytes);
    locations = new Locations(architecture, false);
    klassOffset = (int) value("java_lang_Class::_klass_offset");
    countersOffset = offset("Method::_method_counters");
    breakpointsOffset = offset("MethodCounters::_number_of_breakpoints");
    blackholeId = intrinsicId("<blackhole>");
    constantFlags = flagReader("getConstMethodFlags");
    statusFlags = flagReader("getFlags");
  }

  /** JVMCI reads a method's flags, but has no accessor for those that we need. */
  private static Method flagReader(String name) {
    try {
      Method reader =
          Class.forName("jdk.vm.ci.hotspot.HotSpotResolvedJavaMethodImpl", false, null)
              .getDeclaredMethod(name);
      reader.setAccessible(true);
      return reader;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("this JDK's JVMCI is not the one of JDK 25", e);
    }
  }

  /** The one instance in this bundle. */
  public static synchronized HotSpotVm get() {
    if (instance == null) {
      instance = new HotSpotVm();
    }
    return instance;
  }

  private int intrinsicId(String name) {
    for (VMIntrinsicMethod intrinsic : config.getStore().getIntrinsics()) {
      if (intrinsic.name.equals(name)) {
        return intrinsic.id;
      }
    }
    throw new IllegalStateException("this VM has no intrinsic " + name);
  }

  public Machine machine() {
    return machine;
  }

  public MetaAccessProvider metaAccess() {
    return backend.getMetaAccess();
  }

  public ConstantReflectionProvider constants() {
    return backend.getConstantReflection();
  }

  public CodeCacheProvider codeCache() {
    return backend.getCodeCache();
  }

  /**
   * Whether code should be described between its safepoints too: a flag or an agent asks for that,
   * or the flight recorder has started. That may change, so the flag is not cached.
   */
  boolean isProfiled() {
    return codeCache().shouldDebugNonSafepoints()
        || config.getFlag("FlightRecorder", Boolean.class, false);
  }

  public Locations locations() {
    return locations;
  }

  /** For code that is only inspected, and may be for another machine. */
  public Locations foreignLocations() {
    return new Locations(backend.getTarget().arch, true);
  }

  public CodeSizes codeSizes() {
    return codeSizes;
  }

  /** The address of the {@code Klass} of a class that is not primitive. */
  public long klassOf(ResolvedJavaType type) {
    JavaConstant object = constants().asJavaClass(type);
    return constants()
        .getMemoryAccessProvider()
        .readPrimitiveConstant(JavaKind.Long, object, klassOffset, Long.SIZE)
        .asLong();
  }

  /** An unsigned byte of a class's {@code Klass}. */
  public int klassByte(HotSpotResolvedObjectType type, int offset) {
    MemoryAccessProvider memory = constants().getMemoryAccessProvider();
    return memory.readPrimitiveConstant(JavaKind.Byte, type.klass(), offset, Byte.SIZE).asInt()
        & 0xff;
  }

  /** The primitive at an address outside the heap. */
  long read(JavaKind kind, long address) {
    MemoryAccessProvider memory = constants().getMemoryAccessProvider();
    return memory
        .readPrimitiveConstant(kind, JavaConstant.forLong(address), 0, kind.getBitCount())
        .asLong();
  }

  /** Whether a debugger has set a breakpoint in the method, which only the interpreter heeds. */
  public boolean hasBreakpoint(HotSpotResolvedJavaMethod method) {
    MemoryAccessProvider memory = constants().getMemoryAccessProvider();
    long counters =
        memory
            .readPrimitiveConstant(JavaKind.Long, method.getEncoding(), countersOffset, Long.SIZE)
            .asLong();
    return counters != 0 && read(JavaKind.Char, counters + breakpointsOffset) != 0;
  }

  /** One of the JDK's methods that are marked {@code @Scoped}. */
  ResolvedJavaMethod scopedMethod() {
    ResolvedJavaMethod known = scopedMethod;
    if (known != null) {
      return known;
    }
    Class<?> holder =
        Class.forName(Object.class.getModule(), "jdk.internal.misc.ScopedMemoryAccess");
    for (ResolvedJavaMethod method : metaAccess().lookupJavaType(holder).getDeclaredMethods()) {
      if (((HotSpotResolvedJavaMethod) method).isScoped()) {
        scopedMethod = method;
        return method;
      }
    }
    throw new IllegalStateException("this JDK has no scoped method");
  }

  public boolean isBlackhole(HotSpotResolvedJavaMethod method) {
    return method.intrinsicId() == blackholeId;
  }

  public boolean changesCurrentThread(HotSpotResolvedJavaMethod method) {
    return hasFlag(method, constantFlags, "ConstMethodFlags::_misc_changes_current_thread");
  }

  /**
   * Whether a method that Tenon has adopted may be inlined although the VM says no. As the top
   * tier, we overlook that an earlier generation turned it away. Beside C2, we overlook the command
   * that keeps C2 from inlining it. The JDK's own annotation always holds.
   */
  public boolean mayInlineAdopted(HotSpotResolvedJavaMethod method) {
    return isSet("UseJVMCICompiler")
        ? !method.hasNeverInlineDirective()
        : isSet("Inline") && !hasFlag(method, statusFlags, "MethodFlags::_misc_dont_inline");
  }

  private boolean hasFlag(HotSpotResolvedJavaMethod method, Method reader, String flag) {
    try {
      return ((Integer) reader.invoke(method) & constant(flag)) != 0;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public int offset(String field) {
    return config.getFieldOffset(field, Integer.class);
  }

  @Override
  public long value(String field) {
    VMField found = config.getStore().getFields().get(field);
    if (found != null && found.value instanceof Boolean set) {
      return set ? 1 : 0;
    }
    return config.getFieldValue(field, Long.class);
  }

  @Override
  public boolean has(String field) {
    return config.getStore().getFields().containsKey(field);
  }

  @Override
  public long constant(String name) {
    return config.getConstant(name, Long.class);
  }

  @Override
  public long address(String function) {
    return config.getAddress(function);
  }

  @Override
  public long flag(String name) {
    return flagValue(name, Long.class);
  }

  @Override
  public boolean isSet(String flag) {
    return flagValue(flag, Boolean.class);
  }

  /** The offset of an array's first element. */
  public int arrayBase(Storage element) {
    JavaKind kind =
        element == Storage.REF
            ? JavaKind.Object
            : JavaKind.fromPrimitiveOrVoidTypeChar(element.letter());
    return metaAccess().getArrayBaseOffset(kind);
  }

  /** Most flags take a call into the VM, and none that we read changes. */
  private <T> T flagValue(String name, Class<T> type) {
    Object value = flags.get(name);
    if (value == null) {
      value = config.getFlag(name, type);
      flags.put(name, value);
    }
    return type.cast(value);
  }

  /** The number by which the VM knows a mark in the code. */
  Integer markId(String name) {
    Integer id = markIds.get(name);
    if (id == null) {
      id = (int) constant("CodeInstaller::" + name);
      markIds.put(name, id);
    }
    return id;
  }

  RuntimeStubs stubs() {
    return stubs;
  }
}
