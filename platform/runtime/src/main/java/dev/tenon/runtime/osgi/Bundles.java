package dev.tenon.runtime.osgi;

import dev.tenon.boot.CompilerModules;
import dev.tenon.runtime.Home;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Loads bundles for a command that has no VM to compile for, and swaps nothing. */
public final class Bundles {
  private Bundles() {}

  /**
   * Starts the shipped bundles and some more. Those that need JVMCI are left out.
   *
   * @param extra each replaces any earlier bundle of its symbolic name
   * @throws dev.tenon.runtime.InputException if a jar is unusable
   */
  public static Deployment load(Home home, List<JarSource> extra) {
    return load(home, extra, Set.of(), _ -> {});
  }

  /** Starts them all, the host's too. This JVM must have JVMCI and the boot shim. */
  public static Deployment loadWithHost(Home home, List<JarSource> extra) {
    CompilerModules modules = new CompilerModules(Bundles.class.getClassLoader());
    return load(home, extra, CompilerModules.vmPackages(), modules);
  }

  private static Deployment load(
      Home home, List<JarSource> extra, Set<String> vmPackages, Consumer<List<ClassLoader>> admit) {
    Storage storage = new Storage(null);
    try {
      Shelf shelf = new Shelf(storage);
      List<Jar> jars = new ArrayList<>();
      for (Path file : home.bundles()) {
        jars.add(Shelf.shipped(new JarSource(file), file));
      }
      for (JarSource source : extra) {
        jars.add(shelf.add(source));
      }
      return new Container(home, storage, vmPackages, admit).stage(jars, Deployment.EMPTY);
    } finally {
      storage.close();
    }
  }
}
