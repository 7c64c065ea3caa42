package dev.tenon.itests.aarch64;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Jdk;
import dev.tenon.itests.jit.Programs;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * An emulator keeps the order of the processor that it runs on, so no run can show a missing fence.
 * These tests read the code that the whole pipeline makes of {@code ordering.Shapes}.
 */
class MemoryOrderTest {
  private static final String FRAME_BUILT = "stp x29, x30, .*";
  private static final String STORE_FENCE = "dmb ish(st)?";
  private static final String FULL_FENCE = "dmb ish";

  /** Through any base but the stack pointer, the thread, and what the stack bang uses. */
  private static final String HEAP_STORE = "(?!str xzr, \\[x8\\])st(u?r[bh]?|p) .*\\[(?!sp|x28).*";

  private static final Pattern TRAP = Pattern.compile("offset=(\\d+), size=(\\d+).*tenon_trap");

  private static String withLse;
  private static String withoutLse;

  @BeforeAll
  static void compile() throws Exception {
    withLse = dump("neoverse-n1");
    withoutLse = dump("cortex-a72");
  }

  /** A sweep has another collector, unless the last word on the JVM's options says otherwise. */
  private static String dump(String cpu) throws Exception {
    String name = "ordering-" + cpu;
    Path log = Programs.WORK.resolve(name + ".log");
    List<String> command =
        new ArrayList<>(List.of("env", "_JAVA_OPTIONS=-XX:-UseParallelGC -XX:+UseG1GC"));
    command.addAll(Jdk.HERE.tenon("--log", log.toString(), "--dump", "ordering.*::*", "sweep"));
    command.addAll(List.of("--target", "aarch64", "--cpu", cpu, "--osr"));
    command.addAll(List.of("--only", "ordering.*::*", Programs.CLASSES.toString()));
    Programs.Result result = Programs.run(Programs.process(name, command));
    assertEquals(0, result.status(), result.toString());
    return Files.readString(log);
  }

  /** The code of the first compilation whose title starts so. */
  private static Code code(String log, String title) {
    Matcher dump =
        Pattern.compile(title + "[^\n]* machine code, [^\n]*\n(\\w+)((\n  [^\n]*)*+)").matcher(log);
    assertTrue(dump.find(), title);
    Set<Integer> traps =
        TRAP.matcher(dump.group(2))
            .results()
            .map(site -> Integer.parseInt(site.group(1)) + Integer.parseInt(site.group(2)))
            .map(end -> end / Integer.BYTES - 1)
            .collect(Collectors.toSet());
    return Code.of(HexFormat.of().parseHex(dump.group(1)), traps);
  }

  private static Code shape(String log, String method) {
    return code(log, "Shapes::" + method + "\\(");
  }

  @ParameterizedTest
  @CsvSource({
    "readVolatile,    ldar,        ldar",
    "writeVolatile,   stlr,        stlr",
    "scaleVolatile,   ldar ldar stlr, ldar ldar stlr",
    "release,         stlr,        stlr",
    "compareAndSet,   casal,       ldaxr stlxr",
    "getAndAdd,       ldaddal,     ldaxr stlxr",
    "getAndSet,       swpal,       ldaxr stlxr",
    "acquireFence,    dmb ishld,   dmb ishld",
    "releaseFence,    dmb ish,     dmb ish",
    "fullFence,       dmb ish,     dmb ish",
    "storeStoreFence, dmb ishst,   dmb ishst",
    "lock,            casal casal casal stlr dmb ish, ldaxr stlxr ldaxr stlxr ldaxr stlxr stlr dmb ish",
    "readLate,        ldarb,       ldarb"
  })
  void anAccessHasTheOrderThatItAsksFor(String method, String newer, String older) {
    assertEquals(newer, shape(withLse, method).ordered());
    assertEquals(older, shape(withoutLse, method).ordered());
  }

  /** Whoever gets the object may publish it with a plain store. */
  @ParameterizedTest
  @ValueSource(
      strings = {"Object", "Fixed", "Array", "ArrayOfArrays", "ArrayOfClass", "Copy", "Box"})
  void aNewObjectIsCompleteBeforeItIsHandedOut(String kind) {
    Code code = shape(withLse, "new" + kind);
    code.requireBetween(
        kind.equals("ArrayOfArrays") ? FRAME_BUILT : HEAP_STORE, STORE_FENCE, "ret");
  }

  @Test
  void aConstructorEndsInAFenceWhereverItWasEntered() {
    code(withLse, "Fixed::<init>\\(I\\)V").requireBetween(HEAP_STORE, STORE_FENCE, "ret");
    code(withLse, "Fixed::<init>\\(II\\)V osr").requireBetween(FRAME_BUILT, STORE_FENCE, "ret");
  }

  /**
   * G1 cleans a card and then reads its slots. So a store must write the slot, then read the card.
   */
  @Test
  void aCardIsReadAnewAfterTheStoreIsVisible() {
    Code code = shape(withLse, "storeReference");
    code.requireBetween("str w\\d+, \\[x\\d+, #\\d+\\]", FULL_FENCE, "strb .*");
    code.requireBetween(FULL_FENCE, "ldrs?b .*", "strb .*");
  }

  /**
   * Tenon's volatile store has no fence behind it, and its volatile load none before. That agrees
   * with the other tiers only as long as they have a fence before a load and on both sides of a
   * store.
   */
  @Tag("long")
  @Test
  void theInterpreterAndC1FenceTheirVolatileAccesses() throws Exception {
    List<String> command = Jdk.AARCH64.tenon("java", "-Xbatch", "-XX:+UnlockDiagnosticVMOptions");
    command.addAll(List.of("-XX:+PrintInterpreter", "-XX:CompileCommand=print,*::*Volatile"));
    command.addAll(List.of("-cp", Programs.CLASSES.toString(), "ordering.Shapes"));
    String output = Programs.run(Programs.process("ordering-tiers", command), Jdk.AARCH64).output();

    String field = "w\\d+, \\[x\\d+, #12\\]";
    printed(output, "Shapes::readVolatile").requireBetween(FRAME_BUILT, FULL_FENCE, "ldr " + field);
    Code write = printed(output, "Shapes::writeVolatile");
    write.requireBetween(FRAME_BUILT, FULL_FENCE, "str " + field);
    write.requireBetween("str " + field, FULL_FENCE, "ret");
    // The interpreter branches around its fences if the field is not volatile.
    String fence = "tbz [^;]*; dmb ish";
    requireSequence(printed(output, "\nfast_igetfield "), fence + "; ldr w0, ");
    // The loads fetch the object and test it for null.
    String store = "; (ldr [^;]*; )*str w0, [^;]*; ";
    requireSequence(printed(output, "\nfast_iputfield "), fence + store + fence + ";");
  }

  private static void requireSequence(Code code, String sequence) {
    String listing = String.join("; ", code.instructions());
    assertTrue(Pattern.compile(sequence).matcher(listing).find(), sequence + code);
  }

  /** Without a disassembler HotSpot prints code as lines of words. This ends at its stubs. */
  private static Code printed(String output, String title) {
    assertFalse(output.indexOf(title) < 0, title);
    String rest = output.substring(output.indexOf("[MachCode]", output.indexOf(title)));
    String listing = rest.split("\\[/MachCode\\]|\\[Exception Handler\\]|\\[Stub Code\\]", 2)[0];
    ByteBuffer bytes = ByteBuffer.allocate(listing.length());
    for (String line : listing.lines().filter(each -> each.matches(" *0x\\w+: \\w.*")).toList()) {
      bytes.put(HexFormat.of().parseHex(line.replaceAll("^ *0x\\w+:|[ |]", "")));
    }
    byte[] code = new byte[bytes.flip().remaining()];
    bytes.get(code);
    return Code.of(code, Set.of());
  }
}
