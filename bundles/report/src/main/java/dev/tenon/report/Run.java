package dev.tenon.report;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tenon.explain.CompilationRecord;
import dev.tenon.ir.Function;
import dev.tenon.platform.Json;
import dev.tenon.plugin.CodeUnit;
import dev.tenon.plugin.Reporter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The report of one process. Each compilation is written by its own thread as it ends, so nothing
 * piles up in memory, and nothing is left to do at the exit.
 */
final class Run implements Reporter.Report {
  private final Reporter.Request request;
  private final Limits limits;
  private final Folder folder;
  private final Catalogue catalogue;
  private final Sources sources;
  private final RemarkFile remarks;
  private final AtomicLong requests = new AtomicLong();
  private final AtomicBoolean toldOfDisk = new AtomicBoolean();

  Run(Reporter.Request request, Limits limits) throws IOException {
    this.request = request;
    this.limits = limits;
    folder = new Folder(request.directory());
    catalogue = new Catalogue(folder);
    sources = new Sources(folder, new SourcePath(request.sourcePath(), request.classPath()));
    remarks = new RemarkFile(folder, request, limits.remarkBytes());
    folder.put(
        "run.js",
        Json.object(
            "number", folder.number(),
            "title", request.title(),
            "started", System.currentTimeMillis(),
            "mostEntries", limits.entries()));
    if (!folder.bringToFront()) {
      warn(request.directory() + " has an index.html of yours, so open " + folder.ownPage());
    }
  }

  @Override
  public Reporter.Trace trace() {
    long number = requests.incrementAndGet();
    if (number == limits.entries() + 1L) {
      warn("the list ends after " + limits.entries() + " compilations");
    }
    boolean listed = number <= limits.entries();
    return new Entry(listed ? (int) number : 0, listed && hasRoom());
  }

  private boolean hasRoom() {
    boolean room = folder.packedBytes() < limits.diskBytes();
    if (!room && !toldOfDisk.getAndSet(true)) {
      warn(
          "it has reached "
              + (limits.diskBytes() >> 20)
              + " MB, so later methods are only listed; --report-filter picks fewer");
    }
    return room;
  }

  private void warn(String warning) {
    request.warnings().accept(warning);
  }

  /** One request. A worker that was given up may still call, about the function of its attempt. */
  private final class Entry implements Reporter.Trace {
    /** Zero if it is not listed. */
    private final int number;

    private volatile @Nullable Dossier dossier;

    Entry(int number, boolean detailed) {
      this.number = number;
      dossier = detailed ? new Dossier(null, limits) : null;
    }

    @Override
    public void begun(Function function) {
      if (dossier != null) {
        dossier = new Dossier(function, limits);
      }
    }

    @Override
    public void afterPhase(String step, Function function) {
      Dossier current = dossier;
      if (current != null && current.isOf(function)) {
        current.afterPhase(step);
      }
    }

    @Override
    public void afterPass(String step, CodeUnit unit) {
      Dossier current = dossier;
      if (current != null && current.isOf(unit.function())) {
        current.afterPass(step, unit);
      }
    }

    @Override
    public void ended(CompilationRecord record) {
      try {
        write(record);
      } catch (IOException cause) {
        throw new UncheckedIOException(cause.getMessage(), cause);
      }
    }

    private void write(CompilationRecord record) throws IOException {
      Dossier last = dossier;
      dossier = null;
      remarks.add(record);
      if (last != null) {
        folder.pack("methods/" + number + ".js", last.json(record, sources).getBytes(US_ASCII));
        catalogue.add(number, record, Math.max(record.codeBytes(), last.codeBytes()), true);
      } else if (number > 0) {
        catalogue.add(number, record, record.codeBytes(), false);
      }
    }
  }
}
