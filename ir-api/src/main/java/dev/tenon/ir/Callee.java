package dev.tenon.ir;

import org.osgi.annotation.versioning.ConsumerType;

/** What a lowered call goes to. The host makes it, and the host's linkage knows how to call it. */
@ConsumerType
public interface Callee {
  /** A name for dumps. */
  String name();

  /** Whether a Java exception can come out of it. */
  boolean mayThrow();
}
