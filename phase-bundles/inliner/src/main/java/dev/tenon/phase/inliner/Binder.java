package dev.tenon.phase.inliner;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Invocation;
import dev.tenon.ir.Op;
import dev.tenon.ir.Position;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Profile;
import dev.tenon.phase.inliner.Receivers.Case;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns one virtual or interface call into direct ones: by the receiver's type, by the loaded class
 * hierarchy, by what a new object was given, or by the receivers in the profile.
 *
 * <p>Verification proves that the receiver of a virtual call is of the class that the bytecode
 * names. It proves nothing of the kind for an interface, so there only a known type or a test does.
 */
final class Binder {
  /** Ends the current path with a bound form of the call. */
  interface Sink {
    void build(CallSite bound, Binding binding);

    /** So much of the call's flow passes all the tests, and gets the unbound call. */
    void leave(double share);
  }

  /** So many targets of one call are inlined like any callee. Further ones must be small. */
  private static final int MAIN_TARGETS = 2;

  private final CallSite site;
  private final Sink sink;
  private final Builder builder;
  private final Value receiver;
  private final JavaClass referenced;

  /** The narrowest type that the receiver has, unless the call throws. */
  private final JavaClass narrowest;

  /** Whether the receiver is certain to be of that type. */
  private final boolean proven;

  Binder(CallSite site, Sink sink) {
    this.site = site;
    this.sink = sink;
    this.builder = site.builder();
    this.receiver = site.argument(0);
    this.referenced = site.invocation().referenced();
    JavaClass bound = receiver.type().bound();
    boolean within = bound != null && bound.isSubtypeOf(referenced);
    this.narrowest = bound != null && within ? bound : referenced;
    this.proven = within || site.invocation().dispatch() == Invocation.Dispatch.VIRTUAL;
  }

  /**
   * Builds the call and says true, or builds nothing and says false.
   *
   * @param mayTest whether the call runs often enough to be worth a test of the receiver
   * @param hot whether it is worth several
   */
  boolean bind(boolean mayTest, boolean hot) {
    JavaMethod declared = site.method();
    if (proven && declared.is(JavaMethod.Trait.BOUND)) {
      return call(declared, receiver, Binding.TYPE, 1);
    }
    if (receiver.type().exact()) {
      JavaMethod target =
          narrowest.equals(receiver.type().bound()) ? narrowest.select(declared) : null;
      return target != null && call(target, receiver, Binding.TYPE, 1);
    }
    if (proven && byHierarchy()) {
      return true;
    }
    // A test for the profiled class is cheaper than one for an interface, and shows more.
    return mayTest && (byConstructor() || byProfile(hot) || (!proven && byImplementor()));
  }

  private boolean byHierarchy() {
    JavaClass only = narrowest.isInterface() ? narrowest.assumeExactClass() : null;
    JavaMethod target = onlyTarget(only);
    if (target == null) {
      return false;
    }
    Value known = only == null ? receiver : builder.refine(receiver, Type.exactly(only));
    return call(target, asReceiverOf(target, known), Binding.HIERARCHY, 1);
  }

  /** Binds an interface call by hierarchy, behind a guard that the receiver implements it. */
  private boolean byImplementor() {
    Trap trap = speculation(Trap.Reason.CAST_CHECK);
    if (trap == null) {
      return false;
    }
    JavaClass only = referenced.assumeExactClass();
    JavaMethod target = onlyTarget(only);
    if (target == null) {
      return false;
    }
    JavaClass tested = target.holder().isSubtypeOf(referenced) ? target.holder() : referenced;
    Value passes =
        only == null
            ? builder.opWith(Op.INSTANCE_OF, tested, receiver)
            : builder.opWith(Op.HAS_CLASS, only, receiver);
    Type shown = only == null ? instanceOf(tested) : Type.exactly(only);
    Value checked = builder.guard(passes, trap, site.state(), receiver, shown);
    return call(target, asReceiverOf(target, checked), Binding.HIERARCHY, 1);
  }

  /** A host may know an interface's only class, and yet not answer for its methods. */
  private @Nullable JavaMethod onlyTarget(@Nullable JavaClass onlyClass) {
    JavaMethod declared = site.method();
    return onlyClass == null ? narrowest.assumeOnlyTarget(declared) : onlyClass.select(declared);
  }

  /** The method that is selected is always one of the receiver's own supertypes. */
  private Value asReceiverOf(JavaMethod target, Value object) {
    JavaClass known = object.type().bound();
    boolean news = known == null || !known.isSubtypeOf(target.holder());
    return news ? builder.refine(object, instanceOf(target.holder())) : object;
  }

  /** Bets that the receiver is what a new object's field was given. The guard will mostly fold. */
  private boolean byConstructor() {
    JavaClass likely = NewObjects.likelyClass(receiver);
    JavaMethod target =
        likely != null && likely.isSubtypeOf(narrowest) ? likely.select(site.method()) : null;
    Trap trap = target == null ? null : speculation(Trap.Reason.TYPE_PROFILE);
    if (likely == null || target == null || trap == null) {
      return false;
    }
    Value holds = builder.opWith(Op.HAS_CLASS, likely, receiver);
    Value checked = builder.guard(holds, trap, site.state(), receiver, Type.exactly(likely));
    return call(target, checked, Binding.CONSTRUCTOR, 1);
  }

  private boolean byProfile(boolean hot) {
    Position position = site.state().position();
    Profile profile = position.method().profile();
    Profile.Types types = profile.types(position.bci());
    if (types == null) {
      return false;
    }
    Receivers seen = new Receivers(types, site.invocation(), receiver.type().bound(), hot);
    if (seen.cases.isEmpty()) {
      return false;
    }
    boolean certain = seen.isComplete() && profile.isMature();
    dispatch(seen.cases, seen.total, certain ? speculation(Trap.Reason.TYPE_PROFILE) : null);
    return true;
  }

  /**
   * Tests for each case in turn.
   *
   * @param trap is what any other receiver gets; if null, it gets the unbound call
   */
  private void dispatch(List<Case> cases, double total, @Nullable Trap trap) {
    double left = total;
    for (int i = 0; i < cases.size(); i++) {
      Case each = cases.get(i);
      Binding binding = i < MAIN_TARGETS ? Binding.PROFILE : Binding.MINORITY;
      Value matches = each.test(builder, receiver);
      double share = Math.min(1, each.share() / total);
      if (trap != null && each == cases.getLast()) {
        Value checked = builder.guard(matches, trap, site.state(), receiver, each.type());
        call(each.target, asReceiverOf(each.target, checked), binding, share);
        return;
      }
      double probability = Math.clamp(each.share() / left, Builder.RARE, 1 - Builder.RARE);
      Block match = builder.function().newBlock();
      Block other = builder.function().newBlock();
      builder.branch(matches, new Edge(match, probability), new Edge(other, 1 - probability));
      Value refined = builder.at(match).refine(receiver, each.type());
      call(each.target, asReceiverOf(each.target, refined), binding, share);
      builder.at(other);
      left = Math.max(left - each.share(), Builder.RARE);
    }
    sink.leave(left / total);
    site.invoke();
  }

  /** Ends the current path with the call of a target, and says true. */
  private boolean call(JavaMethod target, Value object, Binding binding, double share) {
    Value[] arguments = site.arguments();
    arguments[0] = object;
    sink.build(site.variant(site.invocation().boundTo(target), arguments, share), binding);
    return true;
  }

  private @Nullable Trap speculation(Trap.Reason reason) {
    Trap trap = new Trap(reason, site.state().position());
    return builder.function().compilation().maySpeculate(trap) ? trap : null;
  }

  private static Type instanceOf(JavaClass type) {
    return Type.object(type, false, Type.Nullness.NEVER);
  }
}
