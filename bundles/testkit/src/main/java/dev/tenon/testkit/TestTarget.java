package dev.tenon.testkit;

import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.Pass;
import dev.tenon.plugin.Target;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A target that makes no code, and supports all but what it is told to deny. */
public final class TestTarget implements Target {
  private final Set<String> denied;

  public TestTarget() {
    this(Set.of());
  }

  private TestTarget(Set<String> denied) {
    this.denied = denied;
  }

  /**
   * The same target without some more ops.
   *
   * @param ops mnemonics, each for all kinds or for one: {@code bit_count}, {@code select.f32}
   */
  public TestTarget denying(String... ops) {
    Set<String> more = new HashSet<>(denied);
    for (String name : ops) {
      boolean known = false;
      for (Op op : Op.values()) {
        for (Kind kind : Kind.values()) {
          if (name.equals(op.mnemonic()) || name.equals(key(op, kind))) {
            more.add(key(op, kind));
            known = true;
          }
        }
      }
      if (!known) {
        throw new IllegalArgumentException("there is no op '" + name + "' to deny");
      }
    }
    return new TestTarget(more);
  }

  private static String key(Op op, Kind kind) {
    return op.mnemonic() + "." + kind.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public Description description() {
    return Description.of("test", "Stands in for a target in tests.");
  }

  @Override
  public boolean supports(Op op, Kind kind, Machine machine) {
    return !denied.contains(key(op, kind));
  }

  @Override
  public List<Pass> passes() {
    return List.of();
  }
}
