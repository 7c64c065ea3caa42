package dev.tenon.runtime.osgi;

import dev.tenon.runtime.Home;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.osgi.Deployment.Member;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.felix.framework.Felix;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkEvent;
import org.osgi.framework.hooks.resolver.ResolverHookFactory;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.wiring.BundleWire;
import org.osgi.framework.wiring.BundleWiring;
import org.osgi.framework.wiring.FrameworkWiring;

/**
 * A Felix of Tenon's own, in which deployments stand side by side.
 *
 * <p>Nothing that runs is ever updated or rewired. A bundle with new bytes is installed as another
 * bundle, and so is every bundle that imports from it. A bundle is uninstalled when the last
 * deployment that has it is released. One thread at a time may use a container.
 */
public final class Container {
  /** Begins the location of each bundle that is not the framework's own. */
  static final String LOCATION_SCHEME = "tenon:";

  /** A bundle that hangs while it stops must not hold up its program for good. */
  private static final long STOP_MILLISECONDS = 10_000;

  private final Storage storage;
  private final Consumer<List<ClassLoader>> admit;
  private final Framework framework;
  private final Visibility visibility = new Visibility();
  private final Components components;
  private final Set<Member> installed = new LinkedHashSet<>();
  private final List<Deployment> held = new ArrayList<>();
  private long installations;

  /**
   * Starts the framework and Declarative Services.
   *
   * @param vmPackages packages that bundles may import besides the JDK's and Tenon's API
   * @param admit gets the class loaders of all bundles when they change, before new code runs
   */
  public Container(
      Home home, Storage storage, Set<String> vmPackages, Consumer<List<ClassLoader>> admit) {
    this.storage = storage;
    this.admit = admit;
    framework = storage.write(() -> startFelix(storage.directory(), vmPackages));
    components = new Components(framework.getBundleContext());
    List<Bundle> services = new ArrayList<>();
    for (Path jar : home.frameworkBundles()) {
      String location = "reference:" + jar.toUri();
      services.add(
          write(jar.toString(), () -> framework.getBundleContext().installBundle(location)));
    }
    resolve(services);
    storage.write(() -> components.startRuntime(services));
    visibility.share(List.of(framework.getBundleContext().getBundles()));
    framework.getBundleContext().registerService(ResolverHookFactory.class, _ -> visibility, null);
  }

  /**
   * Makes a deployment, and holds it once. If that fails, nothing stays installed.
   *
   * @param jars each replaces any earlier one of its name
   * @param base a held deployment, whose bundles are shared where they can be
   * @throws InputException if a bundle cannot be used
   */
  public Deployment stage(List<Jar> jars, Deployment base) {
    try {
      Deployment deployment = deploy(jars, base);
      hold(deployment);
      return deployment;
    } finally {
      uninstallUnheld();
    }
  }

  /** Keeps a deployment's bundles until one more {@link #release}. */
  public void hold(Deployment deployment) {
    held.add(deployment);
  }

  /** Undoes one hold. No thread may still run code that only this hold kept. */
  public void release(Deployment deployment) {
    held.remove(deployment);
    uninstallUnheld();
  }

  /** Stops every bundle, and the framework's threads. */
  public void stop() {
    write(
        "the framework",
        () -> {
          framework.stop();
          try {
            return framework.waitForStop(STOP_MILLISECONDS);
          } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            return framework;
          }
        });
  }

  private Deployment deploy(List<Jar> jars, Deployment base) {
    Map<String, Jar> wanted = new LinkedHashMap<>();
    for (Jar jar : jars) {
      wanted.put(jar.name(), jar);
    }
    Map<String, Member> kept = keepable(wanted, base);
    List<Member> members = new ArrayList<>();
    List<Member> fresh = new ArrayList<>();
    for (Jar jar : wanted.values()) {
      Member member = kept.get(jar.name());
      if (member == null) {
        member = install(jar);
        fresh.add(member);
      }
      members.add(member);
    }
    separate(members);
    resolve(bundles(fresh));
    List<Member> unavailable = new Diagnosis(framework, members).unresolvedForWantOfAVm();
    members.removeAll(unavailable);
    fresh.removeAll(unavailable);

    admitInstalled();
    for (Member member : fresh) {
      storage.write(() -> components.start(member));
    }
    for (Member member : fresh) {
      components.create(member);
    }
    return new Deployment(List.copyOf(members));
  }

  private void uninstallUnheld() {
    List<Member> leaving = new ArrayList<>(installed);
    for (Deployment deployment : held) {
      leaving.removeAll(deployment.members());
    }
    separate(List.of());
    if (leaving.isEmpty()) {
      return;
    }
    for (Member member : leaving.reversed()) {
      installed.remove(member);
      write(
          member.jar().name(),
          () -> {
            member.bundle().uninstall();
            return member;
          });
    }
    admitInstalled();
    storage.write(
        () -> {
          CompletableFuture<FrameworkEvent> refreshed = new CompletableFuture<>();
          framework
              .adapt(FrameworkWiring.class)
              .refreshBundles(bundles(leaving), refreshed::complete);
          return refreshed.join();
        });
  }

  private void separate(List<Member> staged) {
    List<Set<Bundle>> groups = new ArrayList<>(List.of(Set.copyOf(bundles(staged))));
    for (Deployment deployment : held) {
      groups.add(Set.copyOf(bundles(deployment.members())));
    }
    visibility.separate(groups);
  }

  /** The bundles whose bytes stay the same, as do those of all that they import from. */
  private static Map<String, Member> keepable(Map<String, Jar> wanted, Deployment base) {
    Map<String, Member> kept = new HashMap<>();
    Set<Bundle> leaving = new LinkedHashSet<>();
    int before;
    do {
      before = leaving.size();
      for (Member member : base.members()) {
        Jar jar = wanted.get(member.jar().name());
        if (jar != null && jar.hasBytesOf(member.jar()) && !importsFrom(member, leaving)) {
          kept.put(jar.name(), member);
        } else {
          kept.remove(member.jar().name());
          leaving.add(member.bundle());
        }
      }
    } while (leaving.size() > before);
    return kept;
  }

  private static boolean importsFrom(Member member, Set<Bundle> providers) {
    for (BundleWire wire : member.bundle().adapt(BundleWiring.class).getRequiredWires(null)) {
      if (providers.contains(wire.getProvider().getBundle())) {
        return true;
      }
    }
    return false;
  }

  private Member install(Jar jar) {
    String location = LOCATION_SCHEME + ++installations;
    Bundle bundle =
        write(
            jar.source().subject(),
            () -> {
              try (InputStream bytes = Files.newInputStream(jar.file())) {
                return framework.getBundleContext().installBundle(location, bytes);
              }
            });
    Member member = new Member(jar, bundle);
    installed.add(member);
    return member;
  }

  private void resolve(List<Bundle> bundles) {
    storage.write(() -> framework.adapt(FrameworkWiring.class).resolveBundles(bundles));
  }

  private void admitInstalled() {
    List<ClassLoader> loaders = new ArrayList<>();
    for (Bundle bundle : framework.getBundleContext().getBundles()) {
      BundleWiring wiring = bundle.adapt(BundleWiring.class);
      if (wiring != null && bundle != framework) {
        loaders.add(wiring.getClassLoader());
      }
    }
    admit.accept(loaders);
  }

  private static List<Bundle> bundles(Collection<Member> members) {
    List<Bundle> bundles = new ArrayList<>();
    for (Member member : members) {
      bundles.add(member.bundle());
    }
    return bundles;
  }

  private interface BundleStep<T> {
    T run() throws BundleException, IOException;
  }

  private <T> T write(String subject, BundleStep<T> step) {
    return storage.write(
        () -> {
          try {
            return step.run();
          } catch (BundleException refused) {
            throw new InputException(
                subject,
                "not a valid bundle: " + Diagnosis.rootCause(refused).getMessage(),
                refused);
          }
        });
  }

  /** What is set here wins over the application's system properties. */
  private static Framework startFelix(Path directory, Set<String> vmPackages) {
    Map<String, Object> configuration = Isolation.configuration();
    configuration.put(Constants.FRAMEWORK_STORAGE, directory.resolve("felix").toString());
    configuration.put(Constants.FRAMEWORK_SYSTEMPACKAGES, SystemPackages.header(vmPackages));
    configuration.put(Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA, "");
    configuration.put(Constants.FRAMEWORK_BOOTDELEGATION, "");
    configuration.put(Constants.FRAMEWORK_BSNVERSION, Constants.FRAMEWORK_BSNVERSION_MULTIPLE);
    configuration.put("felix.cache.filelimit", "0");
    configuration.put("felix.cache.locking", "false");
    configuration.put("felix.log.level", "0");
    configuration.put("felix.resolver.parallelism", "1");
    // The VM has one URL handler factory, and it is the application's.
    configuration.put("felix.service.urlhandlers", "false");
    // It would log to the application's streams.
    configuration.put("ds.log.enabled", "false");
    configuration.put("ds.loglevel", "error");
    Framework felix = new Felix(configuration);
    try {
      felix.start();
    } catch (BundleException cause) {
      throw new IllegalStateException("Felix did not start: " + Diagnosis.rootCause(cause), cause);
    }
    Isolation.pinXmlParser(felix.getBundleContext());
    return felix;
  }
}
