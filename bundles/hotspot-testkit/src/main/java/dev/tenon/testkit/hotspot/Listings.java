package dev.tenon.testkit.hotspot;

import dev.tenon.code.MachineCode;
import dev.tenon.code.Site;
import java.util.ArrayList;
import java.util.List;

/** Finds sites in code, and instructions in a listing that has "; " between them. */
public final class Listings {
  private Listings() {}

  /** The names of the marks at an offset, and after an arrow that of a callee. */
  public static List<String> namesAt(MachineCode code, int offset) {
    List<String> names = new ArrayList<>();
    for (Site site : code.sites()) {
      if (site.offset() == offset && site instanceof Site.Mark mark) {
        names.add(mark.name());
      } else if (site.offset() == offset && site instanceof Site.Call call) {
        names.add("-> " + call.callee().name());
      }
    }
    return names;
  }

  /** Fails unless the parts follow one another. */
  public static void assertHas(String listing, String... parts) {
    String expected = String.join("; ", parts);
    if (!listing.contains(expected)) {
      throw new AssertionError(expected + "\nis not in\n" + listing);
    }
  }

  /** The offset of the first mark of this name. */
  public static int mark(MachineCode code, String name) {
    return code.sites().stream()
        .filter(site -> site instanceof Site.Mark mark && mark.name().equals(name))
        .findFirst()
        .orElseThrow()
        .offset();
  }

  public static <T extends Site> T first(MachineCode code, Class<T> type) {
    return code.sites().stream().filter(type::isInstance).map(type::cast).findFirst().orElseThrow();
  }
}
