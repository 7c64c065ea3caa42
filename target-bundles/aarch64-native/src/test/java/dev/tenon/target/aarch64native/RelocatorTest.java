package dev.tenon.target.aarch64native;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.testkit.Tool;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

/** LLVM reads what the relocator writes. */
class RelocatorTest {
  private static final int BL = 0x94000000;
  private static final int ADRP_X3 = 0x90000003;
  private static final int ADD_X3 = 0x91000063;

  private final AapcsRelocator relocator = new AapcsRelocator();

  @Test
  void callsAndAddressesReachBothWays() {
    int start = 0x2ff8; // The page ends between the two instructions of the first address.
    ByteBuffer image = ByteBuffer.allocate(start + 20).order(ByteOrder.LITTLE_ENDIAN);
    image.position(start).putInt(BL).putInt(ADRP_X3).putInt(ADD_X3).putInt(BL).putInt(ADRP_X3);
    relocator.patch(image, start, AapcsFrame.R_CALL26, start - 4096);
    relocator.patch(image, start + 4, AapcsFrame.R_PAGE, 0x9abc);
    relocator.patch(image, start + 8, AapcsFrame.R_WITHIN_PAGE, 0x9abc);
    relocator.patch(image, start + 12, AapcsFrame.R_CALL26, start + 112);
    relocator.patch(image, start + 16, AapcsFrame.R_PAGE, 0x10);
    assertEquals(
        List.of("bl #-4096", "adrp x3, #28672", "add x3, x3, #2748", "bl #100", "adrp x3, #-12288"),
        disassembled(Arrays.copyOfRange(image.array(), start, start + 20)));
  }

  @Test
  void aJumpReadsTheAddressThatFollowsIt() {
    byte[] jump = relocator.jump(0x7654_3210_fedcL);
    assertEquals(List.of("ldr x16, #8", "br x16"), disassembled(Arrays.copyOf(jump, 8)));
    assertEquals(
        0x7654_3210_fedcL, ByteBuffer.wrap(jump).order(ByteOrder.LITTLE_ENDIAN).getLong(8));
  }

  private static List<String> disassembled(byte[] code) {
    String bytes = HexFormat.ofDelimiter(" ").withPrefix("0x").formatHex(code);
    return Tool.LLVM_MC
        .pipe(bytes, "--disassemble", "--triple=aarch64")
        .lines()
        .map(line -> line.replaceAll("//.*", "").strip().replace('\t', ' '))
        .filter(line -> !line.isEmpty() && !line.startsWith("."))
        .toList();
  }
}
