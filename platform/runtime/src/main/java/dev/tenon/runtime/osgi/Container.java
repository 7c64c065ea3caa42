package dev.tenon.runtime.osgi;

import dev.tenon.plugin.Linkage;
import dev.tenon.plugin.Pass;
import dev.tenon.plugin.Phase;
import dev.tenon.plugin.Target;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.pipeline.Catalog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.felix.framework.Felix;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.wiring.BundleWiring;
import org.osgi.framework.wiring.FrameworkWiring;

/**
 * A Felix of Tenon's own, with the bundles of one distribution.
 *
 * <p>Use it in order: {@link #install}, {@link #start}, {@link #services}. One thread does that;
 * {@link #deleteFiles} may come from another at any time, and makes the first two throw a {@code
 * CancellationException}.
 */
public final class Container {
  private final Storage storage = new Storage();
  private final Map<Bundle, Path> jars = new LinkedHashMap<>();
  private @Nullable Framework framework;

  /**
   * Starts the framework and installs the jars.
   *
   * @param vmPackages packages that bundles may import besides the JDK's and Tenon's API
   */
  public void install(List<Path> files, Set<String> vmPackages) {
    String exports = SystemPackages.header(vmPackages);
    write(
        "Felix",
        directory -> {
          framework = new Felix(configuration(directory, exports));
          framework.start();
        });
    for (Path jar : files) {
      String location = "reference:" + jar.toUri();
      write(jar.toString(), _ -> jars.put(context().installBundle(location), jar));
    }
  }

  /** Leaves out the bundles whose imports cannot be met, as a host's cannot without its VM. */
  public void dropUnresolved() {
    resolve();
    jars.keySet().removeIf(bundle -> bundle.getState() == Bundle.INSTALLED);
  }

  /**
   * Starts every bundle.
   *
   * @param admit gets each bundle's class loader before any bundle's code runs
   */
  public void start(Consumer<ClassLoader> admit) {
    resolve();
    for (Bundle bundle : jars.keySet()) {
      BundleWiring wiring = bundle.adapt(BundleWiring.class);
      if (wiring != null) {
        admit.accept(wiring.getClassLoader());
      }
    }
    jars.forEach((bundle, jar) -> write(jar.toString(), _ -> bundle.start(Bundle.START_TRANSIENT)));
    jars.forEach(Container::checkComponents);
  }

  /** The plug-ins that manifests can name. */
  public Catalog catalog() {
    return new Catalog(
        services(Phase.class),
        services(Target.class),
        services(Pass.class),
        services(Linkage.class));
  }

  /** The services of one type, in the order of their bundles. */
  public <T> List<T> services(Class<T> type) {
    List<T> services = new ArrayList<>();
    for (Map.Entry<Bundle, Path> entry : jars.entrySet()) {
      for (ServiceReference<?> reference : registered(entry.getKey())) {
        String[] types = (String[]) reference.getProperty(Constants.OBJECTCLASS);
        if (List.of(types).contains(type.getName())) {
          Object service = context().getService(reference);
          if (service == null) {
            throw new InputException(
                entry.getValue().toString(),
                "component " + reference.getProperty("component.name") + " failed to start");
          }
          services.add(type.cast(service));
        }
      }
    }
    return services;
  }

  /** Deletes the framework's temporary files. Bundles that have started keep working. */
  public void deleteFiles() {
    storage.close();
  }

  /** Declarative Services can skip a component in silence, as when it finds no XML parser. */
  private static void checkComponents(Bundle bundle, Path jar) {
    String header = bundle.getHeaders("").get("Service-Component");
    int declared = header == null ? 0 : header.split(",", -1).length;
    int appeared = registered(bundle).length;
    if (appeared < declared) {
      throw new InputException(
          jar.toString(),
          "only " + appeared + " of its " + declared + " components registered a service");
    }
  }

  private static ServiceReference<?>[] registered(Bundle bundle) {
    ServiceReference<?>[] references = bundle.getRegisteredServices();
    return references == null ? new ServiceReference<?>[0] : references;
  }

  /** Resolves what can be. Starting a bundle that could not be says why. */
  private void resolve() {
    Objects.requireNonNull(framework).adapt(FrameworkWiring.class).resolveBundles(jars.keySet());
  }

  private BundleContext context() {
    return Objects.requireNonNull(framework).getBundleContext();
  }

  private void write(String subject, Storage.Step step) {
    try {
      storage.write(step);
    } catch (BundleException cause) {
      Throwable detail = cause.getCause();
      throw new InputException(
          subject, cause.getMessage() + (detail == null ? "" : " (" + detail + ")"), cause);
    } catch (IOException cause) {
      throw new UncheckedIOException("no temporary directory: " + cause, cause);
    }
  }

  /** What is set here wins over the application's system properties. */
  private static Map<String, Object> configuration(Path directory, String exports) {
    Map<String, Object> configuration = new HashMap<>();
    configuration.put(Constants.FRAMEWORK_STORAGE, directory.toString());
    configuration.put(Constants.FRAMEWORK_SYSTEMPACKAGES, exports);
    configuration.put(Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA, "");
    configuration.put(Constants.FRAMEWORK_BOOTDELEGATION, "");
    configuration.put("felix.cache.locking", "false");
    configuration.put("felix.log.level", "0");
    configuration.put("felix.resolver.parallelism", "1");
    // The VM has one URL handler factory, and it is the application's.
    configuration.put("felix.service.urlhandlers", "false");
    configuration.put("ds.loglevel", "error");
    return configuration;
  }
}
