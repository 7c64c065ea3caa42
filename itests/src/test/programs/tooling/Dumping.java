package tooling;

import harness.Subject;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Dumps a thread that waits for a lock in compiled code, and one that spins there. Both must look
 * as they did before anything was compiled.
 */
public final class Dumping {
  private static final Outer OUTER = new Outer();
  private static final Contended CONTENDED = new Contended();
  private static volatile boolean spinning;
  private static volatile boolean released = true;

  private Dumping() {}

  private static final class Outer {}

  private static final class Contended {}

  private static final class Inlined {
    synchronized void middle(int rounds) {
      inner(rounds);
    }

    static void inner(int rounds) {
      synchronized (CONTENDED) {
        // One line, so that the thread is seen on it wherever it stops.
        spin(rounds);
      }
    }

    static void spin(int rounds) {
      for (int i = 0; goesOn(i, rounds); i++) {}
    }

    static boolean goesOn(int round, int rounds) {
      spinning = true;
      return round < rounds | !released;
    }
  }

  private static final class Cases {
    static Object holdsLocks(Inlined inlined) {
      synchronized (OUTER) {
        inlined.middle(5);
      }
      return null;
    }
  }

  public static void main(String[] arguments) throws Exception {
    Subject.demandProofs();
    List<String> expected = observe();
    String all = String.join("\n", expected);
    for (String part :
        List.of("waiting to lock", "holds Outer", "holds Inlined", "holds Contended", "spin(")) {
      Checks.holds(all.contains(part), "no '" + part + "' in\n" + all);
    }
    Subject subject =
        Subject.of(Cases.class, "holdsLocks")
            .warm(() -> Cases.holdsLocks(new Inlined()))
            .requireInlined("Inlined::middle", "Inlined::inner", "Inlined::spin");
    Checks.same(expected, observe(), "the dumps");
    Checks.holds(subject.isCompiled(), "the code was discarded");
  }

  private static List<String> observe() throws Exception {
    List<String> seen = new ArrayList<>();
    Thread thread = new Thread(() -> Cases.holdsLocks(new Inlined()), "observed");
    thread.setDaemon(true);
    released = false;
    spinning = false;
    synchronized (CONTENDED) {
      thread.start();
      while (!isAtTheLock(thread)) {
        Thread.yield();
      }
      dump(thread, seen);
    }
    while (!spinning) {
      Thread.yield();
    }
    dump(thread, seen);
    released = true;
    thread.join();
    return seen;
  }

  private static boolean isAtTheLock(Thread thread) {
    String lock =
        ManagementFactory.getThreadMXBean().getThreadInfo(thread.threadId()).getLockName();
    return lock != null && lock.startsWith(Contended.class.getName());
  }

  private static void dump(Thread thread, List<String> seen) throws Exception {
    ThreadInfo info =
        ManagementFactory.getThreadMXBean()
            .getThreadInfo(new long[] {thread.threadId()}, true, false)[0];
    Checks.framesIn(Dumping.class, info.getStackTrace()).stream()
        .filter(frame -> !frame.startsWith("goesOn"))
        .forEach(seen::add);
    Stream.of(info.getLockedMonitors())
        .map(
            lock ->
                "holds %s in %s"
                    .formatted(
                        lock.getClassName().replaceFirst(".*\\$", ""), lock.getLockedStackFrame()))
        .forEach(seen::add);
    threadPrint()
        .lines()
        .dropWhile(line -> !line.startsWith("\"observed\""))
        .takeWhile(line -> !line.isEmpty())
        .filter(line -> line.contains("tooling.") && !line.contains("goesOn"))
        .map(line -> line.replaceAll("0x\\p{XDigit}+", ""))
        .forEach(seen::add);
  }

  private static String threadPrint() throws Exception {
    String jcmd = Path.of(System.getProperty("java.home"), "bin/jcmd").toString();
    String pid = Long.toString(ProcessHandle.current().pid());
    Process process =
        new ProcessBuilder(jcmd, "-J-Dsun.tools.attach.attachTimeout=300000", pid, "Thread.print")
            .redirectErrorStream(true)
            .start();
    String output = process.inputReader().readAllAsString();
    Checks.same(0, process.waitFor(), output);
    return output;
  }
}
