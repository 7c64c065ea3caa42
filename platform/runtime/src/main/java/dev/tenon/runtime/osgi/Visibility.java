package dev.tenon.runtime.osgi;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.osgi.framework.Bundle;
import org.osgi.framework.hooks.resolver.ResolverHook;
import org.osgi.framework.wiring.BundleCapability;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;

/**
 * Lets a bundle be wired only within its deployment, or to the framework's own bundles. Left alone,
 * the resolver would prefer the older of two exporters.
 */
final class Visibility implements ResolverHook {
  private volatile Set<Bundle> shared = Set.of();
  private volatile List<Set<Bundle>> deployments = List.of();

  void share(List<Bundle> bundles) {
    shared = Set.copyOf(bundles);
  }

  void separate(List<Set<Bundle>> groups) {
    deployments = groups;
  }

  @Override
  public void filterMatches(BundleRequirement requirement, Collection<BundleCapability> offers) {
    Bundle importer = requirement.getRevision().getBundle();
    offers.removeIf(offer -> !sees(importer, offer.getRevision().getBundle()));
  }

  /** A bundle that is in several deployments sees only what they all have. */
  private boolean sees(Bundle importer, Bundle exporter) {
    if (shared.contains(exporter)) {
      return true;
    }
    for (Set<Bundle> deployment : deployments) {
      if (deployment.contains(importer) && !deployment.contains(exporter)) {
        return false;
      }
    }
    return !shared.contains(importer);
  }

  /** A singleton is single within its deployment, which has one bundle of each name. */
  @Override
  public void filterSingletonCollisions(
      BundleCapability singleton, Collection<BundleCapability> collisions) {
    collisions.clear();
  }

  @Override
  public void filterResolvable(Collection<BundleRevision> candidates) {}

  @Override
  public void end() {}
}
