package org.example.__package__;

import __shippedPackage__.__Shipped__;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Forms;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Pass;
import dev.tenon.plugin.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** The shipped __architecture__ target, with one more pass. It keeps no state of a compilation. */
@Component(service = Target.class)
public final class __Class__Variant implements Target {
  private final Target base;

  public __Class__Variant() {
    this(new __Shipped__());
  }

  private __Class__Variant(Target base) {
    this.base = base;
  }

  @Override
  public Description description() {
    Description inherited = base.description();
    return new Description(
        "__name__",
        "Generates __architecture__ code in which every busy loop is aligned.",
        inherited.options(),
        inherited.requires(),
        inherited.provides(),
        inherited.breaks());
  }

  @Override
  public String architecture() {
    return base.architecture();
  }

  /** Deny an op here, and {@code reshaping} builds it from simpler ones. */
  @Override
  public boolean supports(Op op, Kind kind, Machine machine) {
    return base.supports(op, kind, machine);
  }

  @Override
  public Forms forms(Machine machine) {
    return base.forms(machine);
  }

  @Override
  public Target configured(Option.Values options) {
    return new __Class__Variant(base.configured(options));
  }

  /** Add, replace or drop passes here. */
  @Override
  public List<Pass> passes() {
    List<Pass> passes = new ArrayList<>();
    for (Pass pass : base.passes()) {
      if (pass.description().provides().contains(Description.ENCODED)) {
        passes.add(new LoopAlignment());
      }
      passes.add(pass);
    }
    return passes;
  }

  @Override
  public Map<String, Set<String>> cpus() {
    return base.cpus();
  }

  @Override
  public String usualCpu() {
    return base.usualCpu();
  }
}
