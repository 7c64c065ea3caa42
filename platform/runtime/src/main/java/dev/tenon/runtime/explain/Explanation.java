package dev.tenon.runtime.explain;

import dev.tenon.explain.CompilationRecord.Call;
import dev.tenon.runtime.counts.Reading;
import java.util.ArrayList;
import java.util.List;

/**
 * All that is known of one method.
 *
 * @param summary a sentence or two on the code that it runs now
 * @param chapters its own compilations, oldest first
 * @param uses the calls of it in the code of other methods
 * @param counts what all code of it has counted
 */
record Explanation(
    String method, String summary, List<Chapter> chapters, List<Use> uses, List<Reading> counts) {

  /** A call in the code of the compilation with this id, of this method. */
  record Use(String caller, int id, Call call) {}

  /**
   * The compilations that are worth telling in full: that of the whole method if it is in use, or
   * else those of its loops that are, or else the last one.
   */
  List<Chapter> current() {
    List<Chapter> loops = new ArrayList<>();
    Chapter last = null;
    for (Chapter chapter : chapters.reversed()) {
      if (chapter.status() == Chapter.Status.IN_USE) {
        if (chapter.record().loop() == null) {
          return List.of(chapter);
        }
        loops.addFirst(chapter);
      }
      last = last == null && chapter.isCompiled() ? chapter : last;
    }
    return !loops.isEmpty() || last == null ? loops : List.of(last);
  }
}
