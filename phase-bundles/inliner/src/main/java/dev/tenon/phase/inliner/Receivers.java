package dev.tenon.phase.inliner;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Invocation;
import dev.tenon.ir.Op;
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

/** Sorts the classes that a call has seen by their targets, and picks those worth a test. */
final class Receivers {
  /** The most targets that one call is split into, if it is hot and if it is not. */
  private static final int HOT_TARGETS = 4;

  private static final int WARM_TARGETS = 2;

  /** The most classes that are tested for on the way to one target. */
  private static final int MAX_CLASSES = 4;

  /** Of the calls that get as far as a test, the share that must pass it. */
  private static final double WORTH_A_TEST = 0.3;

  /** The same where the others would have to search the receiver's interfaces. */
  private static final double WORTH_A_TEST_OF_INTERFACE = 0.2;

  /** Of all calls, the share below which a target is left to a call that has to stay anyway. */
  private static final double LEAST_SHARE = 0.05;

  /** The most frequent first. */
  final List<Case> cases = new ArrayList<>(2);

  /** The share of the profile that can come here, which the cases' shares are parts of. */
  final double total;

  private final Invocation invocation;
  private boolean complete;

  /**
   * Studies a profile.
   *
   * @param bound what the receiver is known to be, if anything
   */
  Receivers(Profile.Types seen, Invocation invocation, @Nullable JavaClass bound, boolean hot) {
    this.invocation = invocation;
    complete = seen.complete();
    double possible = 1;
    for (Share share : seen.shares()) {
      if (bound == null || share.type().isSubtypeOf(bound)) {
        add(share);
      } else {
        // Other callers of the method that this call stands in brought that class.
        possible -= share.probability();
      }
    }
    total = Math.max(possible, Builder.RARE);
    for (int i = cases.size() - 1; i >= 0; i--) {
      if (!cases.get(i).findTest()) {
        cases.remove(i);
        complete = false;
      }
    }
    Collections.sort(cases);
    int most = hot ? HOT_TARGETS : WARM_TARGETS;
    if (!complete || cases.size() > most) {
      complete = false;
      cases.subList(worthATest(most), cases.size()).clear();
    }
  }

  /** Whether the cases take in every class that was seen. */
  boolean isComplete() {
    return complete;
  }

  private void add(Share share) {
    JavaClass type = share.type();
    JavaMethod target =
        type.isSubtypeOf(invocation.referenced()) ? type.select(invocation.method()) : null;
    if (target == null) {
      complete = false;
      return;
    }
    for (Case existing : cases) {
      if (existing.target.equals(target)) {
        existing.seen.add(share);
        return;
      }
    }
    cases.add(new Case(target, share));
  }

  private int worthATest(int most) {
    boolean searches = invocation.dispatch() == Invocation.Dispatch.INTERFACE;
    double worth = searches && most == HOT_TARGETS ? WORTH_A_TEST_OF_INTERFACE : WORTH_A_TEST;
    double left = total;
    int count = 0;
    while (count < Math.min(most, cases.size())
        && cases.get(count).share() >= Math.max(worth * left, LEAST_SHARE * total)) {
      left -= cases.get(count++).share();
    }
    return count;
  }

  /** The classes that select one target, the most frequent first. */
  final class Case implements Comparable<Case> {
    /** The share of a target's calls that its first few classes must bring, if it has more. */
    private static final double NEARLY_ALL = 0.9;

    final JavaMethod target;
    private final List<Share> seen = new ArrayList<>(1);

    /** A superclass of them all, whose instances all select the target; or null. */
    private @Nullable JavaClass family;

    private Case(JavaMethod target, Share first) {
      this.target = target;
      seen.add(first);
    }

    double share() {
      double share = 0;
      for (int i = 0; i < seen.size(); i++) {
        share += seen.get(i).probability();
      }
      return share;
    }

    /**
     * Says false if there is no good test. One that splits the calls of one target would be harder
     * for the processor to predict than the unbound call.
     */
    private boolean findTest() {
      if (seen.size() > 2) {
        family = commonFamily();
      }
      if (family != null || seen.size() <= MAX_CLASSES) {
        return true;
      }
      double all = share();
      seen.subList(MAX_CLASSES, seen.size()).clear();
      complete = false;
      return share() >= NEARLY_ALL * all;
    }

    private @Nullable JavaClass commonFamily() {
      JavaClass common = seen.getFirst().type();
      for (Share share : seen) {
        while (common != null && !share.type().isSubtypeOf(common)) {
          common = common.superclass();
        }
      }
      boolean binds =
          common != null
              && common.isSubtypeOf(invocation.referenced())
              && target.equals(common.assumeOnlyTarget(invocation.method()));
      return binds ? common : null;
    }

    Value test(Builder builder, Value object) {
      if (family != null) {
        return builder.opWith(Op.INSTANCE_OF, family, object);
      }
      Value any = builder.opWith(Op.HAS_CLASS, seen.getFirst().type(), object);
      for (int i = 1; i < seen.size(); i++) {
        any = builder.op(Op.OR, any, builder.opWith(Op.HAS_CLASS, seen.get(i).type(), object));
      }
      return any;
    }

    /** What passes the test. */
    Type type() {
      if (family != null) {
        return Type.object(family, false, Type.Nullness.NEVER);
      }
      Type type = Type.exactly(seen.getFirst().type());
      for (int i = 1; i < seen.size(); i++) {
        type = type.union(Type.exactly(seen.get(i).type()));
      }
      return type;
    }

    @Override
    public int compareTo(Case other) {
      return Double.compare(other.share(), share());
    }
  }
}
