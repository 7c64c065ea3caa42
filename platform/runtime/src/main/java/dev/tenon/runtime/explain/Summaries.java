package dev.tenon.runtime.explain;

import dev.tenon.boot.VmControl.Standing;
import dev.tenon.explain.CallRemark;
import dev.tenon.explain.CompilationRecord;
import dev.tenon.plugin.Declined;
import dev.tenon.runtime.MethodPatterns;
import dev.tenon.runtime.explain.Explanation.Use;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Says in a sentence or two whose code a method runs, and why.
 *
 * @param live false if the code goes into a file
 * @param only the launch's {@code --only}
 */
record Summaries(boolean live, MethodPatterns only) {
  private static final int C1_FOR_GOOD = 1;
  private static final int TOP_TIER = 4;

  /** The standing is null where the JVM cannot be asked. */
  String of(String method, List<Chapter> chapters, List<Use> uses, @Nullable Standing standing) {
    if (!chapters.isEmpty()) {
      return ofRequested(chapters);
    }
    boolean inlined = uses.stream().anyMatch(use -> use.call().fate() == CallRemark.Fate.INLINED);
    if (inlined) {
      return "It has no code of its own from Tenon. It is inlined into other methods: explain those.";
    }
    if (!only.isEmpty() && !only.match(method)) {
      return "It is left to the JVM's own compilers, since --only does not name it.";
    }
    if (standing != null) {
      return ofUnrequested(standing);
    }
    return live ? "Tenon has no record of being asked to compile it." : "It is not compiled.";
  }

  private String ofRequested(List<Chapter> chapters) {
    boolean loops = false;
    for (Chapter chapter : chapters) {
      if (chapter.status() == Chapter.Status.IN_USE && chapter.record().loop() == null) {
        return "It runs Tenon's code.";
      }
      loops |= chapter.status() == Chapter.Status.IN_USE;
    }
    if (loops) {
      return "It moves to Tenon's code in the middle of a hot loop. Each call starts in slower code.";
    }
    Chapter last = chapters.getLast();
    CompilationRecord record = last.record();
    if (!live) {
      return last.isCompiled() ? "It is compiled." : "It cannot be compiled.";
    }
    return switch (record.outcome()) {
      case COMPILED ->
          "It has no code from Tenon now: the last was "
              + last.status().words
              + ". It is compiled again once it is hot again.";
      case POSTPONED -> "Tenon has put it off: " + plain(record.reason()) + ". The JVM asks again.";
      case DECLINED -> "Tenon has declined it: " + plain(record.reason()) + ". " + fallback();
      case FAILED -> "Tenon has failed on it, which is a fault in the compiler. " + fallback();
    };
  }

  private String fallback() {
    return only.isEmpty() ? "It runs the slower code of C1." : "The JVM's own compilers have it.";
  }

  private static String plain(String reason) {
    return switch (reason) {
      case "skipped" -> "--skip names it";
      case "off" -> "Tenon was switched off";
      case "left out by a rule" -> "a rule of the manifest leaves it out";
      case "quarantined" -> "a step that it needs is in quarantine";
      case Declined.CODE_TOO_LARGE -> "its code is too large for the JVM";
      default -> reason;
    };
  }

  private String ofUnrequested(Standing standing) {
    if (standing.huge()) {
      return "It is never compiled: the JVM takes no method of more than 8000 bytes of bytecode."
          + " Split it, or pass -XX:-DontCompileHugeMethods.";
    }
    return switch (standing.tier()) {
      case 0 -> "It is interpreted, if it runs at all: it has not run often enough to be compiled.";
      case C1_FOR_GOOD ->
          "It runs C1's code, and the JVM will not ask for better. That is usual for a trivial method.";
      case TOP_TIER ->
          only.isEmpty()
              ? "It runs Tenon's code, of which there is no record."
              : "It runs C2's code until Tenon takes it over.";
      default ->
          "It runs C1's code. It has not run often enough for Tenon, or is waiting its turn.";
    };
  }

  /** For a pattern that nothing matches. It is certain if the JVM has listed its classes. */
  String ofNothing(String pattern, boolean certain) {
    if (!live) {
      return "No method that was compiled or inlined matches " + pattern + ".";
    }
    return certain
        ? "No method of a loaded class matches " + pattern + "."
        : "Tenon has not met a method that matches "
            + pattern
            + ". It may be misspelt, have run too little, or have more than the 8000 bytes of"
            + " bytecode that the JVM compiles.";
  }
}
