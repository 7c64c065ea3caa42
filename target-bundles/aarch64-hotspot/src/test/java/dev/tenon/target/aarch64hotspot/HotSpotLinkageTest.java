package dev.tenon.target.aarch64hotspot;

import static dev.tenon.testkit.hotspot.FakeCompilation.INSTANCE_METHOD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.code.MachineCode;
import dev.tenon.code.Site;
import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.link.FrameCode;
import dev.tenon.codegen.mir.Frame;
import dev.tenon.codegen.mir.Place;
import dev.tenon.hotspot.link.HotSpotCompilation;
import dev.tenon.hotspot.link.JavaCallee;
import dev.tenon.hotspot.link.NativeCallee;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.target.aarch64.asm.Assembler;
import dev.tenon.target.aarch64.asm.Register;
import dev.tenon.target.aarch64.link.A64Linkage;
import dev.tenon.target.aarch64.link.FunctionLinkage;
import dev.tenon.testkit.Llvm;
import dev.tenon.testkit.hotspot.FakeCompilation;
import dev.tenon.testkit.hotspot.Listings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The shapes that HotSpot patches, decodes or relies on, as LLVM reads them. Among them are the
 * rules that an emulator does not hold code to.
 */
final class HotSpotLinkageTest {
  private static final long FAR_AWAY = 0x3_0002_0001L;
  private static final String CALL_FAR_AWAY =
      "mov x8, #1; movk x8, #2, lsl #16; movk x8, #3, lsl #32; blr x8";
  private static final String PUSH = "stp x29, x30, [sp, #-16]!";
  private static final String POP = "ldp x29, x30, [sp], #16";
  private static final String BANG = "sub x8, sp, #20, lsl #12; str xzr, [x8]";

  private final FakeCompilation compilation = new FakeCompilation(A64Linkage.ARCHITECTURE);
  private final Function function = compilation.function;
  private final FunctionLinkage linkage = new HotSpotLinkage().link(function);
  private int vectorBytes;

  private MachineCode write(int bodyBytes, Consumer<FrameCode> body) {
    Assembly assembly = new Assembly();
    assembly.holdVectors(vectorBytes);
    Frame used = new Frame();
    used.newArea(bodyBytes);
    FrameCode frame = linkage.frame(used, assembly, new Assembler(assembly.code()));
    body.accept(frame);
    return assembly.finish(frame.size(), Map.of());
  }

  private MachineCode entry(int bodyBytes) {
    return write(bodyBytes, FrameCode::enter);
  }

  private MachineCode write(Instruction call) {
    return write(0, frame -> frame.call(call, compilation.safepoint(), null));
  }

  private Instruction callFarAway(NativeCallee.Route route, Type result, Value... arguments) {
    return compilation.call(new NativeCallee("f", FAR_AWAY, route), result, arguments);
  }

  /** The instructions, among the names of the marks and callees. Branches have no distance. */
  private static String listing(MachineCode code) {
    List<String> instructions =
        Llvm.disassemble(code.bytes(), "aarch64", "+pauth").stream()
            .map(line -> line.replaceAll("^(b|bl|b\\.\\w+) #-?\\d+$", "$1"))
            .toList();
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < instructions.size(); i++) {
      lines.addAll(Listings.namesAt(code, Integer.BYTES * i));
      lines.add(instructions.get(i));
    }
    return String.join("; ", lines);
  }

  private static void assertHas(MachineCode code, String... parts) {
    Listings.assertHas(listing(code), parts);
  }

  @Test
  void aStaticMethodStartsWithANopAndBangsBeforeItHasAFrame() {
    MachineCode code = entry(8);
    assertEquals(32, code.frameSize());
    assertHas(code, "UNVERIFIED_ENTRY; VERIFIED_ENTRY; nop", BANG, PUSH, "sub sp, sp, #16");
  }

  /** An immediate that the collector changed could stay stale in an instruction cache. */
  @Test
  void theEntryBarriersGuardIsData() {
    assertHas(
        entry(0),
        "FRAME_COMPLETE; ENTRY_BARRIER_PATCH; " + HotSpotCompilation.GUARD_LOAD,
        "ldr w8, #0; ldr w9, [x28, #32]; cmp w8, w9; b.ne");
  }

  @Test
  void anInstanceMethodChecksTheClassInWhicheverFormTheHeaderHasIt() {
    compilation.method = INSTANCE_METHOD;
    String narrow = "ldr w10, [x9, #8]; cmp w8, w10; b.eq; -> SharedRuntime_ic_miss_stub; b";
    assertHas(entry(0), "UNVERIFIED_ENTRY; ldr w8, [x1, #8]", narrow);
    assertHas(entry(0), "VERIFIED_ENTRY; nop", BANG);
    compilation.vm.flags.add("UseCompactObjectHeaders");
    assertHas(entry(0), "UNVERIFIED_ENTRY; ldr x8, [x1]; lsr x8, x8, #42", narrow);
    compilation.vm.flags.clear();
    assertHas(entry(0), "UNVERIFIED_ENTRY; ldr x8, [x1, #8]; ldr x10, [x9, #8]; cmp x8, x10");
  }

  @Test
  void theStateOfAClassIsAcquired() {
    compilation.classToAwait = 1000;
    assertHas(
        entry(0),
        "VERIFIED_ENTRY; nop; mov w9, #1304; ldarb w8, [x9]; cmp w8, #4; b.eq",
        "ldr x8, [x9, #8]; cmp x8, x28; b.eq; -> SharedRuntime_handle_wrong_method_stub; b",
        BANG);
  }

  @Test
  void aLargeFrameBangsEveryPage() {
    assertHas(entry(9000), BANG, BANG.replace("20", "21"), BANG.replace("20", "22"), PUSH);
    compilation.vm.values.put("CompilerToVM::Data::vm_page_size", 65536L);
    assertHas(entry(9000), "nop", BANG.replace("20", "32"), PUSH);
  }

  /** A processor faults on an access through a stack pointer that is no multiple of 16. */
  @ParameterizedTest
  @ValueSource(ints = {0, 8, 24, 504, 4088, 4104, 70_008, 17_000_008})
  void theStackPointerStaysAligned(int bodyBytes) {
    MachineCode code = write(bodyBytes, FrameCode::unwind);
    assertEquals(code.frameSize(), stackMoves(code));
    if (bodyBytes < 100_000) {
      assertEquals(-code.frameSize(), stackMoves(entry(bodyBytes)));
    }
    write(callFarAway(NativeCallee.Route.RUNTIME, Type.REF));
    write(callFarAway(NativeCallee.Route.OLD_VALUE, Type.VOID));
    compilation.stubs.values().forEach(stub -> assertEquals(0, stackMoves(stub)));
  }

  /** The sum of all changes to the stack pointer, each of which must be a multiple of 16. */
  private static long stackMoves(MachineCode code) {
    Pattern sum = Pattern.compile("(add|sub) sp, sp, (?:#(\\d+)(, lsl #12)?|x9)");
    Pattern update = Pattern.compile(".*\\[sp(?:, #(-?\\d+)\\]!|\\], #(-?\\d+))");
    Pattern number = Pattern.compile("movk? w9, #(\\d+)(, lsl #16)?");
    long total = 0;
    long x9 = 0;
    for (String line : listing(code).split("; ", -1)) {
      long move = 0;
      Matcher made = number.matcher(line);
      Matcher added = sum.matcher(line);
      Matcher updated = update.matcher(line);
      if (made.matches()) {
        long bits = Long.parseLong(made.group(1));
        x9 = made.group(2) == null ? bits : x9 | (bits << 16);
      } else if (added.matches()) {
        move = added.group(2) == null ? x9 : Long.parseLong(added.group(2));
        move = (added.group(1).equals("sub") ? -move : move) << (added.group(3) == null ? 0 : 12);
      } else if (updated.matches()) {
        move = Long.parseLong(updated.group(updated.group(1) == null ? 2 : 1));
      } else {
        assertFalse(line.matches("(?!cmp)\\w+ sp,.*"), line);
      }
      assertEquals(0, move % 16, line);
      total += move;
    }
    return total;
  }

  @Test
  void registersAreReservedOnlyIfOthersRelyOnThem() {
    compilation.vm.flags.add("UseCompressedOops");
    assertEquals(List.of(Register.R28), linkage.reservedRegisters());
    compilation.vm.values.put("CompilerToVM::Data::Universe_narrow_oop_base", 1L << 36);
    compilation.vm.flags.add("PreserveFramePointer");
    assertEquals(List.of(Register.R28, Register.R27, Register.FP), linkage.reservedRegisters());
    assertHas(entry(8), PUSH, "mov x29, sp; sub sp, sp, #16");
  }

  @Test
  void aReturnAddressIsSignedWhileItIsOnTheStack() {
    compilation.vm.values.put("VM_Version::_rop_protection", 1L);
    assertHas(entry(0), "paciaz", PUSH);
    assertHas(write(0, FrameCode::leave), POP, "autiaz; POLL_RETURN_FAR");
  }

  @Test
  void theHandlersSetTheReturnAddress() {
    MachineCode code = entry(0);
    assertHas(code, "EXCEPTION_HANDLER_ENTRY; mov x30, x3; -> tenon_find_handler; b");
    assertHas(code, "DEOPT_MH_HANDLER_ENTRY; adr x30, #0; -> SharedRuntime_deopt_blob_unpack; b");
  }

  @Test
  void anExceptionReachesTheCallersHandlerInItsRegisters() {
    assertHas(write(0, FrameCode::unwind), POP, "-> tenon_throw; b");
    MachineCode stub = compilation.stub("tenon_throw");
    assertHas(stub, "mov x19, x0; mov x1, x30", PUSH, "mov x0, x28");
    assertHas(stub, POP, "mov x8, x0; mov x0, x19; mov x3, x30; br x8");
  }

  @Test
  void aReturnPollsOnceTheFrameIsGone() {
    compilation.usesReservedStack = true;
    MachineCode code = write(8, FrameCode::leave);
    assertHas(
        code,
        "add sp, sp, #16",
        POP,
        "ldr x8, [x28, #1464]; cmp sp, x8; b.hs",
        "POLL_RETURN_FAR; ldr x8, [x28, #40]; cmp sp, x8; b.hi; ret");
    int stop = code.bytes().length - 3 * Integer.BYTES;
    int distance = Listings.mark(code, "POLL_RETURN_FAR") - stop;
    assertHas(code, "adr x8, #" + distance, "str x8, [x28, #1336]");
  }

  @Test
  void aPollHasTheFormThatHotSpotKnows() {
    MachineCode code = write(0, frame -> frame.poll(compilation.safepoint()));
    assertEquals("ldr x8, [x28, #48]; POLL_FAR; ldr wzr, [x8]", listing(code));
    assertEquals(Integer.BYTES, Listings.first(code, Site.Poll.class).offset());
  }

  @Test
  void aTrapHandsBothWordsToTheThreadEvenIfItsStubIsFar() {
    Trap trap = new Trap(Trap.Reason.UNREACHED, null);
    Consumer<FrameCode> body = frame -> frame.trap(trap, compilation.safepoint());
    String words = "mov x9, #" + 0x1_FFFF_FFFEL + "; -> tenon_trap";
    assertHas(write(0, body), words, "bl; nop");
    assertHas(
        compilation.stub("tenon_trap"),
        "str w9, [x28, #1376]; lsr x8, x9, #32; str x8, [x28, #1384]");
    compilation.vm.values.put("CodeCache::_high_bound", 1L << 30);
    assertHas(
        write(0, body), words, "mov x8, #99; movk x8, #0, lsl #16; movk x8, #0, lsl #32; blr x8");
  }

  @Test
  void aBranchIsUsedOnlyIfItReachesFromAnywhereInTheCodeCache() {
    long reach = 1L << 27;
    compilation.vm.values.put("CodeCache::_high_bound", reach + 4096);
    for (long address : new long[] {4092, 4096, reach - 4, reach, FAR_AWAY}) {
      NativeCallee callee = new NativeCallee("f", address, NativeCallee.Route.LEAF);
      Site.Call site = Listings.first(write(compilation.call(callee, Type.VOID)), Site.Call.class);
      assertEquals(address >= 4096 && address < reach ? 4 : 16, site.size(), "to " + address);
    }
  }

  /** Of all calls, only a {@code bl} may be changed while another processor runs it. */
  @ParameterizedTest
  @EnumSource
  void aJavaCallCanBePatchedWhileItRuns(JavaCallee.Route route) {
    MachineCode code =
        write(compilation.call(new JavaCallee(compilation.method, route), Type.VOID));
    Site.Call site = Listings.first(code, Site.Call.class);
    int returnAddress = site.offset() + site.size();
    assertEquals(
        new Site.Handler(returnAddress, returnAddress + 12),
        Listings.first(code, Site.Handler.class));
    assertHas(
        code,
        switch (route) {
          case STATIC, SPECIAL -> "INVOKE" + route;
          case VIRTUAL, INTERFACE ->
              "INVOKE" + route + "; mov x9, #0; movk x9, #0, lsl #16; movk x9, #0, lsl #32";
          case POINTER -> "ldr x8, [x12, #64]; INLINE_INVOKE";
        },
        "-> " + site.callee().name(),
        route == JavaCallee.Route.POINTER ? "blr x8" : "bl",
        "nop; movk xzr, #0; movk xzr, #0",
        POP,
        "-> tenon_rethrow; b");
  }

  @Test
  void javaArgumentsEndInTheFirstRegisterAndThenTakeAWordEach() {
    Value[] arguments = new Value[12];
    Arrays.fill(arguments, function.constant(Kind.I32, 0));
    arguments[1] = function.constant(Kind.F32, 0);
    JavaCallee callee = new JavaCallee(compilation.method, JavaCallee.Route.POINTER);
    assertArrayEquals(
        new int[] {1, 32, 2, 3, 4, 5, 6, 7, 0, Place.stack(0), Place.stack(8), 12},
        linkage.convention(callee).places(arguments));
  }

  @Test
  void aRuntimeStubAnchorsItsReturnAddressAndFetchesTheObject() {
    write(callFarAway(NativeCallee.Route.RUNTIME, Type.REF));
    assertHas(
        compilation.stub("tenon_object_from f"),
        PUSH,
        "adr x8, #36; str x8, [x28, #1160]; mov x8, sp; str x8, [x28, #1152]; mov x0, x28; -> f",
        CALL_FAR_AWAY,
        "str xzr, [x28, #1152]; str xzr, [x28, #1160]; ldr x0, [x28, #1240]; str xzr, [x28, #1240]",
        POP,
        "ret");
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 16})
  void aLoggingStubRestoresAllThatCMayChange(int keptBytes) {
    vectorBytes = keptBytes == Long.BYTES ? 0 : keptBytes;
    write(callFarAway(NativeCallee.Route.OLD_VALUE, Type.VOID, function.constant(Kind.I64, 0)));
    MachineCode stub = compilation.stub("tenon_logging " + keptBytes + " f");
    String listing = listing(stub);
    Listings.assertHas(listing, "ldr x1, [sp, #" + stub.frameSize() + "]; mov x0, x28; -> f");
    List<String> pairs = new ArrayList<>();
    for (int i = 0; i < 32; i += 2) {
      pairs.add("%1$s%2$d, %1$s%3$d".formatted(keptBytes == Long.BYTES ? "d" : "q", i, i + 1));
      if (i <= 18) {
        pairs.add("x%d, x%d".formatted(i, i + 1));
      }
    }
    for (String pair : pairs) {
      String saved = ".*stp (" + pair + ", \\[sp[^;]*);.*blr x8;.*ldp \\1;.*";
      assertTrue(listing.matches(saved), pair);
    }
  }

  @Test
  void aCardGoesIntoTheLogOfCards() {
    write(callFarAway(NativeCallee.Route.CARD, Type.VOID));
    Listings.assertHas(
        listing(compilation.stub("tenon_logging 8 f")),
        "sub x8, x8, #8; str x8, [x28, #80]; ldr x9, [x28, #88]");
  }
}
