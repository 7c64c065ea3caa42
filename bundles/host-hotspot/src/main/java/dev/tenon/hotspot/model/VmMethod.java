package dev.tenon.hotspot.model;

import dev.tenon.hotspot.model.Memo.Question;
import dev.tenon.model.Bytecode;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Profile;
import dev.tenon.model.Storage;
import dev.tenon.platform.CountStore;
import dev.tenon.platform.MethodCounts;
import java.util.List;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import org.jspecify.annotations.Nullable;

/** A method of the running VM. */
public final class VmMethod implements JavaMethod {
  private final Universe universe;
  private final HotSpotResolvedJavaMethod method;
  private final VmClass holder;
  private @Nullable MethodFacts facts;
  private @Nullable Bytecode bytecode;
  private @Nullable Profile profile;
  private @Nullable Boolean inlinable;
  private int codeSize;

  // Sets of traits, by their ordinals.
  private int traitsAsked;
  private int traitsFound;

  VmMethod(Universe universe, HotSpotResolvedJavaMethod method) {
    this.universe = universe;
    this.method = method;
    this.holder = universe.of(method.getDeclaringClass());
  }

  public HotSpotResolvedJavaMethod resolved() {
    return method;
  }

  /** What the VM does for a call of this method instead of running its body, if anything. */
  public @Nullable Special special() {
    return Special.of(this, universe.vm);
  }

  @Override
  public VmClass holder() {
    return holder;
  }

  @Override
  public String name() {
    return method.getName();
  }

  @Override
  public String descriptor() {
    return facts().descriptor();
  }

  @Override
  public boolean is(Trait trait) {
    int bit = 1 << trait.ordinal();
    if ((traitsAsked & bit) == 0) {
      traitsAsked |= bit;
      traitsFound |= has(trait) ? bit : 0;
    }
    return (traitsFound & bit) != 0;
  }

  private boolean has(Trait trait) {
    return switch (trait) {
      case STATIC -> method.isStatic();
      case BOUND -> method.canBeStaticallyBound();
      case ABSTRACT -> method.isAbstract();
      case NATIVE -> method.isNative();
      case SYNCHRONIZED -> method.isSynchronized();
      case CONSTRUCTOR -> method.isConstructor();
      case FORCE_INLINE -> method.shouldBeInlined() && isInlinable();
      case NEVER_INLINE -> !isInlinable();
      case CALLER_SENSITIVE -> method.isCallerSensitive();
      case RELAY -> method.ignoredBySecurityStackWalk();
    };
  }

  /**
   * A special method stays a call until lowering, which gives it its meaning. One that changes the
   * current thread keeps its frame, so that nothing known about the thread is carried across it.
   * The VM would refuse code that includes a breakpoint, yet it vouches for any forced method.
   */
  private boolean isInlinable() {
    if (inlinable == null) {
      inlinable =
          codeSize() > 0
              && special() == null
              && (vmWouldInline()
                  || (universe.adopted.test(fullName()) && universe.vm.mayInlineAdopted(method)))
              && !universe.vm.changesCurrentThread(method)
              && !universe.vm.hasBreakpoint(method);
    }
    return inlinable;
  }

  private boolean vmWouldInline() {
    return method.isForceInline() ? !method.hasNeverInlineDirective() : method.canBeInlined();
  }

  @Override
  public List<Storage> parameters() {
    return facts().parameters();
  }

  @Override
  public @Nullable JavaClass parameterType(int index) {
    int declared = method.isStatic() ? index : index - 1;
    return declared < 0
        ? holder
        : universe.ifLoaded(
            method.getSignature().getParameterType(declared, holder.objectType()), holder);
  }

  @Override
  public Storage result() {
    return facts().result();
  }

  @Override
  public @Nullable JavaClass resultType() {
    return universe.ifLoaded(method.getSignature().getReturnType(holder.objectType()), holder);
  }

  @Override
  public String fullName() {
    return facts().fullName();
  }

  @Override
  public @Nullable String sourceFile() {
    return facts().sourceFile(holder);
  }

  @Override
  public int lineNumber(int bci) {
    return facts().lines().lineOf(bci);
  }

  @Override
  public int codeSize() {
    if (codeSize == 0) {
      codeSize = Math.max(0, method.getCodeSize());
    }
    return codeSize;
  }

  @Override
  public @Nullable Bytecode bytecode() {
    if (bytecode == null && codeSize() > 0) {
      bytecode = new VmBytecode(universe, this);
    }
    return bytecode;
  }

  @Override
  public Profile profile() {
    if (profile == null) {
      Profile earlier = universe.profileOf(method);
      MethodCounts counts = counts();
      profile = counts == null ? earlier : new CountedProfile(universe, earlier, counts);
    }
    return profile;
  }

  /** What compiled code has counted in it, or null if none has counters for it. */
  @Nullable MethodCounts counts() {
    return CountStore.find(holder.javaClass(), this);
  }

  @Override
  public int compiledSize() {
    return universe.vm.codeSizes().of(method);
  }

  private MethodFacts facts() {
    if (facts == null) {
      facts =
          universe.memo.find(Question.METHOD_FACTS, method) instanceof MethodFacts known
              ? known
              : universe.memo.keep(
                  Question.METHOD_FACTS, method, new MethodFacts(method, holder.name()));
    }
    return facts;
  }

  @Override
  public String toString() {
    return fullName();
  }
}
