package dev.tenon.runtime.osgi;

import dev.tenon.plugin.Phase;
import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.net.URISyntaxException;
import java.util.Set;
import java.util.StringJoiner;
import java.util.jar.JarFile;
import org.osgi.framework.Constants;

/** The packages that bundles get from outside the framework: the JDK's, OSGi's and Tenon's API. */
final class SystemPackages {
  private SystemPackages() {}

  /** Lists them, and the given ones, as an {@code Export-Package} header does. */
  static String header(Set<String> vmPackages) {
    StringJoiner header = new StringJoiner(",");
    header.add(exportsOfJarWith(Constants.class));
    header.add(exportsOfJarWith(Phase.class));
    for (String name : vmPackages) {
      header.add(name);
    }
    for (Module module : ModuleLayer.boot().modules()) {
      if (module.getName().startsWith("java.")) {
        for (ModuleDescriptor.Exports exports : module.getDescriptor().exports()) {
          if (!exports.isQualified()) {
            header.add(exports.source());
          }
        }
      }
    }
    return header.toString();
  }

  private static String exportsOfJarWith(Class<?> member) {
    try (JarFile jar =
        new JarFile(new File(member.getProtectionDomain().getCodeSource().getLocation().toURI()))) {
      return jar.getManifest().getMainAttributes().getValue(Constants.EXPORT_PACKAGE);
    } catch (IOException | URISyntaxException cause) {
      throw new IllegalStateException("cannot read the jar of " + member.getName(), cause);
    }
  }
}
