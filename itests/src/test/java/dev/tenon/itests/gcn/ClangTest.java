package dev.tenon.itests.gcn;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.target.gcnisa.Chip;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Tries the emulator, the validator and the use of LLVM on code that Tenon did not write. */
@ResourceLock(Tools.SHARED)
class ClangTest {
  @ParameterizedTest
  @EnumSource(names = "GFX942")
  void theTwinsAreValidAndGiveTheJvmsAnswers(Chip chip) {
    Checks.answers(Samples.ALL, Samples.twins(chip));
    Checks.valid(Samples.twins(chip));
  }

  @Tag("long")
  @ParameterizedTest
  @EnumSource(names = {"GFX803", "GFX900", "GFX906", "GFX90A"})
  void soOnTheOtherChips(Chip chip) {
    theTwinsAreValidAndGiveTheJvmsAnswers(chip);
  }

  /** The instructions around a division have many cases, each for a narrow range of exponents. */
  @Test
  void quotientsAndRootsAreExact() {
    int items = 20_000;
    List<Trial> trials =
        Samples.CLASSES.kernels().stream()
            .filter(kernel -> kernel.getName().startsWith("divide"))
            .map(kernel -> new Trial(kernel, items, new Data(1).arguments(kernel, items)))
            .toList();
    assertEquals(4, trials.size());
    Checks.answers(trials, Samples.twins(Chip.GFX942));
  }

  @Tag("long")
  @ParameterizedTest
  @EnumSource
  void llvmAcceptsItsOwnCode(Chip chip) {
    Listing listing = Listing.of(Samples.twins(chip), chip);
    Llvm.acceptDescriptions(Samples.twins(chip), listing.kernels().keySet());
    // The linker leaves a literal -1 in this one, which shrinks when it is assembled again.
    listing.kernels().remove("Numbers_crc32");
    assertEquals(List.of(), Llvm.additions(listing));
  }

  @Test
  void llvmMissesAWaitOrANoOpThatIsTakenOut() {
    List<String> code =
        List.of(
            "s_load_dword s4, s[0:1], 0x0",
            "s_cbranch_execz 2",
            "v_readfirstlane_b32 s2, v0",
            "s_nop 3",
            "global_load_dword v1, v0, s[2:3]",
            "s_waitcnt vmcnt(0) lgkmcnt(0)",
            "v_add_u32_e32 v1, s4, v1",
            "s_endpgm");
    Map<String, List<String>> kernels =
        new TreeMap<>(
            Map.of(
                "hasty",
                code,
                "sound",
                with(code, "s_nop 3", "s_nop 4"),
                "weak",
                with(with(code, "s_nop 3", "s_nop 4"), code.get(5), "s_waitcnt vmcnt(0)")));
    assertEquals(
        List.of(
            "hasty: S_NOP 0 at instruction 4, global_load_dword v1, v0, s[2:3]",
            "weak: S_WAITCNT 112 at instruction 5, s_waitcnt vmcnt(0)"),
        Llvm.additions(Listing.of(Chip.GFX900, kernels)));
  }

  @Test
  void someLaunchesFail() {
    assertTrue(Samples.ALL.stream().filter(Trial::fails).count() > Samples.USUAL.size());
  }

  private static List<String> with(List<String> code, String line, String replacement) {
    return code.stream().map(each -> each.equals(line) ? replacement : each).toList();
  }
}
