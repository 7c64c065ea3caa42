package dev.tenon.explain;

import java.util.Locale;

/**
 * Something that a phase may fail to remove. Only the host's lowering sees what is left in the end,
 * and how often it runs, so it makes the remark, and quotes the phase's reason. More may be added.
 */
public enum Leftover {
  RANGE_CHECK,
  /** A range check that stays only in the copy of its loop for the rare cases. */
  VERSIONED_CHECK,
  ALLOCATION;

  /** As in a sentence: {@code range check}. */
  public String text() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
