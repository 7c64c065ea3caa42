package dev.tenon.plugin;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * What one host needs on one architecture: frames, calls, polls and handlers. Each target exports a
 * subinterface with what it asks of its linkages.
 */
@ConsumerType
public interface Linkage {
  /** The host's name, such as {@code hotspot}. */
  String host();

  /** The architecture, as in {@link Machine}. */
  String architecture();
}
