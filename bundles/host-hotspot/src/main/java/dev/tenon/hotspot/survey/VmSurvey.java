package dev.tenon.hotspot.survey;

import dev.tenon.code.MachineCode;
import dev.tenon.hotspot.vm.HotSpotVm;
import dev.tenon.hotspot.vm.Locations;
import dev.tenon.platform.Survey;
import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.Machine;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import jdk.vm.ci.hotspot.HotSpotCompilationRequest;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.jspecify.annotations.Nullable;

/** Loads and links a library's classes in this VM, and makes up requests for their methods. */
public final class VmSurvey implements Survey {
  /** Stands for a request of the VM's. */
  public record Request(HotSpotCompilationRequest asked, VmSurvey survey) {}

  final boolean speculating;
  final Machine machine;
  final Locations locations;
  private final HotSpotVm vm;
  private final LibraryLoader loader;
  private final Set<String> builtStubs = ConcurrentHashMap.newKeySet();
  private final AtomicInteger ids = new AtomicInteger();

  /** By class name, then by name and descriptor. */
  private final Map<String, Map<String, ResolvedJavaMethod>> methods = new ConcurrentHashMap<>();

  public VmSurvey(HotSpotVm vm, ClassFiles files, boolean speculating, Machine machine) {
    this.vm = vm;
    this.loader = new LibraryLoader(files);
    this.speculating = speculating;
    this.machine = machine;
    boolean foreign = !machine.architecture().equals(vm.machine().architecture());
    this.locations = foreign ? vm.foreignLocations() : vm.locations();
  }

  @Override
  public @Nullable Obstacle load(String className) {
    Class<?> type;
    try {
      type = loader.loadListed(className);
    } catch (ClassNotFoundException | LinkageError | SecurityException refusal) {
      return obstacle(refusal, "missing supertype", "class cannot be loaded");
    }
    Map<String, ResolvedJavaMethod> declared = new HashMap<>();
    try {
      for (ResolvedJavaMethod method : vm.metaAccess().lookupJavaType(type).getAllMethods(true)) {
        declared.put(method.getName() + method.getSignature().toMethodDescriptor(), method);
      }
    } catch (LinkageError refusal) {
      return obstacle(refusal, "missing class for verification", "class fails verification");
    }
    methods.put(className, declared);
    return null;
  }

  private static Obstacle obstacle(Throwable refusal, String ifMissing, String otherwise) {
    return refusal.getCause() instanceof ClassNotFoundException missing
        ? new Obstacle(ifMissing, "needs " + missing.getMessage())
        : new Obstacle(otherwise, refusal.toString().lines().findFirst().orElseThrow());
  }

  @Override
  public Request request(String className, String methodName, String descriptor, int entryBci) {
    ResolvedJavaMethod method =
        Objects.requireNonNull(
            Objects.requireNonNull(methods.get(className), "the class is not loaded")
                .get(methodName + descriptor),
            "the VM's class lacks the method");
    return new Request(
        new HotSpotCompilationRequest(
            (HotSpotResolvedJavaMethod) method, entryBci, 0, ids.incrementAndGet()),
        this);
  }

  /** Builds a stub once, to see that it can be built. One of the VM's own gives the address. */
  long stub(String name, Supplier<MachineCode> code) {
    if (builtStubs.add(name)) {
      var _ = code.get();
    }
    return vm.value("CompilerToVM::Data::SharedRuntime_ic_miss_stub");
  }

  @Override
  public Depth inspect(Compilation compilation, MachineCode code) {
    return ((SurveyCompilation) compilation).inspect(code);
  }
}
