package dev.tenon.runtime.profiling;

import dev.tenon.explain.CompilationRecord;
import dev.tenon.explain.Place;
import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;

/**
 * Commits Tenon's events. To use this class loads the flight recorder, so ask first if that runs.
 */
public final class FlightEvents {
  private FlightEvents() {}

  /** A request has ended, with or without code. */
  public static void compilation(CompilationRecord record) {
    Compilation event = new Compilation();
    Place loop = record.loop();
    event.method = record.method();
    event.compileId = record.id();
    event.generation = record.generation();
    event.loop = loop == null ? "" : loop.toString();
    event.outcome = record.outcome().text();
    event.reason = record.reason();
    event.compileTime = record.nanoseconds();
    event.bytecodes = record.bytecodes();
    event.codeSize = record.codeBytes();
    event.commit();
  }

  /** A generation has been published; or, for 0, Tenon has been switched off. */
  public static void swap(int generation, String cause, String digest) {
    Swap event = new Swap();
    event.generation = generation;
    event.cause = cause;
    event.digest = digest;
    event.commit();
  }

  /** A step that keeps failing has been taken out of its generation. */
  public static void quarantine(int generation, String step, String cause) {
    Quarantine event = new Quarantine();
    event.generation = generation;
    event.step = step;
    event.cause = cause;
    event.commit();
  }

  @Name("dev.tenon.Compilation")
  @Label("Tenon Compilation")
  @Description("A request to compile a method has ended")
  @Category("Tenon")
  @StackTrace(false)
  static final class Compilation extends Event {
    @Label("Method")
    String method = "";

    @Label("Compilation Identifier")
    int compileId;

    @Label("Generation")
    int generation;

    @Label("Loop")
    @Description("Where the code is entered, if it replaces a running loop")
    String loop = "";

    @Label("Outcome")
    String outcome = "";

    @Label("Reason")
    @Description("Why there is no code")
    String reason = "";

    @Label("Compile Time")
    @Timespan
    long compileTime;

    @Label("Bytecode Size")
    @DataAmount
    int bytecodes;

    @Label("Code Size")
    @DataAmount
    int codeSize;
  }

  @Name("dev.tenon.Swap")
  @Label("Tenon Swap")
  @Description("Another generation compiles from now on")
  @Category("Tenon")
  @StackTrace(false)
  static final class Swap extends Event {
    @Label("Generation")
    @Description("0 if Tenon is switched off")
    int generation;

    @Label("Cause")
    String cause = "";

    @Label("Manifest Digest")
    String digest = "";
  }

  @Name("dev.tenon.Quarantine")
  @Label("Tenon Quarantine")
  @Description("A step that keeps failing is no longer run")
  @Category("Tenon")
  @StackTrace(false)
  static final class Quarantine extends Event {
    @Label("Generation")
    int generation;

    @Label("Step")
    String step = "";

    @Label("Cause")
    String cause = "";
  }
}
