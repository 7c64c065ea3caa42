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
import dev.tenon.model.Profile.Share;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns one virtual or interface call into direct ones: by the receiver's type, by the loaded class
 * hierarchy, or by the receivers in the profile.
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

  /** The most targets that one call is split into. */
  private static final int MAX_TARGETS = 2;

  /** The most classes that are tested for on the way to one target. */
  private static final int MAX_CLASSES = 4;

  /** Among more receivers than can be tested for, the share that earns one a test. */
  private static final double DOMINANT_SHARE = 0.3;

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
   */
  boolean bind(boolean mayTest) {
    JavaMethod declared = site.method();
    if (proven && declared.is(JavaMethod.Trait.BOUND)) {
      return call(declared, receiver, Binding.TYPE, 1);
    }
    if (receiver.type().exact()) {
      JavaMethod target =
          narrowest.equals(receiver.type().bound()) ? narrowest.select(declared) : null;
      return target != null && call(target, receiver, Binding.TYPE, 1);
    }
    // A test for the profiled class is cheaper than one for an interface, and shows more.
    return (proven && byHierarchy()) || (mayTest && (byProfile() || (!proven && byImplementor())));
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

  private boolean byProfile() {
    Position position = site.state().position();
    Profile profile = position.method().profile();
    Profile.Types types = profile.types(position.bci());
    if (types == null) {
      return false;
    }
    List<Case> cases = new ArrayList<>();
    double total = 1;
    boolean complete = types.complete();
    for (Share share : types.shares()) {
      if (!isPossible(share.type())) {
        // Other callers of the method that this call stands in brought that class.
        total -= share.probability();
      } else if (!addCase(cases, share)) {
        complete = false;
      }
    }
    total = Math.max(total, Builder.RARE);
    if (!complete || cases.size() > MAX_TARGETS) {
      complete = false;
      Collections.sort(cases);
      while (cases.size() > MAX_TARGETS
          || (!cases.isEmpty() && cases.getLast().share < DOMINANT_SHARE * total)) {
        cases.removeLast();
      }
    }
    if (cases.isEmpty()) {
      return false;
    }
    boolean certain = complete && profile.isMature();
    dispatch(cases, total, certain ? speculation(Trap.Reason.TYPE_PROFILE) : null);
    return true;
  }

  private boolean isPossible(JavaClass type) {
    JavaClass bound = receiver.type().bound();
    return bound == null || type.isSubtypeOf(bound);
  }

  /** Adds a class to the case of its target, and says whether it could. */
  private boolean addCase(List<Case> cases, Share share) {
    JavaClass type = share.type();
    JavaMethod target = type.isSubtypeOf(referenced) ? type.select(site.method()) : null;
    if (target == null) {
      return false;
    }
    for (Case existing : cases) {
      if (existing.target.equals(target)) {
        return existing.add(share);
      }
    }
    cases.add(new Case(target));
    return cases.getLast().add(share);
  }

  /**
   * Tests for each case in turn.
   *
   * @param trap is what any other receiver gets; if null, it gets the unbound call
   */
  private void dispatch(List<Case> cases, double total, @Nullable Trap trap) {
    double left = total;
    for (Case each : cases) {
      Value matches = each.test(builder, receiver);
      double share = Math.min(1, each.share / total);
      if (trap != null && each == cases.getLast()) {
        Value checked = builder.guard(matches, trap, site.state(), receiver, each.type());
        call(each.target, asReceiverOf(each.target, checked), Binding.PROFILE, share);
        return;
      }
      double probability = Math.clamp(each.share / left, Builder.RARE, 1 - Builder.RARE);
      Block match = builder.function().newBlock();
      Block other = builder.function().newBlock();
      builder.branch(matches, new Edge(match, probability), new Edge(other, 1 - probability));
      Value refined = builder.at(match).refine(receiver, each.type());
      call(each.target, asReceiverOf(each.target, refined), Binding.PROFILE, share);
      builder.at(other);
      left = Math.max(left - each.share, Builder.RARE);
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

  /** The profiled classes that select one target. The more frequent case sorts first. */
  private static final class Case implements Comparable<Case> {
    private final JavaMethod target;
    private final List<JavaClass> classes = new ArrayList<>(1);
    private double share;

    Case(JavaMethod target) {
      this.target = target;
    }

    boolean add(Share seen) {
      if (classes.size() == MAX_CLASSES) {
        return false;
      }
      classes.add(seen.type());
      share += seen.probability();
      return true;
    }

    Value test(Builder builder, Value object) {
      Value any = builder.opWith(Op.HAS_CLASS, classes.getFirst(), object);
      for (int i = 1; i < classes.size(); i++) {
        any = builder.op(Op.OR, any, builder.opWith(Op.HAS_CLASS, classes.get(i), object));
      }
      return any;
    }

    Type type() {
      Type type = Type.exactly(classes.getFirst());
      for (int i = 1; i < classes.size(); i++) {
        type = type.union(Type.exactly(classes.get(i)));
      }
      return type;
    }

    @Override
    public int compareTo(Case other) {
      return Double.compare(other.share, share);
    }
  }
}
