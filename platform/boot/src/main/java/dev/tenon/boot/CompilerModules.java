package dev.tenon.boot;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import jdk.vm.ci.hotspot.HotSpotJVMCIRuntime;
import jdk.vm.ci.services.JVMCIServiceLocator;

/**
 * The modules that make up the compiler. Bundles among them may use JVMCI, and C1 compiles them
 * all, so that the top tier's queue holds the application's methods and not Tenon's own.
 */
final class CompilerModules implements Consumer<ClassLoader> {
  private static final Module JVMCI = JVMCIServiceLocator.class.getModule();

  private final List<Module> modules = new ArrayList<>();

  CompilerModules(ClassLoader platform) {
    // Opens JVMCI to this module even if the VM never looked for a compiler, as under -Xint.
    Module shim = new Locator().getClass().getModule();
    modules.add(JVMCI);
    modules.add(shim);
    leaveToC1(platform.getUnnamedModule());
  }

  static Set<String> vmPackages() {
    return JVMCI.getPackages();
  }

  /** Admits a bundle's class loader. */
  @Override
  public void accept(ClassLoader bundle) {
    Module module = bundle.getUnnamedModule();
    for (String name : vmPackages()) {
      JVMCI.addOpens(name, module);
    }
    leaveToC1(module);
  }

  private synchronized void leaveToC1(Module module) {
    modules.add(module);
    HotSpotJVMCIRuntime.runtime().excludeFromJVMCICompilation(modules.toArray(new Module[0]));
  }
}
