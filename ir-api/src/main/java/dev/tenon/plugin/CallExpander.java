package dev.tenon.plugin;

import dev.tenon.ir.CallSite;
import dev.tenon.model.JavaMethod;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A role of phases that build some calls in their own way. An inliner offers each call to them
 * before it looks at the callee's bytecode, and again after it has bound a virtual call.
 */
@ConsumerType
public interface CallExpander {
  /** Builds the call and says true, or builds nothing and says false. */
  boolean expand(CallSite site, Context context);

  /**
   * Whether this phase does much better if the method is inlined, as when it takes or returns
   * values that need be no objects but for the call.
   */
  default boolean favours(JavaMethod callee) {
    return false;
  }
}
