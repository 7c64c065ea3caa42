package dev.tenon.hotspot.model;

import dev.tenon.hotspot.vm.HotSpotVm;
import dev.tenon.model.Null;
import dev.tenon.model.Profile;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import jdk.vm.ci.hotspot.HotSpotConstantReflectionProvider;
import jdk.vm.ci.hotspot.HotSpotObjectConstant;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.meta.Assumptions;
import jdk.vm.ci.meta.JavaConstant;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.JavaType;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.meta.ResolvedJavaType;
import jdk.vm.ci.meta.VMConstant;
import org.jspecify.annotations.Nullable;

/**
 * The classes, methods and objects that one compilation has seen, each wrapped once, and what it
 * has assumed about them. Only the {@link Memo} outlives the compilation, so no class is kept from
 * unloading.
 */
public final class Universe {
  /** How many classes, or methods, most compilations stay below. */
  private static final int USUAL = 48;

  final HotSpotVm vm;
  final Predicate<String> adopted;
  final boolean neverRan;
  final Assumptions assumptions = new Assumptions();
  final Memo memo = Memo.current();
  private final @Nullable Function<ResolvedJavaMethod, Profile> madeUpProfiles;
  private final Map<ResolvedJavaType, VmClass> classes = HashMap.newHashMap(USUAL);
  private final Map<ResolvedJavaMethod, VmMethod> methods = HashMap.newHashMap(USUAL);
  private final IdentityHashMap<Object, VmObject> objects = new IdentityHashMap<>();
  private final List<VMConstant> embedded = new ArrayList<>();

  /** Shows the VM as it is, and never changes it. */
  public Universe(HotSpotVm vm, Predicate<String> adopted) {
    this(vm, adopted, null);
  }

  private Universe(
      HotSpotVm vm,
      Predicate<String> adopted,
      @Nullable Function<ResolvedJavaMethod, Profile> madeUpProfiles) {
    this.vm = vm;
    this.adopted = adopted;
    this.madeUpProfiles = madeUpProfiles;
    this.neverRan = madeUpProfiles != null;
  }

  /** Makes up for the interpreter, by {@link Resolution} and with the given profiles. */
  public static Universe ofCodeThatNeverRan(
      HotSpotVm vm, Function<ResolvedJavaMethod, Profile> profiles) {
    return new Universe(vm, _ -> false, profiles);
  }

  public VmClass of(Class<?> type) {
    return of(vm.metaAccess().lookupJavaType(type));
  }

  VmClass of(ResolvedJavaType type) {
    VmClass known = classes.get(type);
    if (known == null) {
      if (neverRan) {
        Resolution.link(type);
      }
      known = new VmClass(this, type);
      classes.put(type, known);
    }
    return known;
  }

  public VmMethod of(ResolvedJavaMethod method) {
    VmMethod known = methods.get(method);
    if (known == null) {
      known = new VmMethod(this, (HotSpotResolvedJavaMethod) method);
      methods.put(method, known);
    }
    return known;
  }

  @Nullable VmClass ifLoaded(@Nullable JavaType type) {
    return type instanceof ResolvedJavaType resolved ? of(resolved) : null;
  }

  /** The same for a type that the code of a class names. */
  @Nullable VmClass ifLoaded(@Nullable JavaType type, VmClass user) {
    return ifLoaded(neverRan && type != null ? Resolution.load(type, user.objectType()) : type);
  }

  Profile profileOf(ResolvedJavaMethod method) {
    return madeUpProfiles == null
        ? new VmProfile(this, method.getProfilingInfo())
        : madeUpProfiles.apply(method);
  }

  /** An array of the compiler's own, as a constant. */
  VmObject constantFor(Object array) {
    return object(((HotSpotConstantReflectionProvider) vm.constants()).forObject(array));
  }

  VmObject object(JavaConstant constant) {
    HotSpotObjectConstant handle = (HotSpotObjectConstant) constant;
    Object object = handle.asObject(Object.class);
    VmObject known = objects.get(object);
    if (known == null) {
      known = new VmObject(this, handle, object, objects.size());
      objects.put(object, known);
    }
    return known;
  }

  /**
   * A constant as a literal of the class model.
   *
   * @param stableDimensions through how many levels of arrays non-default elements are constant
   */
  Object literal(JavaConstant constant, int stableDimensions) {
    return switch (constant.getJavaKind()) {
      case Object ->
          constant.isNull() ? Null.NULL : object(constant).stableThrough(stableDimensions);
      case Long -> Long.valueOf(constant.asLong());
      case Float -> Float.valueOf(constant.asFloat());
      case Double -> Double.valueOf(constant.asDouble());
      default -> Integer.valueOf(constant.asInt());
    };
  }

  /** Records what an answer depends on, and gives the answer. */
  <T> @Nullable T assume(Assumptions.@Nullable AssumptionResult<T> answer) {
    if (answer == null) {
      return null;
    }
    answer.recordTo(assumptions);
    return answer.getResult();
  }

  public Assumptions.Assumption[] assumptions() {
    return assumptions.toArray();
  }

  void embed(VmClass type) {
    embedded.add((VMConstant) type.objectType().klass());
  }

  /** The classes whose pointers were handed out, which the code has to keep alive. */
  public List<VMConstant> embeddedClasses() {
    return embedded;
  }

  static Storage storage(JavaKind kind) {
    return kind == JavaKind.Object ? Storage.REF : Storage.of(kind.getTypeChar());
  }
}
