package dev.tenon.aot;

import dev.tenon.aot.model.FileMethod;
import dev.tenon.aot.model.Universe;
import dev.tenon.aot.program.NativeProgram;
import dev.tenon.platform.AheadOfTimeHost;
import dev.tenon.platform.Program;
import dev.tenon.platform.Survey;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Linkage;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.NativeLinkage;
import dev.tenon.plugin.Target;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** Compiles static methods to functions that C can call, and that need only libc and libm. */
@Component
public final class NativeHost implements AheadOfTimeHost {
  /** Made by the component runtime. */
  public NativeHost() {}

  @Override
  public String name() {
    return NativeLinkage.HOST;
  }

  @Override
  public Set<String> requires() {
    return Set.of(Description.LOWERED);
  }

  @Override
  public Program open(
      Survey.ClassFiles files, List<Root> roots, Target target, Machine machine, Linkage linkage) {
    Universe universe = new Universe(files, target.forms(machine).vectors().widest());
    List<FileMethod> methods = roots.stream().map(universe::root).toList();
    return new NativeProgram(universe, methods, machine, linkage);
  }
}
