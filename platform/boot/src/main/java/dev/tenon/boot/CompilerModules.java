package dev.tenon.boot;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import jdk.vm.ci.hotspot.HotSpotJVMCIRuntime;
import jdk.vm.ci.hotspot.HotSpotVMConfigAccess;
import jdk.vm.ci.services.JVMCIServiceLocator;

/**
 * The modules that make up the compiler. Bundles among them may use JVMCI, and C1 compiles them
 * all, so that the top tier's queue holds the application's methods and not Tenon's own.
 */
public final class CompilerModules implements Consumer<List<ClassLoader>> {
  private static final Module JVMCI = JVMCIServiceLocator.class.getModule();

  private final List<Module> permanent;

  /** Starts with JVMCI itself, the shim and the platform. */
  public CompilerModules(ClassLoader platform) {
    initializeLocators();
    // Opens JVMCI to this module even if the VM never looked for a compiler, as under -Xint.
    Module shim = new Locator().getClass().getModule();
    permanent = List.of(JVMCI, shim, platform.getUnnamedModule());
    accept(List.of());
    Shim.stopUnlessCollectorIsSupported(
        new HotSpotVMConfigAccess(HotSpotJVMCIRuntime.runtime().getConfigStore()));
  }

  /**
   * JVMCI's locator class creates ours while it is initialized. To begin with ours, a subclass,
   * would deadlock with a compiler thread that has begun with JVMCI's.
   */
  private static void initializeLocators() {
    try {
      Class.forName(JVMCIServiceLocator.class.getName(), true, null);
    } catch (ClassNotFoundException impossible) {
      throw new LinkageError("JVMCI is loaded", impossible);
    }
  }

  /** The packages of JVMCI. */
  public static Set<String> vmPackages() {
    return JVMCI.getPackages();
  }

  /** Admits the bundles' class loaders, and lets go of any admitted before that are not listed. */
  @Override
  public void accept(List<ClassLoader> bundles) {
    List<Module> modules = new ArrayList<>(permanent);
    for (ClassLoader bundle : bundles) {
      Module module = bundle.getUnnamedModule();
      for (String name : vmPackages()) {
        JVMCI.addOpens(name, module);
      }
      modules.add(module);
    }
    HotSpotJVMCIRuntime.runtime().excludeFromJVMCICompilation(modules.toArray(new Module[0]));
  }
}
