package dev.tenon.phase.inliner;

import dev.tenon.ir.Position;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.JavaMethod.Trait;
import dev.tenon.model.Profile;
import dev.tenon.model.Storage;
import dev.tenon.phase.inliner.InlineTree.Node;
import org.jspecify.annotations.Nullable;

/**
 * Decides which calls of one compilation are worth inlining, and when. It never touches the IR.
 *
 * <p>The size that a callee may have grows with its call's frequency, from small to hot. What is
 * hot, for itself and beside the method's hottest call, is inlined at once, so that its result
 * folds into what follows. The rest waits, and gets what is left of the budget.
 */
final class Policy {
  /** What speaks for inlining a call, beyond the call's own cost. */
  enum Merit {
    NONE,
    /**
     * It is passed a new object, which it may not need allocated, or one whose class it does not
     * know by itself. So its own compiled code overstates what it would take here.
     */
    KNOWS_MORE,
    /**
     * An interface is passed as a new or constant object, such as a lambda. On its own, the callee
     * has to serve all such objects; here it would call just this one.
     */
    CALLS_BACK,
    /** An expander asks for the callee. */
    FAVOURED
  }

  /** By this factor a callee with a merit may be bigger than others. */
  private static final int BONUS = 2;

  /** Frames of any kind. Each is a level of recursion on the compiler thread's stack. */
  static final int MAX_NESTING = 64;

  /** One lambda form serves many handles, so meeting it again is seldom real recursion. */
  private static final int FORCED_RECURSION = 8;

  /** By this factor trivial, forced and favoured methods may overdraw the budgets. */
  private static final int OVERDRAFT = 4;

  /** Calls this much rarer than the hottest wait, lest they use up the budget before it. */
  private static final double HOT_SPREAD = 32;

  /** Unless a call is hot, its callee may have only this fraction of the compiled size. */
  private static final int WARM_COMPILED_DIVISOR = 4;

  /** What inlining anything costs, in bytes of bytecode. */
  private static final int FIXED_COST = 20;

  private final Limits limits;
  private final int rootValues;
  private final int valueBudget;
  private final int bytecodeBudget;
  private final double eagerFrequency;
  private int bytecodes;

  /**
   * A policy for one compilation.
   *
   * @param rootValues the function's number of values before any inlining
   * @param hottest the frequency of the root's hottest call
   */
  Policy(Limits limits, JavaMethod root, int rootValues, double hottest) {
    this.limits = limits;
    this.rootValues = rootValues;
    this.valueBudget = limits.maxValues() + rootValues;
    this.bytecodeBudget = limits.maxBytecodes() + root.codeSize();
    this.eagerFrequency = Math.max(limits.hotFrequency(), hottest / HOT_SPREAD);
  }

  /** Whether a method is part of the glue of method handles, whose profiles all callers share. */
  static boolean isAdapter(JavaMethod method) {
    return method.is(Trait.FORCE_INLINE) && method.holder().name().startsWith("java.lang.invoke.");
  }

  /** What the queue is ordered by: calls saved for each byte spent. */
  static double benefit(Node call) {
    return call.frequency() / (call.method().codeSize() + FIXED_COST);
  }

  boolean isCold(double frequency) {
    return frequency < limits.coldFrequency();
  }

  /** Whether the merits of its arguments can make a difference to a callee. */
  boolean isLarge(JavaMethod callee) {
    return callee.codeSize() > limits.trivialSize()
        && (callee.codeSize() > limits.hotSize()
            || callee.compiledSize() > limits.maxCompiledSize());
  }

  boolean isHot(double frequency) {
    return frequency >= limits.hotFrequency();
  }

  /**
   * Decides on a bound call that has just been met.
   *
   * @param values the function's number of values now
   */
  Decision decide(Node call, int values, Merit merit) {
    JavaMethod method = call.method();
    int growth = values - rootValues;
    Decision obstacle = obstacle(call);
    if (obstacle != null) {
      return obstacle;
    }
    if (growth > OVERDRAFT * valueBudget) {
      return Decision.OVER_BUDGET;
    }
    if (method.is(Trait.FORCE_INLINE) && !isCold(call.frequency())) {
      return Decision.FORCED;
    }
    if (method.codeSize() <= limits.trivialSize() && !isAdapter(method)) {
      return Decision.TRIVIAL;
    }
    if (merit == Merit.FAVOURED && deservesFavour(call)) {
      return Decision.FAVOURED;
    }
    Decision objection = objection(call, isHot(call.frequency()) ? merit : Merit.NONE);
    if (objection != null) {
      return objection;
    }
    if (!fits(method, growth, 1)) {
      return mayOverdraw(call, growth) ? Decision.HOT : Decision.OVER_BUDGET;
    }
    // The second half of the budget goes to big callees only in the order of their benefit.
    boolean affordable = method.codeSize() <= limits.smallSize() || fits(method, growth, 2);
    boolean urgent = call.frequency() >= eagerFrequency || shapesAnObject(call, growth);
    return affordable && urgent ? Decision.HOT : Decision.WAITING;
  }

  /**
   * One small call that is left among the hottest can cost the objects around it their registers.
   */
  private boolean mayOverdraw(Node call, int growth) {
    int size = call.method().codeSize();
    return call.frequency() >= eagerFrequency
        && size <= limits.smallSize() * (makesObject(call.method()) ? 2 : 1)
        && bytecodes + size <= OVERDRAFT * bytecodeBudget
        && growth <= 2 * valueBudget;
  }

  private static boolean makesObject(JavaMethod method) {
    return method.is(Trait.CONSTRUCTOR) || method.result() == Storage.REF;
  }

  /** Hotter calls may be bound by the object that this one makes, as by a loop's iterator. */
  private boolean shapesAnObject(Node call, int growth) {
    JavaMethod method = call.method();
    return makesObject(method)
        && isHot(call.frequency())
        && method.codeSize() <= 2 * limits.smallSize()
        && fits(method, growth, 2);
  }

  /** Decides on a call that has waited, and is now the best in the queue. */
  Decision decideWaiting(Node call, int values) {
    return fits(call.method(), values - rootValues, 1) ? Decision.WARM : Decision.OVER_BUDGET;
  }

  /** Takes a call that is being inlined out of the budget. */
  void charge(Node call) {
    if (!call.decision().isFree()) {
      bytecodes += call.method().codeSize();
    }
  }

  /** What rules a call out, however small or forced its callee is. */
  private @Nullable Decision obstacle(Node call) {
    JavaMethod method = call.method();
    if (method.is(Trait.NATIVE) || method.is(Trait.ABSTRACT)) {
      return Decision.NO_BYTECODE;
    }
    if (method.is(Trait.NEVER_INLINE)) {
      return Decision.FORBIDDEN;
    }
    if (limits.maxDepth() == 0 || call.nesting() > MAX_NESTING) {
      return Decision.TOO_DEEP;
    }
    int allowed = limits.maxRecursion() + (isAdapter(method) ? FORCED_RECURSION : 0);
    return call.recursion() > allowed ? Decision.RECURSIVE : null;
  }

  /** A call that boxes vectors costs far more than the callee's size suggests. */
  private boolean deservesFavour(Node call) {
    int size = call.method().codeSize();
    return size <= limits.favouredSize()
        && bytecodes + size <= OVERDRAFT * bytecodeBudget
        && call.depth() <= limits.maxDepth()
        && !isCold(call.frequency())
        && !neverRan(call);
  }

  /** What makes an ordinary call not worth inlining, whatever is left of the budget. */
  private @Nullable Decision objection(Node call, Merit merit) {
    JavaMethod method = call.method();
    if (isCold(call.frequency())) {
      return Decision.COLD;
    }
    if (call.depth() > limits.maxDepth()) {
      return Decision.TOO_DEEP;
    }
    double heat = Math.min(1, call.frequency() / limits.hotFrequency());
    double allowance = call.binding() == Binding.MINORITY ? 0 : heat * limits.hotSize();
    if (method.codeSize()
        > Math.max(limits.smallSize(), allowance * (merit == Merit.CALLS_BACK ? BONUS : 1))) {
      return Decision.TOO_BIG;
    }
    if (neverRan(call)) {
      return Decision.NEVER_REACHED;
    }
    if (method.is(Trait.CONSTRUCTOR) && isThrowable(method.holder())) {
      return Decision.BUILDS_EXCEPTION;
    }
    boolean big = isCompiledBig(method, merit, allowance >= limits.hotSize());
    return big ? Decision.COMPILED_BIG : null;
  }

  /** What makes a small method's code big is its callees, and each of those is judged in turn. */
  private boolean isCompiledBig(JavaMethod method, Merit merit, boolean hot) {
    int limit = limits.maxCompiledSize() / (hot ? 1 : WARM_COMPILED_DIVISOR);
    return switch (merit) {
      case CALLS_BACK -> false;
      case KNOWS_MORE ->
          method.codeSize() > limits.smallSize() && method.compiledSize() > BONUS * limit;
      case NONE, FAVOURED -> method.compiledSize() > limit;
    };
  }

  /** Whether the method fits into one of so many equal parts of the budget. */
  private boolean fits(JavaMethod method, int growth, int parts) {
    return bytecodes + method.codeSize() <= bytecodeBudget / parts && growth <= valueBudget / parts;
  }

  /**
   * A count of zero is not believed for a call that seems to run more often than its caller. A
   * frame that is older than its method's profile records nothing, but its loops make the profile
   * mature.
   */
  private static boolean neverRan(Node call) {
    Position position = call.position();
    Node caller = call.caller();
    if (position == null
        || caller == null
        || call.frequency() > caller.frequency()
        || isAdapter(position.method())) {
      return false;
    }
    Profile profile = position.method().profile();
    return profile.isMature() && profile.count(position.bci()) == 0;
  }

  private static boolean isThrowable(JavaClass type) {
    for (JavaClass each = type; each != null; each = each.superclass()) {
      if (each.name().equals("java.lang.Throwable")) {
        return true;
      }
    }
    return false;
  }
}
