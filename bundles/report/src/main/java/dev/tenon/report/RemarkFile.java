package dev.tenon.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.explain.CompilationRecord;
import dev.tenon.plugin.Reporter;
import java.io.IOException;

/** The remarks and calls of each compilation as JSON Lines, for scripts. The page ignores it. */
final class RemarkFile {
  private static final String NAME = "remarks.jsonl";

  private final Folder folder;
  private final Reporter.Request request;
  private long room;

  RemarkFile(Folder folder, Reporter.Request request, long mostBytes) throws IOException {
    this.folder = folder;
    this.request = request;
    this.room = mostBytes;
    folder.append(NAME, new byte[0]);
  }

  synchronized void add(CompilationRecord record) throws IOException {
    if (room < 0) {
      return;
    }
    byte[] line = request.jsonLine().apply(record).getBytes(UTF_8);
    room -= line.length;
    if (room >= 0) {
      folder.append(NAME, line);
    } else {
      request.warnings().accept(NAME + " is full; the page has the later remarks");
    }
  }
}
