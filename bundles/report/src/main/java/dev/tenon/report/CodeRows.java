package dev.tenon.report;

import dev.tenon.code.MachineCode;
import dev.tenon.code.Site;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.platform.Json;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Cuts machine code into rows: one for each instruction that the target has noted. Of a target that
 * makes no notes, the bytes are still shown, under their source.
 */
final class CodeRows {
  /** Data is cut into rows of so many bytes. No instruction is longer. */
  private static final int LONGEST_ROW = 16;

  private static final class Row {
    String text = "";
    Site.@Nullable Source source;
    final List<String> comments = new ArrayList<>(0);
  }

  private CodeRows() {}

  static List<Json.Raw> of(MachineCode code, Places places) {
    byte[] bytes = code.bytes();
    List<Json.Raw> json = new ArrayList<>();
    NavigableMap<Integer, Row> rows = rows(code);
    Site.Source source = new Site.Source(0, null, Site.Source.NO_VALUE);
    for (Map.Entry<Integer, Row> entry : rows.entrySet()) {
      Row row = entry.getValue();
      source = row.source == null ? source : row.source;
      Integer next = rows.higherKey(entry.getKey());
      int end = Math.min(next == null ? bytes.length : next, bytes.length);
      for (int offset = entry.getKey(); offset < end; offset += LONGEST_ROW) {
        boolean first = offset == entry.getKey();
        Object data =
            Json.object(
                "offset",
                offset,
                "bytes",
                HexFormat.of().formatHex(bytes, offset, Math.min(end, offset + LONGEST_ROW)),
                "text",
                first ? row.text : "",
                "comment",
                first && !row.comments.isEmpty() ? String.join(", ", row.comments) : null,
                "at",
                places.of(source.position()),
                "id",
                source.value() == Site.Source.NO_VALUE ? null : source.value());
        json.add(new Json.Raw(Json.of(data)));
      }
    }
    return json;
  }

  private static NavigableMap<Integer, Row> rows(MachineCode code) {
    NavigableMap<Integer, Row> rows = new TreeMap<>(Map.of(0, new Row()));
    for (Site site : code.sites()) {
      if (site instanceof Site.Note note) {
        rows.computeIfAbsent(site.offset(), _ -> new Row()).text = note.text();
      } else if (site instanceof Site.Source source) {
        rows.computeIfAbsent(site.offset(), _ -> new Row()).source = source;
      }
    }
    for (Site site : code.sites()) {
      String comment = comment(site);
      Map.Entry<Integer, Row> holder = rows.floorEntry(site.offset());
      if (comment != null && holder != null && !holder.getValue().comments.contains(comment)) {
        holder.getValue().comments.add(comment);
      }
    }
    return rows;
  }

  private static @Nullable String comment(Site site) {
    if (site instanceof Site.Call call) {
      return call.callee().name();
    } else if (site instanceof Site.Mark mark) {
      return mark.name();
    } else if (site instanceof Site.Relocation relocation) {
      return relocation.symbol();
    } else if (site instanceof Site.Poll) {
      return "safepoint poll";
    } else if (site instanceof Site.Fault fault) {
      return "null check: a fault goes to " + Integer.toHexString(fault.continuation());
    } else if (site instanceof Site.Reference reference && reference.constant().object() != null) {
      return describe(reference.constant().object());
    }
    return null;
  }

  /** A few words on a constant object. Its contents stay out of the report. */
  static String describe(HeapObject object) {
    JavaClass mirrored = object.mirrored();
    return mirrored == null ? "a " + object.type().name() : mirrored.name() + ".class";
  }
}
