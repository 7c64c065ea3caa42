package dev.tenon.runtime.osgi;

import dev.tenon.runtime.InputException;
import dev.tenon.runtime.osgi.Deployment.Member;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.framework.namespace.PackageNamespace;
import org.osgi.framework.wiring.BundleCapability;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;

/** Says in plain words what is wrong with the imports and exports of a staged deployment. */
final class Diagnosis {
  private static final String PACKAGE = PackageNamespace.PACKAGE_NAMESPACE;
  private static final String VM_PACKAGES = "jdk.vm.ci.";

  /** The mandatory attribute of an export that is no API. Its value is the release. */
  private static final String INTERNAL = "internal";

  private final Bundle framework;
  private final List<Member> members;

  Diagnosis(Bundle framework, List<Member> members) {
    this.framework = framework;
    this.members = members;
  }

  static Throwable rootCause(Throwable failure) {
    Throwable cause = failure.getCause();
    return cause == null ? failure : rootCause(cause);
  }

  /**
   * The host, if there is no VM for it, and the bundles that import from it.
   *
   * @throws InputException if any other bundle is unresolved, or one would replace the API
   */
  List<Member> unresolvedForWantOfAVm() {
    Set<Object> api = exports(framework);
    boolean hasVm = api.contains(VM_PACKAGES + "meta");
    List<Member> unresolved = new ArrayList<>();
    for (Member member : members) {
      checkExports(member, api);
      if (member.bundle().getState() == Bundle.INSTALLED) {
        unresolved.add(member);
      }
    }
    if (unresolved.isEmpty()) {
      return unresolved;
    }
    List<BundleCapability> offers = offers();
    boolean explained = false;
    for (Member member : unresolved) {
      BundleRevision revision = member.bundle().adapt(BundleRevision.class);
      for (BundleRequirement need : revision.getDeclaredRequirements(null)) {
        if (isMandatory(need) && offers.stream().noneMatch(need::matches)) {
          if (hasVm || !filterOf(need).contains(VM_PACKAGES)) {
            throw new InputException(member.jar().source().subject(), explain(need, offers));
          }
          explained = true;
        }
      }
    }
    if (!explained) {
      throw new InputException(
          unresolved.getFirst().jar().source().subject(),
          "the bundles that it imports from use different copies of one package");
    }
    return unresolved;
  }

  private static void checkExports(Member member, Set<Object> api) {
    for (Object name : exports(member.bundle())) {
      if (api.contains(name)) {
        throw new InputException(
            member.jar().source().subject(),
            "it exports " + name + ", which is API and cannot be swapped");
      }
    }
  }

  private static Set<Object> exports(Bundle bundle) {
    Set<Object> names = new HashSet<>();
    for (BundleCapability export :
        bundle.adapt(BundleRevision.class).getDeclaredCapabilities(PACKAGE)) {
      names.add(export.getAttributes().get(PACKAGE));
    }
    return names;
  }

  /** What the deployment and the framework's own bundles offer. */
  private List<BundleCapability> offers() {
    List<BundleCapability> offers = new ArrayList<>();
    for (Bundle bundle : framework.getBundleContext().getBundles()) {
      if (!bundle.getLocation().startsWith(Container.LOCATION_SCHEME)
          || members.stream().anyMatch(member -> member.bundle() == bundle)) {
        offers.addAll(bundle.adapt(BundleRevision.class).getDeclaredCapabilities(null));
      }
    }
    return offers;
  }

  private static boolean isMandatory(BundleRequirement need) {
    String resolution = need.getDirectives().get(Constants.RESOLUTION_DIRECTIVE);
    String effective = need.getDirectives().get(Constants.EFFECTIVE_DIRECTIVE);
    return (resolution == null || resolution.equals(Constants.RESOLUTION_MANDATORY))
        && (effective == null || effective.equals(Constants.EFFECTIVE_RESOLVE));
  }

  private static String explain(BundleRequirement need, List<BundleCapability> offers) {
    String namespace = need.getNamespace();
    String name = operand(need, namespace + "=");
    String version = operand(need, "version>?=");
    if (namespace.equals("osgi.ee")) {
      return "it was built for Java "
          + version
          + ", but this is Java "
          + Runtime.version().feature();
    }
    String kind = namespace.equals(PACKAGE) ? "package" : namespace;
    for (BundleCapability offer : offers) {
      if (name == null || !name.equals(offer.getAttributes().get(namespace))) {
        continue;
      }
      Object release = offer.getAttributes().get(INTERNAL);
      if (release != null) {
        String wanted = operand(need, INTERNAL + "=");
        return wanted == null
            ? "it uses " + name + ", which is internal to Tenon; see docs/api.md"
            : "it uses the internal package %s of Tenon %s, but this is %s; rebuild it"
                .formatted(name, wanted, release);
      }
      if (version != null) {
        return "it was built for another API version: it needs %s %s, but there is %s; rebuild it"
            .formatted(name, version, offer.getAttributes().get("version"));
      }
    }
    return "it needs the %s %s, which no installed bundle offers"
        .formatted(kind, name == null ? "capability" : name);
  }

  /** What follows the first comparison of this form in the requirement's filter. */
  private static @Nullable String operand(BundleRequirement need, String comparison) {
    Matcher matcher = Pattern.compile("\\(" + comparison + "([^)]*)").matcher(filterOf(need));
    return matcher.find() ? matcher.group(1) : null;
  }

  private static String filterOf(BundleRequirement need) {
    return need.getDirectives().getOrDefault(Constants.FILTER_DIRECTIVE, "");
  }
}
