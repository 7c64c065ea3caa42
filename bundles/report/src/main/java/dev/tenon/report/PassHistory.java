package dev.tenon.report;

import dev.tenon.code.MachineIr;
import dev.tenon.platform.Json;
import java.util.ArrayList;
import java.util.List;

/** One function's machine IR after each pass. A pass that changed nothing gets no text. */
final class PassHistory {
  private final List<Object> stages = new ArrayList<>();
  private String last = "";
  private long room;

  PassHistory(int characters) {
    room = characters;
  }

  /** Adds a stage with the machine IR as it is now, or with the reason why it has none. */
  void record(String step, MachineIr ir) {
    try {
      String text = room < 0 ? "" : ir.text();
      boolean same = text.equals(last);
      room -= same ? 0 : text.length();
      if (room < 0) {
        stages.add(Json.object("step", step, "missing", "The machine IR is too large to keep."));
      } else {
        stages.add(Json.object("step", step, "text", same ? null : text));
        last = text;
      }
    } catch (RuntimeException broken) {
      stages.add(Json.object("step", step, "missing", "It cannot be printed: " + broken));
    }
  }

  List<Object> data() {
    return stages;
  }
}
