package dev.tenon.target.aarch64;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.code.Location;
import dev.tenon.code.MachineCode;
import dev.tenon.code.Site;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Which instructions are chosen. A listing ends at the first return, leaves out copies and the
 * targets of jumps, and drops the numbers of registers, so that it does not depend on the
 * allocator.
 */
final class SelectionTest {
  private static final String PARAMETERS =
      "(%a: i32, %b: i32, %x: i64, %y: i64, %o: ref, %f: f64, %g: f64)";

  /** The body's lines end at semicolons, and its result, if any, is {@code %r}. */
  static MachineCode compile(String body, String cpu) {
    String end = body.contains("%r") ? "\nkeep_alive %r\nreturn\n}" : "\nreturn\n}";
    String state = " {\n!s = before 0 locals(%o)\n";
    return PlainLinkage.compile(
        "func @f" + PARAMETERS + state + body.replace("; ", "\n") + end, cpu);
  }

  static String listing(MachineCode code) {
    return Llvm.listing(code).values().stream()
        .takeWhile(line -> !line.equals("ret"))
        .map(line -> line.replaceAll("\\b([wxhsdqv])\\d+\\b", "$1").replaceAll(",? 0x\\w+$", ""))
        .filter(line -> !line.matches("mov (.), \\1|orr v.16b, v.16b, v.16b|nop"))
        .collect(Collectors.joining("; "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          %r = add %a, -4096 | sub w, w, #4096
          %r = add %a, 4097 | movz w, #0x1001; add w, w, w
          %r = and %x, 0xff00ff00ff00ff | and x, x, #0xff00ff00ff00ff
          %t = shl %x, 9; %r = add %t, %y | add x, x, x, lsl #9
          %t = rotate_left %a, 9; %r = xor %t, %b | eor w, w, w, ror #23
          %e = sext %a; %t = shl %e, 2; %r = sub %x, %t | sub x, x, w, sxtw #2
          %e = zext %a; %t = shl %e, 3; %r = add %x, %t | add x, x, x, lsl #3
          %t = and %b, 255; %r = add %a, %t | add w, w, w, uxtb #0
          %t = xor %a, -1; %r = and %t, %b | bic w, w, w
          %t = mul %x, %y; %r = add %t, %x | madd x, x, x, x
          %t = mul %a, %b; %r = sub %a, %t | msub w, w, w, w
          %c = sext %a; %d = sext %b; %t = mul %c, %d; %r = add %x, %t | smaddl x, w, w, x
          %t = ushr %x, 7; %r = and %t, 31 | ubfx x, x, #7, #5
          %t = shl %a, 8; %r = shr %t, 20 | sbfx w, w, #12, #12
          %t = and %a, 15; %r = shl %t, 4 | ubfiz w, w, #4, #4
          %t = and %b, 31; %r = shl %a, %t | lsl w, w, w
          %t = shl %a, 5; %d = sub %t, %a; %r = add %d, %b | sub w, w, w; add w, w, w, lsl #5
          %r = max %a, 0 | bic w, w, w, asr #31
          %c = cmp.ult %a, %b; %r = from_bool %c | cmp w, w; csinc w, wzr, wzr, hs
          %c = cmp.lt %f, %g; %r = select %c, %x, 0 | fcmp d, d; csel x, x, xzr, lo
          %c = cmp.eq %a, -5; %t = add %x, 1; %r = select %c, %t, %y | cmn w, #5; csinc x, x, x, ne
          %c = cmp.gt %f, 0.0; %r = select %c, %f, %g | fcmp d, #0.0; fcsel d, d, d, gt
          %n = fneg %f; %r = fma %n, %g, %g | fmsub d, d, d, d
          %r = fmul %f, 2.5 | fmov d, #2.5; fmul d, d, d
          %r: i32 = to_int %f | fcvtzs w, d
          """)
  void arithmeticFolds(String body, String expected) {
    assertEquals(expected, listing(compile(body, "armv8-a")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %c = cmp.ne %x, 0 | cbz x
          %c = cmp.ge %a, 0 | tbnz w, #31
          %c = cmp.gt %x, -1 | tbnz x, #63
          %t = and %x, 64; %c = cmp.ne %t, 0 | tbz w, #6
          %t = and %x, 96; %c = cmp.eq %t, 0 | tst x, #0x60; b.ne
          %t = shl %a, 2; %c = cmp.lt %t, %b | cmp w, w, lsl #2; b.le
          %c = cmp.ule %f, %g | fcmp d, d; b.gt
          """)
  void aGuardJumpsOnARegisterIfItCan(String test, String expected) {
    assertEquals(expected, listing(compile(test + "; guard.unreached %c !s", "armv8-a")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %e = sext %a; %i = shl %e, 3; %r = load.double %x, %i | ldr d, [x, w, sxtw #3]
          %e = zext %a; %i = shl %e, 1; %r = load.short %x, %i | ldrsh w, [x, x, lsl #1]
          %v = load.int[offset -4] %x, 0; %r = sext %v | ldursw x, [x, #-4]
          %v = load.byte %x, 0; %r = and %v, 255 | ldrb w, [x]
          store.double[offset 32760] %x, 0, 0.0 | str xzr, [x, #32760]
          %u = load.int[offset 8] %o, 0; %v = load.int[offset 4] %o, 0; %r = sub %u, %v | ldp w, w, [x, #4]; sub w, w, w
          store.long[offset 16] %x, 0, 0; store.long[offset 24] %x, 0, %y | stp xzr, x, [x, #16]
          %u: i32x4 = vector_load.int %x, 0; %r: i32x4 = vector_load.int[offset 16] %x, 0; keep_alive %u | ldp q, q, [x]
          store.long[opaque] %x, 0, 0; store.long[offset 8] %x, 0, %y | str xzr, [x]; str x, [x, #8]
          %u = load.int %x, 0; poll !s; %r = load.int[offset 4] %x, 0; keep_alive %u | ldr w, [x]; yield; ldr w, [x, #4]
          """)
  void accessesTakeInTheirAddressesAndNeighbours(String body, String expected) {
    assertEquals(expected, listing(compile(body, "armv8-a")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %m = lanewise.mul %u, %u; %r = lanewise.add %m, %v | mla v.8h, v.8h, v.8h
          %h: i16x4 = part [1] %u; %r: i32x4 = convert_lanes.cast %h | sshll2 v.4s, v.8h, #0
          %h: i16x4 = part [0] %u; %w: i32x4 = convert_lanes.zero_extend %h; %r = lanewise.mul %w, %w | umull v.4s, v.4h, v.4h
          %c: i8x8 = convert_lanes.cast %u; %d: i8x8 = convert_lanes.cast %v; %r: i8x16 = concat %c, %d | uzp1 v.16b, v.16b, v.16b
          %r: i32 = reduce.umax %u | umaxv h, v.8h; smov w, v.h[0]
          %k = vector_constant.i16x8 [-2]; %r = lanewise.add %u, %k | mvni v.8h, #1; add v.8h, v.8h, v.8h
          """)
  void vectorsFold(String body, String expected) {
    String loads = "%u: i16x8 = vector_load.short %x, 0; %v: i16x8 = vector_load.short %y, 0; ";
    assertEquals(expected, listing(compile(loads + body, "armv8-a")).replace("ldr q, [x]; ", ""));
  }

  @Test
  void aCortexA53GetsNoMultiplyAddOfLongs() {
    String body = "%t = mul %x, %y; %r = add %t, %x";
    assertEquals("mul x, x, x; add x, x, x", listing(compile(body, "cortex-a53")));
  }

  /** The fault is recorded for the access itself, whatever has to come before it. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %r = load.int[offset 12] %o, 0 | ldr w
          %r = load.long[offset 1001] %o, 0 | ldr x
          %r = load.double[offset 16, volatile] %o, 0 | ldar x
          store.double[offset 16, volatile] %o, 0, %f | stlr x
          store.int[offset 12] %o, 0, %a; store.int[offset 8] %o, 0, 5 | stp w
          %u = load.long[offset 8] %o, 0; %v = load.long[offset 16] %o, 0; %r = add %u, %v | ldp x
          """)
  void anAccessStandsInForANullCheck(String access, String faulting) {
    MachineCode code =
        compile("%c = cmp.ne %o, null; guard.null_check %c !s; " + access, "armv8-a");
    assertFalse(listing(code).contains("cbz"));
    Site.Fault fault = only(code, Site.Fault.class);
    String line = Llvm.listing(code).get(fault.offset());
    assertTrue(line.startsWith(faulting), line);
    assertEquals(only(code, Site.Mark.class).offset(), fault.continuation());
    assertEquals(List.of(new Location.Register(false, 4)), fault.safepoint().references());
  }

  @Test
  void aNullCheckStaysIfTheAccessMightNotFault() {
    String body = "%c = cmp.ne %o, null; guard.null_check %c !s; %r = load.int[offset 4096] %o, 0";
    assertEquals("cbz x; ldr w, [x, #4096]", listing(compile(body, "armv8-a")));
  }

  private static <T extends Site> T only(MachineCode code, Class<T> type) {
    List<T> sites = code.sites().stream().filter(type::isInstance).map(type::cast).toList();
    assertEquals(1, sites.size());
    return sites.getFirst();
  }
}
