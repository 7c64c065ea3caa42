package dev.tenon.target.x86hotspot;

import static dev.tenon.testkit.hotspot.Listings.first;
import static dev.tenon.testkit.hotspot.Listings.mark;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.github.icedland.iced.x86.dec.Decoder;
import com.github.icedland.iced.x86.fmt.NumberBase;
import com.github.icedland.iced.x86.fmt.StringOutput;
import com.github.icedland.iced.x86.fmt.intel.IntelFormatter;
import dev.tenon.code.MachineCode;
import dev.tenon.code.Safepoint;
import dev.tenon.code.Site;
import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.link.FrameCode;
import dev.tenon.codegen.mir.Frame;
import dev.tenon.codegen.mir.Place;
import dev.tenon.hotspot.link.JavaCallee;
import dev.tenon.hotspot.link.NativeCallee;
import dev.tenon.ir.Callee;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.target.x86.asm.Assembler;
import dev.tenon.target.x86.asm.Register;
import dev.tenon.target.x86.link.FunctionLinkage;
import dev.tenon.target.x86.link.X86Linkage;
import dev.tenon.testkit.hotspot.FakeCompilation;
import dev.tenon.testkit.hotspot.Listings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The shapes that HotSpot patches, decodes or relies on. The end-to-end tests run them. */
final class HotSpotLinkageTest {
  private final FakeCompilation compilation = new FakeCompilation(X86Linkage.ARCHITECTURE);
  private final Function function = compilation.function;
  private final FunctionLinkage linkage = new HotSpotLinkage().link(function);
  private final Safepoint safepoint = compilation.safepoint();

  private MachineCode write(int bodyBytes, BiConsumer<FrameCode, Assembler> body) {
    Assembly assembly = new Assembly();
    Assembler asm = new Assembler(assembly.code(), false);
    Frame used = new Frame();
    used.newArea(bodyBytes);
    FrameCode frame = linkage.frame(used, assembly, asm);
    body.accept(frame, asm);
    return assembly.finish(frame.size(), Map.of());
  }

  private MachineCode entry(int bodyBytes) {
    return write(bodyBytes, (frame, _) -> frame.enter());
  }

  private MachineCode write(Instruction call) {
    return write(0, (frame, _) -> frame.call(call, safepoint, null));
  }

  /** The instructions without nops, among the names of the marks and callees. */
  private static String listing(MachineCode code) {
    IntelFormatter formatter = new IntelFormatter();
    formatter.getOptions().setNumberBase(NumberBase.DECIMAL);
    List<String> lines = new ArrayList<>();
    Decoder decoder = new Decoder(64, code.bytes(), 0);
    while (decoder.getIP() < code.bytes().length) {
      lines.addAll(Listings.namesAt(code, (int) decoder.getIP()));
      StringOutput text = new StringOutput();
      formatter.format(decoder.decode(), text);
      lines.add(
          text.toString().replaceAll("^(j\\w+|call) (short )?\\d+$", "$1").replace(" ptr", ""));
    }
    lines.removeIf(line -> line.matches("nop.*|xchg ax,ax"));
    return String.join("; ", lines);
  }

  private static void assertHas(MachineCode code, String... parts) {
    Listings.assertHas(listing(code), parts);
  }

  private static String hex(MachineCode code, int offset, int length) {
    return HexFormat.of().formatHex(code.bytes(), offset, offset + length);
  }

  @Test
  void aStaticMethodBangsBeforeItHasAFrame() {
    MachineCode code = entry(8);
    assertEquals(32, code.frameSize());
    assertHas(
        code,
        "UNVERIFIED_ENTRY; VERIFIED_ENTRY; mov [rsp-81920],eax; push rbp; sub rsp,16",
        "FRAME_COMPLETE; ENTRY_BARRIER_PATCH");
    assertEquals("41817f2000000000", hex(code, mark(code, "ENTRY_BARRIER_PATCH"), 8));
  }

  @Test
  void anInstanceMethodChecksTheClassInWhicheverFormTheHeaderHasIt() {
    compilation.method = FakeCompilation.INSTANCE_METHOD;
    String miss = "-> SharedRuntime_ic_miss_stub; jne; VERIFIED_ENTRY";
    assertHas(entry(0), "UNVERIFIED_ENTRY; mov r10d,[rsi+8]; cmp r10d,[rax+8]", miss);
    compilation.vm.flags.add("UseCompactObjectHeaders");
    assertHas(entry(0), "UNVERIFIED_ENTRY; mov r10,[rsi]; shr r10,42; cmp r10d,[rax+8]", miss);
    assertEquals(0, mark(entry(0), "VERIFIED_ENTRY") % 8);
    assertEquals(0, mark(entry(0), "ENTRY_BARRIER_PATCH") % 4);
    compilation.vm.flags.clear();
    assertHas(entry(0), "UNVERIFIED_ENTRY; mov r10,[rsi+8]; cmp r10,[rax+8]", miss);
  }

  @Test
  void onStackReplacementHasItsOwnEntryAlone() {
    compilation.method = FakeCompilation.INSTANCE_METHOD;
    compilation.entryBci = 5;
    assertTrue(listing(entry(0)).startsWith("OSR_ENTRY; mov [rsp-81920],eax; push rbp"));
  }

  @Test
  void otherThreadsWaitForTheClassToBeInitialized() {
    compilation.classToAwait = 1000;
    assertHas(
        entry(0),
        "VERIFIED_ENTRY; mov r10,1000; cmp byte [r10+304],4; je; cmp r15,[r10+312]",
        "-> SharedRuntime_handle_wrong_method_stub; jne; mov [rsp-81920],eax");
  }

  @Test
  void aLargeFrameOfOursOrOfTheInterpreterBangsEveryPage() {
    String bangs = "mov [rsp-81920],eax; mov [rsp-86016],eax; mov [rsp-90112],eax; push rbp";
    assertHas(entry(9000), bangs);
    compilation.interpreterFrameBytes = 9000;
    assertHas(entry(0), bangs);
  }

  @Test
  void theFramePointerIsFreeUnlessItIsAskedFor() {
    assertFalse(linkage.reservedRegisters().contains(Register.RBP));
    compilation.vm.flags.add("PreserveFramePointer");
    assertTrue(linkage.reservedRegisters().contains(Register.RBP));
    assertHas(entry(8), "push rbp; mov rbp,rsp; sub rsp,16");
  }

  @Test
  void theDeoptimizationHandlerPushesItsOwnAddress() {
    MachineCode code = entry(0);
    assertHas(
        code,
        "DEOPT_MH_HANDLER_ENTRY; lea r10,[" + mark(code, "DEOPT_HANDLER_ENTRY") + "]; push r10",
        "-> SharedRuntime_deopt_blob_unpack; jmp");
  }

  @Test
  void aReturnPollsOnceTheFrameIsGone() {
    compilation.usesReservedStack = true;
    MachineCode code = write(8, (frame, _) -> frame.leave());
    assertHas(
        code,
        "add rsp,16; pop rbp; cmp rsp,[r15+1464]; jae; POLL_RETURN_FAR; cmp rsp,[r15+40]; ja");
    assertHas(code, "lea r10,[" + mark(code, "POLL_RETURN_FAR") + "]; mov [r15+1336],r10");
  }

  @Test
  void aPollHasTheFormThatHotSpotStepsOver() {
    MachineCode code = write(0, (frame, _) -> frame.poll(safepoint));
    assertHas(code, "mov r10,[r15+48]; POLL_FAR");
    assertEquals("418502", hex(code, first(code, Site.Poll.class).offset(), 3));
  }

  @Test
  void aTrapHandsBothWordsToTheThread() {
    Trap trap = new Trap(Trap.Reason.UNREACHED, null);
    MachineCode code = write(0, (frame, _) -> frame.trap(trap, safepoint));
    assertHas(code, "mov r10," + 0x1_FFFF_FFFEL, "-> tenon_trap; call");
    assertHas(
        compilation.stub("tenon_trap"), "mov [r15+1376],r10d; shr r10,32; mov [r15+1384],r10");
  }

  @ParameterizedTest
  @EnumSource
  void aJavaCallCanBePatchedWhereverItFalls(JavaCallee.Route route) {
    Instruction call = compilation.call(new JavaCallee(compilation.method, route), Type.VOID);
    for (int skew = 0; skew < Integer.BYTES; skew++) {
      int before = skew;
      MachineCode code =
          write(
              0,
              (frame, asm) -> {
                asm.nop(before);
                frame.call(call, safepoint, null);
              });
      Site.Call site = first(code, Site.Call.class);
      int returnAddress = site.offset() + site.size();
      assertEquals("0f1f840000000000", hex(code, returnAddress, 8));
      assertEquals(
          new Site.Handler(returnAddress, returnAddress + 8), first(code, Site.Handler.class));
      assertHas(code, "pop rbp; -> tenon_rethrow; jmp");
      assertTrue(route == JavaCallee.Route.POINTER || returnAddress % Integer.BYTES == 0);
      assertHas(
          code,
          switch (route) {
            case STATIC, SPECIAL -> "INVOKE" + route;
            case VIRTUAL, INTERFACE -> "INVOKE" + route + "; mov rax," + Long.toUnsignedString(-1);
            case POINTER -> "mov rax,[rbx+64]; INLINE_INVOKE";
          },
          "-> " + site.callee().name());
    }
  }

  @Test
  void javaArgumentsBeyondTheRegistersTakeAWordEach() {
    Value[] arguments = new Value[10];
    Arrays.fill(arguments, function.constant(Kind.I32, 0));
    arguments[1] = function.constant(Kind.F32, 0);
    int[] places =
        linkage
            .convention(new JavaCallee(compilation.method, JavaCallee.Route.POINTER))
            .places(arguments);
    // rsi, xmm0, rdx, rcx, r8, r9, rdi, two slots, and the method in rbx.
    assertArrayEquals(new int[] {6, 16, 2, 1, 8, 9, 7, Place.stack(0), Place.stack(8), 3}, places);
  }

  @Test
  void aRuntimeStubMakesTheStackWalkableAndFetchesTheObject() {
    write(compilation.call(new NativeCallee("f", 7, NativeCallee.Route.RUNTIME), Type.REF));
    assertEquals(
        "push rbp; mov [r15+1152],rsp; mov rdi,r15; -> f; mov rax,7; call rax;"
            + " mov qword [r15+1152],0; mov qword [r15+1160],0;"
            + " mov rax,[r15+1240]; mov qword [r15+1240],0; pop rbp; ret",
        listing(compilation.stub("tenon_object_from f")));
  }

  @Test
  void aLoggingStubRestoresAllThatCMayChange() {
    Value argument = function.constant(Kind.I64, 0);
    write(
        compilation.call(
            new NativeCallee("f", 7, NativeCallee.Route.OLD_VALUE), Type.VOID, argument));
    MachineCode stub = compilation.stub("tenon_logging 8 f");
    assertHas(stub, "mov rsi,[rsp+" + stub.frameSize() + "]; mov rdi,r15; -> f");
    List<String> changed = new ArrayList<>(List.of("rax rcx rdx rsi rdi r8 r9 r11".split(" ")));
    for (int i = 0; i < 15; i++) {
      changed.add("xmm" + i);
    }
    for (String register : changed) {
      String saved = "(\\[rsp[+\\d]*\\])," + register + ";.*call rax;.* " + register + ",\\1;";
      assertTrue(listing(stub).matches(".*" + saved + ".*"), register);
    }
  }

  @Test
  void aLoggingStubKeepsAsMuchOfAVectorAsItsCallerUses() {
    Instruction call =
        compilation.call(new NativeCallee("f", 7, NativeCallee.Route.OLD_VALUE), Type.VOID);
    for (String prefix : List.of("xmm", "ymm")) {
      Assembly assembly = new Assembly();
      assembly.holdVectors(prefix.equals("xmm") ? 16 : 32);
      linkage
          .frame(new Frame(), assembly, new Assembler(assembly.code(), true))
          .call(call, null, null);
      String stub = listing(compilation.stub("tenon_logging " + assembly.vectorBytes() + " f"));
      for (int i = 0; i < 15; i++) {
        String saved = "vmovdqu (\\[rsp[+\\d]*\\]),(" + prefix + i + ");";
        assertTrue(stub.matches(".*" + saved + ".*call rax;.*vmovdqu \\2,\\1;.*"), stub);
      }
      assertEquals(prefix.equals("ymm"), stub.contains("ymm14; vzeroupper; mov rsi,"), stub);
    }
  }

  @Test
  void aStubRefusesArgumentsThatItWouldLose() {
    Callee callee = new NativeCallee("f", 7, NativeCallee.Route.RUNTIME);
    Instruction call = compilation.call(callee, Type.VOID, function.constant(Kind.F64, 0));
    assertThrows(IllegalArgumentException.class, () -> write(call));
  }

  @Test
  void aCardGoesIntoTheLogOfCards() {
    write(compilation.call(new NativeCallee("f", 7, NativeCallee.Route.CARD), Type.VOID));
    assertHas(
        compilation.stub("tenon_logging 8 f"),
        "mov r10,[r15+80]; sub r10,8; jb; mov [r15+80],r10; add r10,[r15+88]");
  }
}
