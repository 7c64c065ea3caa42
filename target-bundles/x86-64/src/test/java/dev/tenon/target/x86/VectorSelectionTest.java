package dev.tenon.target.x86;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.code.Location;
import dev.tenon.code.MachineCode;
import dev.tenon.code.Site;
import dev.tenon.plugin.Machine;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Which instructions vectors get. A listing has mnemonics, with a star for a memory operand. */
final class VectorSelectionTest {
  private static final Set<String> SSE4 = Set.of("sse4_1", "sse4_2");
  private static final Set<String> AVX2 = Set.of("sse4_1", "sse4_2", "avx", "avx2", "fma");

  private static MachineCode check(Set<String> features, String body, String expected) {
    String text = "callee \"g\"\nfunc @f(%p: i64, %q: ref) -> i64 {\n" + body + "}";
    MachineCode code = PlainLinkage.compile(text, features);
    String listing =
        Disassembler.decode(code.bytes()).values().stream()
            .takeWhile(line -> !line.equals("ret"))
            .filter(line -> !line.matches("(v?movaps|mov|xor) \\w+, \\w+|(add|sub) rsp.*"))
            .map(line -> line.split(" ", 2)[0] + (line.contains("[") ? "*" : ""))
            .collect(Collectors.joining(" "));
    assertEquals(expected, listing);
    return code;
  }

  private static int widest(int limit, String... features) {
    return new X86Target().forms(new Machine("x86-64", Set.of(features), limit)).vectors().widest();
  }

  @Test
  void theWidthFollowsTheFeaturesAndTheHostsLimit() {
    assertEquals(128, widest(64));
    assertEquals(128, widest(64, "sse4_2"));
    assertEquals(128, widest(64, "sse4_2", "avx"));
    assertEquals(128, widest(64, "sse4_2", "avx2"));
    assertEquals(256, widest(64, "sse4_2", "avx", "avx2", "avx512f"));
    assertEquals(128, widest(16, "sse4_2", "avx", "avx2"));
    assertEquals(0, widest(8, "sse4_2", "avx", "avx2"));
    assertEquals(0, widest(0, "sse4_2", "avx", "avx2"));
  }

  @Test
  void onlyAvxTakesAnUnalignedOperand() {
    String body =
        """
        %a: i32x4 = vector_load.int %p, 0
        %b: i32x4 = vector_load.int[offset 20] %p, 0
        %r = lanewise.add %a, %b
        vector_store.int %p, 0, %r
        return 0
        """;
    assertEquals(16, check(AVX2, body, "vmovdqu* vpaddd* vmovdqu*").vectorBytes());
    check(SSE4, body, "movdqu* movdqu* paddd movdqu*");
  }

  @Test
  void bitwiseOpsOnThreeVectorsAreOneWithAvx512() {
    Set<String> avx512 =
        Set.of(
            "sse4_2 avx avx2 avx512f avx512vl avx512bw avx512dq avx512cd avx512_vbmi avx512_vbmi2 avx512_bitalg avx512_vpopcntdq"
                .split(" "));
    check(
        avx512,
        """
        %a: i32x4 = vector_load.int %p, 0
        %b: i32x4 = vector_load.int[offset 16] %p, 0
        %c: i32x4 = vector_load.int[offset 32] %p, 0
        %either = lanewise.xor %a, %b
        %both = lanewise.and %either, %c
        %r = lanewise.xor %both, %a
        %turned = shift_lanes.rotate_left %r, 7
        vector_store.int %p, 0, %turned
        return 0
        """,
        "vmovdqu* vmovdqu* vmovdqu* vpternlogd vprold vmovdqu*");
  }

  @Test
  void broadcastsAndExtensionsReadMemory() {
    check(
        AVX2,
        """
        %s = load.int %p, 0
        %a: i32x8 = broadcast %s
        %bytes: i8x8 = vector_load.byte[offset 8] %p, 0
        %b: i32x8 = convert_lanes.cast %bytes
        %shifted = shift_lanes.shl %b, 35
        %r = lanewise.sub %a, %shifted
        vector_store.int %p, 0, %r
        return 0
        """,
        "vpbroadcastd* vpmovsxbd* vpslld vpsubd vmovdqu* vzeroupper");
  }

  @Test
  void aProductOfShortsIsAMultiplyAndAdd() {
    check(
        AVX2,
        """
        %x: i16x4 = vector_load.short %p, 0
        %y: i16x4 = vector_load.short[offset 8] %p, 0
        %a: i32x4 = convert_lanes.cast %x
        %b: i32x4 = convert_lanes.cast %y
        %r = lanewise.mul %a, %b
        vector_store.int %p, 0, %r
        return 0
        """,
        "vpmovsxwd* vpmovzxwd* vpmaddwd vmovdqu*");
  }

  @Test
  void constantShufflesAndMasksAreImmediates() {
    check(
        AVX2,
        """
        %a: i32x8 = vector_load.int %p, 0
        %pairs = vector_constant.i32x8 [1, 0, 3, 2, 5, 4, 7, 6]
        %halves = vector_constant.i32x8 [4, 5, 6, 7, 0, 1, 2, 3]
        %odd = vector_constant.i32x8 [0, -1, 0, -1, 0, -1, 0, -1]
        %b = permute %a, %pairs
        %c = permute %b, %halves
        %r = blend %odd, %b, %c
        vector_store.int %p, 0, %r
        return 0
        """,
        "vpshufd* vpermq vpblendd vmovdqu* vzeroupper");
  }

  @Test
  void aTestOfTwoMasksIsPartOfItsBranch() {
    check(
        AVX2,
        """
        %a: i32x4 = vector_load.int %p, 0
        %b: i32x4 = vector_load.int[offset 16] %p, 0
        %both = lanewise.and %a, %b
        %bits = mask_to_bits %both
        %none = cmp.eq %bits, 0
        %r = select %none, %p, 0
        return %r
        """,
        "vmovdqu* vmovdqu* vptest cmove");
  }

  @Test
  void aNullCheckIsNotDelayedPastAVectorLoad() {
    check(
        AVX2,
        """
        !s = before 0
        %present = cmp.ne %q, null
        guard.null_check %present !s
        %a: i32x4 = vector_load.int[offset 16] %q, 0
        %r = load.long[offset 8] %q, 0
        vector_store.int %p, 0, %a
        return %r
        """,
        "test je vmovdqu* mov* vmovdqu*");
  }

  @Test
  void upperHalvesAreClearedForACallButNotForAPoll() {
    MachineCode code =
        check(
            AVX2,
            """
            !s = before 0
            !t = during 0
            %a: f32x8 = vector_load.float %p, 0
            poll !s
            vector_store.float[offset 32] %p, 0, %a
            call["g"] !t
            return 0
            """,
            "vmovdqu* pause vmovdqu* vzeroupper call vzeroupper");
    assertEquals(32, code.vectorBytes());
  }

  @Test
  void scalarCodeHasNoVectors() {
    String body = "!t = during 0\ncall[\"g\"] !t\nreturn 0\n";
    assertEquals(0, check(AVX2, body, "call").vectorBytes());
  }

  @Test
  void everyVectorInAStateHasAPlace() {
    MachineCode code =
        PlainLinkage.compile(
            """
            class V
            func @f(%p: i64) -> i64 {
            %a: i32x8 = vector_load.int %p, 0
            %b: f32x8 = reinterpret %a
            %k = vector_constant.i32x8 [7]
            ^b = vector V f32x8
            ^k = vector V i32x8
            !s = before 0 locals(^b, ^k) with ^b(%b) with ^k(%k)
            poll !s
            return 0
            }""",
            AVX2);
    List<Location> places =
        assertInstanceOf(Site.Poll.class, code.sites().getFirst()).safepoint().values();
    assertEquals(2, Set.copyOf(places).size());
    assertTrue(
        places.stream().allMatch(place -> place instanceof Location.Register r && r.isFloat()));
  }
}
