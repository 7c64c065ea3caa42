package dev.tenon.runtime.live;

import dev.tenon.platform.JitHost;
import dev.tenon.plugin.Reporter;
import dev.tenon.runtime.jit.Candidate;
import dev.tenon.runtime.jit.LiveCompiler;
import dev.tenon.runtime.osgi.Container;
import dev.tenon.runtime.osgi.Deployment;
import dev.tenon.runtime.osgi.Jar;
import dev.tenon.runtime.osgi.Shelf;
import dev.tenon.runtime.pipeline.Generation;
import dev.tenon.runtime.pipeline.Pipeline;
import dev.tenon.runtime.report.ReportDesk;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import org.slf4j.Logger;

/**
 * Carries out a swap as a transaction.
 *
 * <pre>stage bundles, resolve, try  |  publish, retire, drain, uninstall</pre>
 *
 * A failure left of the bar changes nothing. The compiler retires and drains in the background, and
 * then hands the old bundles back. Only the worker thread may call the methods here.
 */
final class Swaps {
  private static final int HISTORY_LENGTH = 16;

  private final Container container;
  private final Shelf shelf;
  private final LiveCompiler compiler;
  private final ReportDesk report;
  private final Executor worker;
  private final Logger log;
  private Deployment deployment = Deployment.EMPTY;
  private volatile List<Edition> history = List.of();
  private volatile boolean off;

  /** How far a transaction goes. */
  enum Mode {
    /** Up to the trial. */
    DRY_RUN,
    /** To the end. With the compiler off, it leaves out the publishing. */
    COMMIT,
    /** The same, but starts only the bundles that {@linkplain Jar#servesThisJvm serve this JVM}. */
    COMMIT_LEAN,
    /**
     * As {@link #COMMIT}, unless the resolved manifest and the bundles are those of the current
     * one.
     */
    COMMIT_IF_DIFFERENT,
    /** To the end, turning the compiler on. */
    COMMIT_AND_RESUME
  }

  Swaps(
      Container container,
      Shelf shelf,
      LiveCompiler compiler,
      ReportDesk report,
      Executor worker,
      Logger log) {
    this.container = container;
    this.shelf = shelf;
    this.compiler = compiler;
    this.report = report;
    this.worker = worker;
    this.log = log;
  }

  /** The recent generations, the current one last. Any thread may ask. */
  List<Edition> history() {
    return history;
  }

  Contents contents() {
    return history.getLast().contents();
  }

  Deployment deployment() {
    return deployment;
  }

  /** Returns once the generation is live, or throws and leaves the current one as it was. */
  Edition swap(String cause, Contents contents, Mode mode) {
    int number = history.isEmpty() ? 1 : history.getLast().number() + 1;
    List<Jar> jars = new ArrayList<>();
    for (Jar jar : contents.jars()) {
      if (mode != Mode.COMMIT_LEAN || jar.servesThisJvm()) {
        jars.add(jar);
      }
    }
    Deployment staged = container.stage(jars, deployment);
    Deployment loser = staged;
    try {
      JitHost host = staged.host(contents.pipeline());
      Generation generation = Generation.resolve(contents.manifest(), staged.catalog(), host);
      if (mode == Mode.COMMIT_IF_DIFFERENT
          && staged.equals(deployment)
          && generation.digest().hex().equals(history.getLast().digest().hex())) {
        return history.getLast();
      }
      Runnable release = () -> worker.execute(() -> container.release(staged));
      Candidate candidate =
          new Candidate(number, host, generation, shipped(staged, contents)::contains, release);
      if (number > 1) {
        compiler.trial(candidate);
      }
      Edition edition =
          new Edition(
              number,
              Instant.now(),
              cause,
              generation.digest(),
              generation.pipeline().target().plugin().description().name(),
              idle(staged, contents, generation),
              contents);
      if (mode != Mode.DRY_RUN) {
        if (mode == Mode.COMMIT_AND_RESUME) {
          off = false;
        }
        if (number > 1) {
          report.swapped(staged.services(Reporter.class));
        }
        if (!off) {
          container.hold(staged);
          compiler.chronicle().swapped(number, cause, edition.digest());
          compiler.publish(candidate);
        }
        loser = deployment;
        deployment = staged;
        remember(edition);
      }
      return edition;
    } finally {
      container.release(loser);
    }
  }

  void off() {
    off = true;
    compiler.chronicle().swapped(0, "off", null);
    compiler.off();
    log.info("Tenon is off");
  }

  /** Any thread may ask. */
  boolean isOff() {
    return off;
  }

  /** Deletes the copies of jars that no remembered generation has. */
  void tidy() {
    List<Jar> needed = new ArrayList<>();
    for (Edition edition : history) {
      needed.addAll(edition.contents().jars());
    }
    shelf.retain(needed);
  }

  private void remember(Edition edition) {
    List<Edition> longer = new ArrayList<>(history);
    longer.add(edition);
    history =
        List.copyOf(longer.subList(Math.max(0, longer.size() - HISTORY_LENGTH), longer.size()));
    log.info("Generation {}: {}", edition.number(), edition.cause());
  }

  /** See {@link Edition#idle}. What replaces a shipped bundle may serve others, and is left out. */
  private static List<String> idle(Deployment staged, Contents contents, Generation generation) {
    Set<String> added = new HashSet<>();
    for (Contents.Entry entry : contents.entries().reversed()) {
      if (entry.reason() == Contents.Reason.INSTALLED) {
        added.add(entry.jar().name());
      } else if (entry.reason() == Contents.Reason.SHIPPED) {
        added.remove(entry.jar().name());
      }
    }
    Set<String> used = new HashSet<>();
    for (Pipeline pipeline : generation.pipelines()) {
      used.addAll(pipeline.pluginNames());
    }
    List<String> idle = new ArrayList<>();
    for (Deployment.Member member : staged.members()) {
      if (added.contains(member.jar().name()) && Collections.disjoint(member.pluginNames(), used)) {
        idle.addAll(member.pluginNames());
      }
    }
    return List.copyOf(idle);
  }

  /** The plug-ins whose jars have the bytes of shipped ones. */
  private static Set<Object> shipped(Deployment staged, Contents contents) {
    Set<Object> plugins = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Deployment.Member member : staged.members()) {
      if (contents.ships(member.jar())) {
        plugins.addAll(member.services(Object.class));
      }
    }
    return plugins;
  }
}
