package applications;

import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.runtime.JVMCI;

/**
 * Calls two methods until each has its final code, and then says whether they give the right
 * answers, and whose code they run. The JVM must be told not to inline them.
 */
public final class Mixer {
  private static final int TOP_TIER = 4;

  /** Where a method ends up that the top tier has turned away. */
  private static final int C1_WITHOUT_PROFILE = 1;

  private Mixer() {}

  static int stir(int x) {
    x = (x ^ (x >>> 15)) * 0x2c1b3c6d;
    x = (x ^ (x >>> 12)) * 0x297a2d39;
    x = (x ^ (x >>> 11)) * 0x1b873593;
    return x ^ (x >>> 16);
  }

  /** Is small by itself, and large with its callees. */
  static int mix(int x) {
    return stir(stir(stir(stir(stir(stir(stir(stir(stir(stir(stir(stir(x))))))))))));
  }

  static int shortfall(int wanted, int had) {
    return wanted - had;
  }

  private static String warm(String name, Class<?>... parameters) throws Exception {
    HotSpotResolvedJavaMethod method =
        (HotSpotResolvedJavaMethod)
            JVMCI
                .getRuntime()
                .getHostJVMCIBackend()
                .getMetaAccess()
                .lookupJavaMethod(Mixer.class.getDeclaredMethod(name, parameters));
    while (!method.hasCodeAtLevel(-1, TOP_TIER)) {
      if (method.hasCodeAtLevel(-1, C1_WITHOUT_PROFILE)) {
        return "C1";
      }
      for (int i = 0; i < 2000; i++) {
        shortfall(mix(i), i);
      }
      Thread.sleep(2);
    }
    return "Tenon";
  }

  public static void main(String[] arguments) throws Exception {
    int expected = mix(7);
    String tiers = warm("mix", int.class) + " " + warm("shortfall", int.class, int.class);
    boolean right = mix(7) == expected && shortfall(50, 8) == 42;
    System.out.println((right ? "right " : "wrong ") + tiers);
  }
}
