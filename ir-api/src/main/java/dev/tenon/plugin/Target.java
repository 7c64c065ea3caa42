package dev.tenon.plugin;

import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/** A back end: it chooses instructions and registers, and knows nothing of any virtual machine. */
@ConsumerType
public interface Target {
  /** The name is that of the architecture, unless this is a variant. */
  Description description();

  /** As in {@link Machine}. A variant gives that of the target which it varies. */
  default String architecture() {
    return description().name();
  }

  /**
   * Whether the target can select this arithmetic op, conversion, comparison or selection.
   *
   * @param kind that of the last operand, or of the first for shifts and rotates
   */
  boolean supports(Op op, Kind kind, Machine machine);

  /** The conditions, addresses and orders of operands that selection takes or prefers. */
  default Forms forms(Machine machine) {
    return Forms.ANY;
  }

  /** For a target whose code is {@linkplain KernelLinkage launched}: the work-items of a group. */
  default int groupSize() {
    return 1;
  }

  /**
   * The target that phases and passes see, for one whose statements depend on its options.
   *
   * @throws IllegalArgumentException with the cause, if an option's value makes no sense
   */
  default Target configured(Option.Values options) {
    return this;
  }

  /**
   * The steps from a function to code that is {@link Description#ENCODED}, in the order in which
   * they run unless a manifest says otherwise.
   */
  List<Pass> passes();

  /** The processors that a manifest's {@code cpu} may name, with their {@link Machine} features. */
  default Map<String, Set<String>> cpus() {
    return Map.of();
  }

  /** The one of them to compile for ahead of time if none is named; null for no features. */
  default @Nullable String usualCpu() {
    return null;
  }
}
