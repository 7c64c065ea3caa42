package dev.tenon.target.gcnisa.mir;

import java.util.Locale;

/** The two control-flow graphs over a kernel's blocks. */
public enum Cfg {
  /** The paths of one lane. Ordinary VGPRs live along these. */
  LOGICAL,
  /** The paths of the wave, which runs both sides of a divergent branch. SGPRs live along these. */
  LINEAR;

  /** The graph along which values of a class live. */
  public static Cfg of(RegClass regClass) {
    return regClass.linear() ? LINEAR : LOGICAL;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
