package dev.tenon.hotspot.link;

import dev.tenon.ir.Callee;
import dev.tenon.model.JavaMethod;
import java.util.Locale;

/**
 * A Java method, called with HotSpot's Java convention. The call always has a frame state, may
 * throw, and preserves no register but the frame pointer.
 */
public record JavaCallee(JavaMethod method, Route route) implements Callee {
  /** How the call finds its code. */
  public enum Route {
    /** Patched by HotSpot, under the mark INVOKESTATIC. */
    STATIC,
    /** Patched by HotSpot, under the mark INVOKESPECIAL. */
    SPECIAL,
    /** An inline cache, under the mark INVOKEVIRTUAL. */
    VIRTUAL,
    /** An inline cache, under the mark INVOKEINTERFACE. */
    INTERFACE,
    /**
     * Through the {@code Method*} that follows the arguments as a last operand, under the mark
     * INLINE_INVOKE.
     */
    POINTER
  }

  @Override
  public String name() {
    return route.name().toLowerCase(Locale.ROOT) + " " + method.fullName();
  }

  @Override
  public boolean mayThrow() {
    return true;
  }
}
