package dev.tenon.phase.intrinsics;

import dev.tenon.ir.CallSite;
import dev.tenon.plugin.Context;

/** Builds one library method in place of a call that is certain to select it. */
@FunctionalInterface
interface Intrinsic {
  /** Builds the call and says true, or builds nothing and says false. */
  boolean build(CallSite site, Context context);
}
