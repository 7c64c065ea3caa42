package dev.tenon.plugin;

import dev.tenon.ir.CallSite;
import dev.tenon.model.JavaMethod;
import java.util.function.Predicate;
import org.osgi.annotation.versioning.ConsumerType;

/** The role of the phase that turns bytecode into IR, as an inliner uses it. */
@ConsumerType
public interface Frontend {
  /** Whether {@link #inline} can take the method; one with unbalanced locks it cannot. */
  boolean canInline(JavaMethod method);

  /**
   * Builds the body of the site's method, which is static or bound, in place of the call. Every
   * path ends at the site, so the builder is left standing nowhere.
   *
   * @param calls is offered each call in the body as soon as the frontend reaches it. It builds the
   *     call and says true, or builds nothing and says false.
   */
  void inline(CallSite site, Predicate<CallSite> calls, Context context);
}
