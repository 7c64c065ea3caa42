package dev.tenon.itests.gcn;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.testkit.Tool;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** LLVM's opinion of a code object. */
final class Llvm {
  private static final Pattern OPCODE =
      Pattern.compile("^    (?:.* = )?(S_(?:WAITCNT|NOP) \\d+|[A-Z]\\w+)");

  private Llvm() {}

  /** Fails on anything that LLVM cannot read, reads otherwise, or would add. */
  static void accept(Path object, Chip chip) {
    Listing listing = Listing.of(object, chip);
    assertArrayEquals(
        Listing.section(object, ".text"), listing.bytes(), () -> object + ", assembled again");
    acceptDescriptions(object, listing.kernels().keySet());
    assertEquals(List.of(), additions(listing), object::toString);
  }

  static void acceptDescriptions(Path object, Collection<String> kernels) {
    String notes = Tools.output("llvm-readelf-19", "--all", object);
    assertFalse(notes.contains("Invalid"), notes);
    String symbols = "--disassemble-symbols=" + String.join(".kd,", kernels) + ".kd";
    String descriptors = Tools.output("llvm-objdump-19", "--disassemble-all", symbols, object);
    assertFalse(descriptors.contains("error") || descriptors.contains(".byte"), descriptors);
    for (String kernel : kernels) {
      assertTrue(
          Pattern.compile("\\.symbol: +" + kernel + "\\.kd\n").matcher(notes).find(), kernel);
      assertTrue(descriptors.contains(".amdhsa_kernel " + kernel + "\n"), kernel);
    }
  }

  /**
   * For each kernel that the wait-count and hazard passes change, the first thing that they add.
   */
  static List<String> additions(Listing listing) {
    String before = LlvmMir.of(listing);
    Path file = Tools.write("listing.mir", before);
    String passes = "-run-pass=si-insert-waitcnts,post-RA-hazard-rec";
    List<String> target = List.of("-mtriple=amdgcn-amd-amdhsa", "-mcpu=" + listing.chip());
    Tool.Result result = Tool.llvm("llc").attempt("", target, passes, "-o", "-", file);
    // The verifier prints the whole function before its complaint.
    assertEquals(
        0,
        result.status(),
        () ->
            result
                .error()
                .replaceFirst("(?s).*# End machine code", "")
                .lines()
                .limit(6)
                .toList()
                .toString());
    List<List<String>> given = functions(before);
    List<List<String>> gotten = functions(result.output());
    List<String> additions = new ArrayList<>();
    for (String kernel : listing.kernels().keySet()) {
      List<String> ours = given.removeFirst();
      List<String> theirs = gotten.removeFirst();
      int same = 0;
      while (same < ours.size() && ours.get(same).equals(theirs.get(same))) {
        same++;
      }
      if (same < ours.size()) {
        String place = listing.kernels().get(kernel).get(same).text();
        additions.add(
            "%s: %s at instruction %d, %s".formatted(kernel, theirs.get(same), same, place));
      }
    }
    return additions;
  }

  /** The opcodes of each function, with the counts of waits and no-ops. */
  private static List<List<String>> functions(String mir) {
    List<List<String>> functions = new ArrayList<>();
    for (String line : mir.lines().toList()) {
      Matcher opcode = OPCODE.matcher(line);
      if (line.startsWith("body:")) {
        functions.add(new ArrayList<>());
      } else if (!functions.isEmpty() && opcode.find()) {
        functions.getLast().add(opcode.group(1));
      }
    }
    return functions;
  }
}
