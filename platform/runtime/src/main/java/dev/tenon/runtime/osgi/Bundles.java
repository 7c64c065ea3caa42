package dev.tenon.runtime.osgi;

import dev.tenon.runtime.Home;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Loads bundles for a command that has no VM to compile for, and swaps nothing. */
public final class Bundles {
  private Bundles() {}

  /**
   * Starts the shipped bundles and some more. Those that need JVMCI are left out if this JVM lacks
   * it.
   *
   * @param extra each replaces any earlier bundle of its symbolic name
   * @throws dev.tenon.runtime.InputException if a jar is unusable
   */
  public static Deployment load(Home home, List<JarSource> extra) {
    Storage storage = new Storage(null);
    try {
      Shelf shelf = new Shelf(storage);
      List<Jar> jars = new ArrayList<>();
      for (Path file : home.bundles()) {
        jars.add(shelf.add(new JarSource(file)));
      }
      for (JarSource source : extra) {
        jars.add(shelf.add(source));
      }
      Set<String> vmPackages =
          ModuleLayer.boot()
              .findModule("jdk.internal.vm.ci")
              .map(Module::getPackages)
              .orElse(Set.of());
      return new Container(home, storage, shelf, vmPackages, _ -> {}).stage(jars, Deployment.EMPTY);
    } finally {
      storage.close();
    }
  }
}
