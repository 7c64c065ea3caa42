package dev.tenon.runtime.osgi;

import dev.tenon.platform.AheadOfTimeHost;
import dev.tenon.platform.JitHost;
import dev.tenon.plugin.Host;
import dev.tenon.plugin.Linkage;
import dev.tenon.plugin.Pass;
import dev.tenon.plugin.Phase;
import dev.tenon.plugin.Target;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.pipeline.Catalog;
import java.util.ArrayList;
import java.util.List;
import org.osgi.framework.Bundle;

/**
 * Started bundles that are wired to each other and to nothing else that can be swapped. A
 * generation is resolved from one deployment, so it never mixes two versions of a type.
 */
public record Deployment(List<Member> members) {
  public static final Deployment EMPTY = new Deployment(List.of());

  /** One installation of a jar. Deployments share it for as long as its wiring suits them. */
  public static final class Member {
    private final Jar jar;
    private final Bundle bundle;
    private List<Object> services = List.of();

    Member(Jar jar, Bundle bundle) {
      this.jar = jar;
      this.bundle = bundle;
    }

    public Jar jar() {
      return jar;
    }

    /** Its components of one type. */
    public <T> List<T> services(Class<T> type) {
      List<T> found = new ArrayList<>();
      for (Object service : services) {
        if (type.isInstance(service)) {
          found.add(type.cast(service));
        }
      }
      return found;
    }

    /** The names of its phases, targets and passes. */
    public List<String> pluginNames() {
      List<String> names = new ArrayList<>();
      for (Phase phase : services(Phase.class)) {
        names.add(phase.description().name());
      }
      for (Target target : services(Target.class)) {
        names.add(target.description().name());
      }
      for (Pass pass : services(Pass.class)) {
        names.add(pass.description().name());
      }
      return names;
    }

    Bundle bundle() {
      return bundle;
    }

    void offer(List<Object> started) {
      services = started;
    }
  }

  /** The plug-ins that manifests can name. */
  public Catalog catalog() {
    return new Catalog(
        services(Phase.class),
        services(Target.class),
        services(Pass.class),
        services(Linkage.class));
  }

  /** The one host among them for the running VM. */
  public JitHost host(String where) {
    return only(JitHost.class, "for this VM", where);
  }

  /** The one host among them that writes files. */
  public AheadOfTimeHost aheadOfTimeHost(String where) {
    return only(AheadOfTimeHost.class, "that writes files", where);
  }

  private <T extends Host> T only(Class<T> type, String purpose, String where) {
    List<T> hosts = services(type);
    if (hosts.size() != 1) {
      throw new InputException(
          where, "the bundles must offer one host " + purpose + ", but offer " + hosts.size());
    }
    return hosts.getFirst();
  }

  /** The components of one type, in the order of their bundles. */
  public <T> List<T> services(Class<T> type) {
    List<T> services = new ArrayList<>();
    for (Member member : members) {
      services.addAll(member.services(type));
    }
    return services;
  }
}
