package dev.tenon.testkit;

import dev.tenon.ir.Position;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Linkage;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Phase;
import dev.tenon.plugin.Stress;
import dev.tenon.plugin.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A phase's context with no generation behind it. It verifies, and it keeps the remarks. */
public final class TestContext implements Context {
  private record TestLinkage(String host, String architecture) implements Linkage {}

  private final Target target;
  private final List<Phase> phases;
  private final Map<String, String> options;
  private final List<String> remarks;
  private Stress stress = Stress.NONE;
  private Linkage linkage;

  /** One with default options, no services, and a target that supports everything. */
  public TestContext() {
    this(new TestTarget(), List.of(), Map.of());
  }

  /**
   * Makes one.
   *
   * @param phases those among which services are found; they get their default options
   * @param options values as they are written in a manifest, by the option's name
   */
  public TestContext(Target target, List<Phase> phases, Map<String, String> options) {
    this(target, phases, options, new ArrayList<>());
  }

  private TestContext(
      Target target, List<Phase> phases, Map<String, String> options, List<String> remarks) {
    this.target = target;
    this.phases = List.copyOf(phases);
    this.options = Map.copyOf(options);
    this.remarks = remarks;
    this.linkage = new TestLinkage("test", target.description().name());
  }

  /** The same context under stress. */
  public TestContext under(Stress asked) {
    TestContext stressed = new TestContext(target, phases, options, remarks);
    stressed.stress = asked;
    stressed.linkage = linkage;
    return stressed;
  }

  /** The same context with a real linkage, in which a target's passes can run. */
  public TestContext linkedBy(Linkage real) {
    TestContext linked = under(stress);
    linked.linkage = real;
    return linked;
  }

  @Override
  public Stress stress() {
    return stress;
  }

  /** The remarks so far, those of services included. */
  public List<String> remarks() {
    return List.copyOf(remarks);
  }

  @Override
  public <T> T option(Option<T> option) {
    String text = options.get(option.name());
    return text == null ? option.defaultValue() : parse(option, text);
  }

  static <T> T parse(Option<T> option, String text) {
    Object value = text;
    if (option.type() == Integer.class) {
      value = Integer.valueOf(text);
    } else if (option.type() == Double.class) {
      value = Double.valueOf(text);
    } else if (text.equals("true") || text.equals("false")) {
      value = option.type() == Boolean.class ? Boolean.valueOf(text) : text;
    }
    boolean inRange =
        !(value instanceof Number number)
            || (number.doubleValue() >= option.min() && number.doubleValue() <= option.max());
    if (!inRange || !option.type().isInstance(value)) {
      throw new IllegalArgumentException(option.name() + " cannot be '" + text + "'");
    }
    return option.type().cast(value);
  }

  @Override
  public <T> List<Service<T>> services(Class<T> role) {
    Context theirs = new TestContext(target, phases, Map.of(), remarks).under(stress);
    return phases.stream()
        .filter(role::isInstance)
        .map(phase -> new Service<>(role.cast(phase), theirs))
        .toList();
  }

  @Override
  public Target target() {
    return target;
  }

  @Override
  public Linkage linkage() {
    return linkage;
  }

  @Override
  public boolean verifying() {
    return true;
  }

  @Override
  public boolean remarking() {
    return true;
  }

  @Override
  public void remark(@Nullable Position position, String message) {
    remarks.add(message);
  }
}
