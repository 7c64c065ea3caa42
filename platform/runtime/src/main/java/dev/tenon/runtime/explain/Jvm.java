package dev.tenon.runtime.explain;

import dev.tenon.boot.VmControl;
import dev.tenon.boot.VmControl.Standing;
import dev.tenon.runtime.MethodPatterns;
import java.util.HashMap;
import java.util.Map;

/**
 * The JVM whose code is explained. There is none when code goes into a file.
 *
 * @param only the launch's {@code --only}
 */
public record Jvm(VmControl control, MethodPatterns only) {
  /** A wildcard is not meant for the compiler's own classes. */
  private static final String OWN_PACKAGES = "dev.tenon.";

  /** Whether {@link #standings} knows of every loaded class. If not, it knows of none. */
  boolean listsClasses() {
    return control.listsClasses();
  }

  /** By full name. Of several classes with one name, the one that has got furthest counts. */
  Map<String, Standing> standings(MethodPatterns patterns) {
    Map<String, Standing> found = new HashMap<>();
    for (Class<?> type : listsClasses() ? control.loadedClasses() : new Class<?>[0]) {
      if (!type.isArray()
          && !type.getName().startsWith(OWN_PACKAGES)
          && patterns.mayMatchIn(type.getName())) {
        for (Standing standing : control.standings(type)) {
          if (patterns.match(standing.method())) {
            found.merge(standing.method(), standing, (a, b) -> a.tier() < b.tier() ? b : a);
          }
        }
      }
    }
    return found;
  }
}
