package dev.tenon.plugin;

import dev.tenon.ir.CallSite;

/**
 * A role of phases that build some calls in their own way. An inliner offers each call to them
 * before it looks at the callee's bytecode, and again after it has bound a virtual call.
 */
public interface CallExpander {
  /** Builds the call and says true, or builds nothing and says false. */
  boolean expand(CallSite site, Context context);
}
