package dev.tenon.phase.alias;

import dev.tenon.ir.Block;
import dev.tenon.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Where a {@link Search} found that the contents of an address come from, at the end of one block.
 *
 * <p>They are <em>found</em> if the block reads, writes or allocates the place, and
 * <em>inherited</em> if it leaves the place alone. Otherwise they are unknown.
 */
final class Source {
  final Block block;
  final Address address;

  /**
   * The contents, once found or built. A store stands for what it kept of its operand, if that is
   * not all.
   */
  @Nullable Value value;

  /** If inherited, the source for each predecessor. Round a harmless loop it is this one. */
  Source @Nullable [] inputs;

  /** Whether the contents can be had without reading them here. */
  boolean available;

  /** Whether the access that was searched for depends on it. */
  boolean needed;

  /** A source that is known to have the same contents. */
  private @Nullable Source same;

  Source(Block block, Address address) {
    this.block = block;
    this.address = address;
  }

  void becomeSameAs(Source other) {
    same = other;
    inputs = null;
    value = null;
  }

  void becomeFound(Value found) {
    value = found;
    inputs = null;
    available = true;
  }

  /** The one that stands for all with the same contents. */
  Source leader() {
    Source leader = this;
    while (leader.same != null) {
      leader = leader.same;
    }
    if (leader != this) {
      same = leader;
    }
    return leader;
  }
}
