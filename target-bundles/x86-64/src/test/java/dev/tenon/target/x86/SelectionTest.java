package dev.tenon.target.x86;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.code.Location;
import dev.tenon.code.MachineCode;
import dev.tenon.code.Safepoint;
import dev.tenon.code.Site;
import dev.tenon.ir.Function;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.ir.text.IrParser;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.Support;
import dev.tenon.plugin.Target;
import dev.tenon.testkit.TestContext;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/**
 * Which instructions are chosen. A listing ends at the first return, leaves out copies, and calls
 * every allocated register {@code r} or {@code x}, so that it does not depend on the allocator.
 */
final class SelectionTest {
  private static final Set<String> MODERN = Set.of("sse4_1", "avx", "bmi1", "bmi2", "fma");
  private static final String GENERAL =
      "\\b([re]?([a-d]x|si|di)|([a-d]|si|di)l|r(8|9|11)[dwb]?)\\b";

  private static MachineCode compile(String signature, String body) {
    String declarations = "callee \"g\" throws\n";
    return PlainLinkage.compile(declarations + "func @f" + signature + " {\n" + body + "}", MODERN);
  }

  private static MachineCode check(String signature, String body, String expected) {
    MachineCode code = compile(signature, body);
    String listing =
        Disassembler.decode(code.bytes()).values().stream()
            .takeWhile(line -> !line.equals("ret"))
            .map(line -> line.replaceAll(GENERAL, "r").replaceAll("xmm\\d+", "x"))
            .map(line -> line.replaceAll("^(j\\w+|call) \\d+$", "$1"))
            .filter(line -> !line.matches("mov r, r|vmovaps x, x|nop.*"))
            .collect(Collectors.joining("; "));
    assertEquals(expected, listing);
    return code;
  }

  private static <T extends Site> List<T> sites(MachineCode code, Class<T> type) {
    return code.sites().stream().filter(type::isInstance).map(type::cast).toList();
  }

  private static int markOffset(MachineCode code, String name) {
    return sites(code, Site.Mark.class).stream()
        .filter(mark -> mark.name().equals(name))
        .findFirst()
        .orElseThrow()
        .offset();
  }

  @Test
  void anArrayReadIsThreeInstructionsWithBothChecks() {
    MachineCode code =
        check(
            "(%a: ref, %i: i32) -> i32",
            """
            !s = before 0 locals(%a, %i)
            %present = cmp.ne %a, null
            guard.null_check %present !s
            %length = load.int[offset 12] %a, 0
            %inside = cmp.ult %i, %length
            guard.range_check %inside !s
            %l = zext %i
            %scaled = shl %l, 2
            %r = load.int[offset 16] %a, %scaled
            return %r
            """,
            "cmp r, dword [r+12]; jae; mov r, dword [r+r*4+16]");
    Site.Fault fault = sites(code, Site.Fault.class).getFirst();
    assertEquals("cmp esi, dword [rdi+12]", Disassembler.decode(code.bytes()).get(fault.offset()));
    assertEquals(markOffset(code, "NULL_CHECK"), fault.continuation());
    Location array = new Location.Register(false, 7);
    assertEquals(List.of(array, new Location.Register(false, 6)), fault.safepoint().values());
    assertEquals(List.of(array), fault.safepoint().references());
  }

  @Test
  void aNullCheckStaysIfTheAccessMightNotFaultOrComesTooLate() {
    String guard = "!s = before 0\n%c = cmp.ne %a, null\nguard.null_check %c !s\n";
    String signature = "(%a: ref, %p: i64) -> i32";
    check(
        signature,
        guard + "%r = load.int[offset 4096] %a, 0\nreturn %r\n",
        "test r, r; je; mov r, dword [r+4096]");
    check(
        signature,
        guard + "%r = load.int %a, %p\nreturn %r\n",
        "test r, r; je; mov r, dword [r+r*1]");
    check(
        signature,
        guard + "store.int %p, 0, 1\n%r = load.int %a, 8\nreturn %r\n",
        "test r, r; je; mov dword [r], 1; mov r, dword [r+8]");
    check(signature, guard + "%unused = load.int %a, 8\nreturn 1\n", "test r, r; je; mov r, 1");
  }

  @Test
  void aCheckingLoadDoesNotOvertakeAnotherGuard() {
    check(
        "(%a: ref, %i: i32) -> i32",
        """
        !first = before 0
        !second = before 1
        %present = cmp.ne %a, null
        guard.null_check %present !first
        %v = load.int %a, 8
        %positive = cmp.gt %i, 0
        guard.unreached %positive !second
        %r = xor %i, %v
        return %r
        """,
        "mov r, dword [r+8]; test r, r; jle; xor r, r");
  }

  @Test
  void aNarrowReferenceIsDecompressedByTheAccessThatChecksIt() {
    String body =
        """
        %n = load.narrow %a, 12
        %o = decompress[base 0, shift 3] %n
        !outer = during 0 locals(%n)
        !s = before 0 locals(%a) in !outer
        %present = cmp.ne %n, null
        guard.null_check %present !s
        %r = load.long %o, 16
        """;
    MachineCode code =
        check(
            "(%a: ref) -> i64", body + "return %r\n", "mov r, dword [r+12]; mov r, qword [r*8+16]");
    Safepoint safepoint = sites(code, Site.Fault.class).getFirst().safepoint();
    assertEquals(
        List.of(Kind.REF, Kind.NARROW),
        safepoint.state().variables().stream().map(Value::kind).toList());
    assertEquals(List.of(safepoint.values().getLast()), safepoint.narrowReferences());
  }

  @Test
  void aCounterIsUpdatedInPlace() {
    check(
        "(%a: ref)",
        "%v = load.int %a, 12\n%w = add %v, 1\nstore.int %a, 12, %w\nreturn\n",
        "add dword [r+12], 1");
  }

  @Test
  void aLoadStaysAboveAPollAndAVolatileLoadStaysApart() {
    String tail = "%r = xor %x, %v\nreturn %r\n";
    String signature = "(%p: i64, %x: i64) -> i64";
    check(signature, "%v = load.long %p, 0\n" + tail, "xor r, qword [r]");
    check(signature, "%v = load.long[volatile] %p, 0\n" + tail, "mov r, qword [r]; xor r, r");
    check(
        signature,
        "%v = load.long %p, 0\n!s = before 0\npoll !s\n" + tail,
        "mov r, qword [r]; pause; xor r, r");
  }

  @Test
  void aLoadIsReadOnceThoughItsComparisonIsWrittenTwice() {
    check(
        "(%p: i64) -> i32",
        """
        !s = before 0
        %v = load.int %p, 0
        %c = cmp.lt %v, 5
        %r = from_bool %c
        guard.unreached %c !s
        return %r
        """,
        "mov r, dword [r]; xor r, r; cmp r, 5; setl r; cmp r, 5; jge");
  }

  @Test
  void flagsAndFieldsOfTheThreadAreTestedInMemory() {
    String tail = "!s = before 0\nguard.unreached %c !s\nreturn\n";
    check(
        "()",
        "%t = thread\n%v = load.byte %t, 64\n%c = cmp.eq %v, 0\n" + tail,
        "cmp byte [r15+64], 0; jne");
    check(
        "(%a: ref)",
        "%v = load.long %a, 0\n%m = and %v, 2\n%c = cmp.ne %m, 0\n" + tail,
        "test qword [r], 2; je");
  }

  @Test
  void aComparisonFusesWithABranchInAnotherBlock() {
    check(
        "(%x: i32) -> i32",
        """
        %c = cmp.lt %x, 10
        jump test
        test:
        branch %c, small 0.99, large 0.01
        small:
        return %x
        large:
        return 0
        """,
        "cmp r, 10; jge");
  }

  @Test
  void whatTypesRuleOutCostsNothing() {
    check("(%x: i32) -> i64", "%r = sext %x\nreturn %r\n", "movsxd r, r");
    check("(%x: i32[0, 9]) -> i64", "%r = sext %x\nreturn %r\n", "");
    String divide = "%r = div %x, %y\nreturn %r\n";
    check("(%x: i32, %y: i32) -> i32", divide, "cmp r, -1; je; cdq; idiv r");
    check("(%x: i32, %y: i32[1, 9]) -> i32", divide, "cdq; idiv r");
  }

  @Test
  void smallSumsAreAddresses() {
    String signature = "(%x: i64, %y: i64) -> i64";
    check(
        signature,
        "%s = shl %y, 2\n%t = add %x, %s\n%r = add %t, 9\nreturn %r\n",
        "lea r, [r+r*4+9]");
    check(signature, "%s = shl %x, 2\n%r = add %s, %x\nreturn %r\n", "lea r, [r+r*4]");
  }

  @Test
  void aCompareAndSwapGivesItsFlagsToItsTest() {
    String signature = "(%p: i64, %x: i64) -> i64";
    String swap = "!s = before 0\n%found = cas.long %p, 0, %x, %p\n%c = cmp.eq %found, %x\n";
    String committed = "guard.unreached [committed] %c !s\n";
    String apart = "lock cmpxchg qword [r], r; cmp r, r; jne";
    check(signature, swap + committed + "return %p\n", "lock cmpxchg qword [r], r; jne");
    check(signature, swap + committed + "return %found\n", apart);
    check(signature, swap + "guard.unreached %c !s\nreturn %p\n", apart);
    check(
        signature,
        swap + "%v = load.long %p, 8\n" + committed + "return %v\n",
        "lock cmpxchg qword [r], r; mov r, qword [r+8]; cmp r, r; jne");
  }

  @Test
  void highBitsAreTestedWithoutAShiftAndALowHalfWithoutACopy() {
    String tail = "!s = before 0\nguard.unreached %c !s\nreturn\n";
    check("(%x: i64)", "%h = ushr %x, 4\n%c = cmp.eq %h, 0\n" + tail, "test r, -16; jne");
    check("(%x: i64)", "%h = ushr %x, 32\n%c = cmp.eq %h, 0\n" + tail, "shr r, 32; test r, r; jne");
    check(
        "(%p: i64) -> i64", "%v = load.byte %p, 0\n%r = sext %v\nreturn %r\n", "movsx r, byte [r]");
  }

  @Test
  void anAddressIsItsReferenceUntilTheObjectMayMove() {
    String compare = "%a = address_of %o\n%c = cmp.eq %a, %x\n!s = before 0\n";
    String tail = "guard.unreached %c !s\nkeep_alive %o\nreturn\n";
    String signature = "(%o: ref, %x: i64)";
    assertEquals(
        "cmp rdi, rsi", Disassembler.decode(compile(signature, compare + tail).bytes()).get(0));
    assertTrue(
        Disassembler.decode(compile(signature, compare + "poll !s\n" + tail).bytes())
            .get(0)
            .matches("mov r\\w+, rdi"));
  }

  @Test
  void theOptionDeniesOpsAndForms() {
    Machine machine = new Machine("x86-64", MODERN);
    Target lesser = denying("min.i64, unsigned_cmp.i64");
    assertFalse(lesser.supports(Op.MIN, Kind.I64, machine));
    assertTrue(lesser.supports(Op.MIN, Kind.I32, machine));
    assertFalse(lesser.forms(machine).selectsOnUnsigned(Kind.I64));
    assertTrue(lesser.forms(machine).selectsOnUnsigned(Kind.I32));
    Function function =
        IrParser.parse("func @f(%x: i64) -> i1 {\n%r = cmp.ult %x, 9\nreturn %r\n}").getFirst();
    assertThrows(
        IllegalArgumentException.class, () -> new Support(lesser, machine).require(function));
    assertEquals(
        "there is no op 'minimum' to deny",
        assertThrows(IllegalArgumentException.class, () -> denying("minimum")).getMessage());
  }

  private static Target denying(String names) {
    Context context = new TestContext(new X86Target(), List.of(), Map.of("deny", names));
    return context.target().configured(context::option);
  }

  @Test
  void conversionsWaitForNoEarlierResult() {
    check(
        "(%x: i64) -> f64",
        "%f: f64 = to_float %x\n%r = sqrt %f\nreturn %r\n",
        "vxorps x, x, x; vcvtsi2sd x, x, r; vsqrtsd x, x, x");
  }

  @Test
  void onlyAVolatileStoreIsFenced() {
    check(
        "(%p: i64)",
        "store.int[release] %p, 0, 1\nfence.store_store\nstore.int[volatile] %p, 0, 2\nreturn\n",
        "mov dword [r], 1; mov dword [r], 2; lock add dword [rsp-64], 0");
  }

  @Test
  void anIntFromElsewhereLosesItsUnusedBits() {
    MachineCode code =
        compile(
            "(%x: i32) -> i32", "!s = during 0\n%r: i32[0, 1] = call[\"g\"] %x !s\nreturn %r\n");
    assertEquals(
        List.of("mov edi, edi", "call 7", "movzx eax, al", "ret"),
        List.copyOf(Disassembler.decode(code.bytes()).values()));
  }

  @Test
  void aCallTellsWhereItsReferencesAndItsHandlerAre() {
    MachineCode code =
        compile(
            "(%a: ref, %b: i64, %c: i64, %d: i64, %e: i64, %f: i64, %last: ref) -> ref",
            """
            !s = during 0 locals(%last)
            call["g"] !s
            catch normal 0.999, thrown 0.001
            normal:
            return %a
            thrown:
            unwind %last
            """);
    Site.Call call = sites(code, Site.Call.class).getFirst();
    Safepoint safepoint = Objects.requireNonNull(call.safepoint());
    Location incoming = new Location.Stack(code.frameSize());
    assertEquals(List.of(incoming), safepoint.values());
    assertEquals(Set.of(new Location.Stack(0), incoming), Set.copyOf(safepoint.references()));
    Site.Handler handler = sites(code, Site.Handler.class).getFirst();
    assertEquals(call.offset() + call.size(), handler.offset());
    assertEquals(
        "mov rax, qword [rsp+" + code.frameSize() + "]",
        Disassembler.decode(code.bytes()).get(handler.handler()));
  }

  @Test
  void anOpThatTheMachineLacksIsNeitherPromisedNorSelected() {
    X86Target target = new X86Target();
    assertTrue(target.supports(Op.FMA, Kind.F64, new Machine("x86-64", MODERN)));
    assertFalse(target.supports(Op.FMA, Kind.F64, new Machine("x86-64", Set.of("fma"))));
    assertFalse(target.supports(Op.BIT_COUNT, Kind.I32, new Machine("x86-64", MODERN)));
    Exception refusal =
        assertThrows(
            IllegalArgumentException.class,
            () -> compile("(%x: i32) -> i32", "%r = bit_count %x\nreturn %r\n"));
    assertTrue(refusal.toString().contains("cannot select bit_count"));
  }
}
