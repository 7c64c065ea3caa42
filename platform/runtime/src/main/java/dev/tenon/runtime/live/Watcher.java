package dev.tenon.runtime.live;

import dev.tenon.boot.Exit;
import dev.tenon.runtime.manifest.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Applies the current manifest again when one of its files or jars has changed.
 *
 * <p>It polls what each path leads to. That sees a write, a rename and a replaced link anywhere on
 * the path alike, on any file system. It acts once the files have been still for a while, so as not
 * to read them half-written.
 */
final class Watcher implements Runnable {
  private static final Duration PERIOD = Duration.ofMillis(250);
  private static final int STILL_PERIODS = 4;

  private final Changes changes;
  private final Commands commands;
  private final Set<Path> files = new HashSet<>();
  private String pipeline;
  private List<String> overrides;
  private @Nullable Edition known;
  private Map<Path, Object> handled = Map.of();
  private @Nullable String complaint;

  /** A manifest that cannot be read does not say which file is at fault, so it is tried again. */
  private boolean unreadable;

  /** Starts with the manifest that the launch asked for, even if it had to do without. */
  Watcher(Changes changes, Commands commands, String pipeline, List<String> overrides) {
    this.pipeline = pipeline;
    this.overrides = overrides;
    this.changes = changes;
    this.commands = commands;
  }

  @Override
  public void run() {
    Map<Path, Object> previous = Map.of();
    int still = 0;
    try {
      followCommands();
      while (true) {
        try {
          Thread.sleep(PERIOD);
          followCommands();
          Map<Path, Object> now = stamps();
          still = now.equals(previous) ? still + 1 : 0;
          previous = now;
          if (still >= STILL_PERIODS && (unreadable || !now.equals(handled))) {
            still = 0;
            reload(now);
          }
        } catch (OutOfMemoryError exhausted) {
          // The heap is the application's, and may have room again at the next look.
          still = 0;
        }
      }
    } catch (InterruptedException | CancellationException exiting) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * What an operator has chosen stands until a file changes after that. The launch's files may have
   * changed since they were read, so they get one more look.
   */
  private void followCommands() {
    Edition current = changes.swaps().history().getLast();
    if (current != known) {
      Contents contents = current.contents();
      if (known == null
          ? current.number() > 1
          : contents.manifest() != known.contents().manifest()) {
        pipeline = contents.pipeline();
        overrides = contents.overrides();
      }
      known = current;
      watch(contents.manifest());
      handled = current.number() == 1 ? Map.of() : stamps();
      unreadable = false;
    }
  }

  private void watch(Manifest manifest) {
    files.clear();
    files.addAll(manifest.files());
    manifest.bundles().forEach(bundle -> files.add(bundle.path()));
    for (Contents.Entry entry : changes.swaps().contents().effective()) {
      if (entry.reason() == Contents.Reason.LAUNCH) {
        files.add(entry.jar().origin());
      }
    }
  }

  private void reload(Map<Path, Object> before) throws InterruptedException {
    Edition base = Objects.requireNonNull(known);
    try {
      unreadable = true;
      Manifest manifest = changes.read(pipeline, overrides);
      unreadable = false;
      watch(manifest);
      // A file that is new to the watch, or that changed during the reading, must be still first.
      if (stamps().equals(before)) {
        handled = before;
        Swaps swaps = changes.swaps();
        known =
            commands.change(
                () ->
                    swaps.history().getLast() == base
                        ? changes.reload(pipeline, overrides, manifest)
                        : base);
        if (complaint != null) {
          complaint = null;
          commands.accepted();
        }
      }
    } catch (ExecutionException wrapped) {
      complain(Objects.requireNonNull(wrapped.getCause()));
    } catch (TimeoutException | RuntimeException | Error failure) {
      complain(failure);
    }
  }

  private void complain(Throwable failure) {
    if (failure instanceof CancellationException exiting) {
      throw exiting;
    }
    if (failure instanceof OutOfMemoryError exhausted) {
      handled = Map.of();
      throw exhausted;
    }
    String reason = Commands.failure(failure).text();
    if (!reason.equals(complaint)) {
      complaint = reason;
      commands.refused(reason);
      Exit.warn("--watch: " + reason + "; nothing has changed", null);
    }
  }

  private Map<Path, Object> stamps() {
    Map<Path, Object> stamps = new HashMap<>();
    for (Path file : files) {
      try {
        stamps.put(file, Files.readAttributes(file, "unix:fileKey,size,lastModifiedTime,ctime"));
      } catch (IOException missing) {
        stamps.put(file, "missing");
      }
    }
    return stamps;
  }
}
