package tooling;

import jdk.internal.vm.annotation.ForceInline;

/** Part of {@link Debugged}. It lies on the boot class path, where the annotation counts. */
public final class Forced {
  private Forced() {}

  @ForceInline
  public static int forced(int value) {
    int result = value;
    if (value < 0) {
      result = -value;
      result++;
    }
    return result;
  }
}
