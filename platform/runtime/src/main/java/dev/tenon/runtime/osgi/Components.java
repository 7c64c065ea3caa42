package dev.tenon.runtime.osgi;

import dev.tenon.runtime.InputException;
import dev.tenon.runtime.osgi.Deployment.Member;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;

/** Starts bundles and their Declarative Services components, and says why one did not start. */
final class Components {
  private static final String RUNTIME =
      "org.osgi.service.component.runtime.ServiceComponentRuntime";

  private final BundleContext context;

  Components(BundleContext context) {
    this.context = context;
  }

  /** Starts the bundles that make up Declarative Services. */
  List<Bundle> startRuntime(List<Bundle> bundles) {
    try {
      for (Bundle bundle : bundles) {
        bundle.start(Bundle.START_TRANSIENT);
      }
      return bundles;
    } catch (BundleException cause) {
      throw new IllegalStateException("Declarative Services did not start: " + cause, cause);
    }
  }

  Member start(Member member) {
    try {
      member.bundle().start(Bundle.START_TRANSIENT);
      return member;
    } catch (BundleException cause) {
      throw refusal(member, "it failed to start: " + Diagnosis.rootCause(cause), cause);
    }
  }

  /** Creates every component of a started bundle. */
  void create(Member member) {
    ServiceReference<?>[] registered = member.bundle().getRegisteredServices();
    List<Object> services = new ArrayList<>();
    for (int i = 0; registered != null && i < registered.length; i++) {
      Object service = context.getService(registered[i]);
      if (service == null) {
        Object name = registered[i].getProperty("component.name");
        throw refusal(member, "component " + name + " failed to start: " + cause(member), null);
      }
      services.add(service);
    }
    // Declarative Services skips a component in silence if it cannot read or satisfy it.
    String header = member.bundle().getHeaders("").get("Service-Component");
    int declared = header == null ? 0 : header.split(",", -1).length;
    if (services.size() < declared) {
      throw refusal(
          member,
          "a component failed to start: it offers no service, or has a @Reference that is not met,"
              + " or its description is missing or malformed",
          null);
    }
    member.offer(services);
    try {
      member.pluginNames();
    } catch (RuntimeException | Error cause) {
      throw refusal(member, "a component failed to start: description() threw " + cause, cause);
    }
  }

  /** Asks Declarative Services. Its types live in a bundle, so this goes by reflection. */
  private String cause(Member member) {
    try {
      ServiceReference<?> reference = runtimeReference();
      Object runtime = context.getService(reference);
      Class<?> type = reference.getBundle().loadClass(RUNTIME);
      Object bundles = new Bundle[] {member.bundle()};
      for (Object description : ask(type, runtime, "getComponentDescriptionDTOs", bundles)) {
        for (Object state : ask(type, runtime, "getComponentConfigurationDTOs", description)) {
          if (state.getClass().getField("failure").get(state) instanceof String trace) {
            return rootCauseIn(trace);
          }
        }
      }
      return "its class cannot be loaded, is not public, or is not what it declares";
    } catch (ReflectiveOperationException | InvalidSyntaxException cause) {
      throw new IllegalStateException("cannot ask Declarative Services: " + cause, cause);
    }
  }

  private static Collection<?> ask(Class<?> type, Object runtime, String method, Object argument)
      throws ReflectiveOperationException {
    return (Collection<?>) type.getMethod(method, argument.getClass()).invoke(runtime, argument);
  }

  private static String rootCauseIn(String trace) {
    String marker = "\nCaused by: ";
    int last = trace.lastIndexOf(marker);
    return trace.substring(last < 0 ? 0 : last + marker.length()).lines().findFirst().orElse("");
  }

  private ServiceReference<?> runtimeReference() throws InvalidSyntaxException {
    return Objects.requireNonNull(context.getAllServiceReferences(RUNTIME, null), RUNTIME)[0];
  }

  private static InputException refusal(Member member, String problem, @Nullable Throwable cause) {
    return new InputException(member.jar().source().subject(), problem, cause);
  }
}
