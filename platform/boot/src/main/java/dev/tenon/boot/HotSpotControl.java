package dev.tenon.boot;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import jdk.vm.ci.hotspot.HotSpotCompilationRequest;
import jdk.vm.ci.hotspot.HotSpotJVMCIRuntime;
import jdk.vm.ci.hotspot.HotSpotNmethod;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.hotspot.HotSpotVMConfigAccess;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.runtime.JVMCICompiler;
import org.jspecify.annotations.Nullable;

/**
 * Controls HotSpot through JVMCI.
 *
 * <p>JVMCI's objects hold their classes. So a method is remembered by its name, which also outlasts
 * a redefinition, and an nmethod is held by its method's class and only weakly from outside.
 */
final class HotSpotControl implements VmControl {
  private static final int ORDINARY_ENTRY = JVMCICompiler.INVOCATION_ENTRY_BCI;
  private static final int C1_WITHOUT_PROFILE = 1;
  private static final int C1_WITH_PROFILE = 3;
  private static final int TOP_TIER = 4;

  /** HugeMethodLimit, which a product build does not show. */
  private static final int HUGE_METHOD = 8000;

  private final HotSpotJVMCIRuntime runtime = HotSpotJVMCIRuntime.runtime();
  private final HotSpotVMConfigAccess config = new HotSpotVMConfigAccess(runtime.getConfigStore());

  /** With no C1 and no C2 for it, a method that the VM has given up on never gets any code. */
  private final boolean onlyCompiler =
      isSet("UseJVMCICompiler")
          && (!isSet("TieredCompilation")
              || config.getFlag("CompilationMode", String.class).startsWith("high-only"));

  private final ClassValue<Set<HotSpotNmethod>> anchors =
      new ClassValue<>() {
        @Override
        protected Set<HotSpotNmethod> computeValue(Class<?> holder) {
          return ConcurrentHashMap.newKeySet(2);
        }
      };

  @Override
  public Entry entryOf(Object request) {
    HotSpotCompilationRequest asked = (HotSpotCompilationRequest) request;
    return entry(asked.getMethod(), asked.getEntryBCI());
  }

  @Override
  public Entry entry(Class<?> holder, String name, String descriptor) {
    return new NamedEntry(holder, name, descriptor, ORDINARY_ENTRY);
  }

  private Entry entry(ResolvedJavaMethod method, int bci) {
    return new NamedEntry(holderOf(method), method.getName(), descriptorOf(method), bci);
  }

  @Override
  public List<Entry> warmEntries(Class<?> holder) {
    List<Entry> warm = new ArrayList<>();
    for (ResolvedJavaMethod method : methodsOf(holder)) {
      if (isWarm((HotSpotResolvedJavaMethod) method, ORDINARY_ENTRY)) {
        warm.add(entry(method, ORDINARY_ENTRY));
      }
    }
    return warm;
  }

  @Override
  public Class<?>[] loadedClasses() {
    return Agent.instrumentation().getAllLoadedClasses();
  }

  @Override
  public boolean listsClasses() {
    return Agent.isLoaded();
  }

  @Override
  public List<Standing> standings(Class<?> holder) {
    List<Standing> standings = new ArrayList<>();
    for (ResolvedJavaMethod method : methodsOf(holder)) {
      if (!method.isAbstract() && !method.isNative() && !method.isClassInitializer()) {
        int tier = TOP_TIER;
        while (tier > 0
            && !((HotSpotResolvedJavaMethod) method).hasCodeAtLevel(ORDINARY_ENTRY, tier)) {
          tier--;
        }
        boolean huge = method.getCodeSize() > HUGE_METHOD && isSet("DontCompileHugeMethods");
        standings.add(new Standing(entry(method, ORDINARY_ENTRY).method(), tier, huge));
      }
    }
    return standings;
  }

  /**
   * The recorder sets this flag when it starts. A VM that was built without it has no such flag.
   */
  @Override
  public boolean hasStartedFlightRecorder() {
    return config.getFlag("FlightRecorder", Boolean.class, false);
  }

  @Override
  public Code follow(Object installed) {
    HotSpotNmethod nmethod = (HotSpotNmethod) installed;
    // The VM has its own copy of this log, which is large and holds classes of the host bundle.
    nmethod.setSpeculationLog(null);
    anchors.get(holderOf(nmethod.getMethod())).add(nmethod);
    return new AnchoredCode(nmethod);
  }

  @Override
  public boolean waitsForCompilations() {
    return !isSet("BackgroundCompilation");
  }

  private boolean isSet(String flag) {
    return config.getFlag(flag, Boolean.class);
  }

  private boolean isWarm(HotSpotResolvedJavaMethod method, int bci) {
    return method.hasCodeAtLevel(bci, TOP_TIER)
        || method.hasCodeAtLevel(bci, C1_WITHOUT_PROFILE)
        // A loop that the top tier turned away goes on in the code that profiles it.
        || (bci != ORDINARY_ENTRY && method.hasCodeAtLevel(bci, C1_WITH_PROFILE));
  }

  /** Does not link the class, which could load others. */
  private List<ResolvedJavaMethod> methodsOf(Class<?> holder) {
    return runtime
        .getHostJVMCIBackend()
        .getMetaAccess()
        .lookupJavaType(holder)
        .getAllMethods(false);
  }

  private Class<?> holderOf(ResolvedJavaMethod method) {
    return runtime.getMirror(method.getDeclaringClass());
  }

  private static String descriptorOf(ResolvedJavaMethod method) {
    return method.getSignature().toMethodDescriptor();
  }

  private final class NamedEntry implements Entry {
    private final WeakReference<Class<?>> holder;
    private final String holderName;
    private final String name;
    private final String descriptor;
    private final int bci;

    NamedEntry(Class<?> holder, String name, String descriptor, int bci) {
      this.holder = new WeakReference<>(holder);
      this.holderName = holder.getName();
      this.name = name;
      this.descriptor = descriptor;
      this.bci = bci;
    }

    @Override
    public String method() {
      return holderName + "::" + name + descriptor;
    }

    @Override
    public boolean isLoop() {
      return bci != ORDINARY_ENTRY;
    }

    @Override
    public boolean isUnloaded() {
      return holder.refersTo(null);
    }

    @Override
    public boolean isWarm() {
      HotSpotResolvedJavaMethod method = resolve();
      return method != null && (onlyCompiler || HotSpotControl.this.isWarm(method, bci));
    }

    @Override
    public @Nullable Object request() {
      HotSpotResolvedJavaMethod method = resolve();
      return method == null ? null : new HotSpotCompilationRequest(method, bci, 0);
    }

    private @Nullable HotSpotResolvedJavaMethod resolve() {
      Class<?> type = holder.get();
      if (type != null) {
        for (ResolvedJavaMethod method : methodsOf(type)) {
          if (method.getName().equals(name) && descriptorOf(method).equals(descriptor)) {
            return (HotSpotResolvedJavaMethod) method;
          }
        }
      }
      return null;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof NamedEntry entry
          && bci == entry.bci
          && name.equals(entry.name)
          && descriptor.equals(entry.descriptor)
          && holder.get() == entry.holder.get();
    }

    @Override
    public int hashCode() {
      return Objects.hash(holderName, name, descriptor, bci);
    }
  }

  private final class AnchoredCode implements Code {
    private final WeakReference<HotSpotNmethod> reference;

    AnchoredCode(HotSpotNmethod nmethod) {
      reference = new WeakReference<>(nmethod);
    }

    @Override
    public boolean isInUse() {
      HotSpotNmethod nmethod = reference.get();
      return nmethod != null && nmethod.isValid();
    }

    @Override
    public boolean isFreed() {
      HotSpotNmethod nmethod = reference.get();
      return nmethod == null || nmethod.getAddress() == 0;
    }

    @Override
    public long address() {
      HotSpotNmethod nmethod = reference.get();
      return nmethod == null ? 0 : nmethod.getStart();
    }

    @Override
    public void discard() {
      HotSpotNmethod nmethod = reference.get();
      if (nmethod != null) {
        nmethod.invalidate(true);
        anchors.get(holderOf(nmethod.getMethod())).remove(nmethod);
        reference.clear();
      }
    }
  }
}
