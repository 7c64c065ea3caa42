package dev.tenon.runtime.profiling;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tenon.runtime.InputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JitDumpTest {
  @TempDir Path directory;

  @Test
  void theLinesComeBeforeTheCode() throws IOException {
    int pid = (int) ProcessHandle.current().pid();
    new JitDump(directory.resolve("new"))
        .add("f", 0x1000, new byte[] {1, 2, 3}, List.of(new SourceLine(0, "A", 9)), 0x77);
    byte[] file = Files.readAllBytes(directory.resolve("new/jit-" + pid + ".dump"));
    ByteBuffer header = ByteBuffer.wrap(file).order(ByteOrder.nativeOrder());
    assertEquals(
        List.of(0x4A695444, 1, 40, pid),
        List.of(header.getInt(0), header.getInt(4), header.getInt(8), header.getInt(20)));
    String expected =
        """
        02000000 44000000 7700000000000000 0010000000000000 0200000000000000
          0010000000000000 09000000 00000000 4100
          0310000000000000 09000000 00000000 4100
        00000000 3d000000 7700000000000000 PID PID
          0010000000000000 0010000000000000 0300000000000000 0000000000000000 6600 010203
        """
            .replace("PID", HexFormat.of().toHexDigits(Integer.reverseBytes(pid)));
    assertEquals(expected.replaceAll("\\s", ""), HexFormat.of().formatHex(file, 40, file.length));
  }

  @Test
  void aFileIsNoDirectory() throws IOException {
    Path file = Files.createFile(directory.resolve("file"));
    assertThrows(InputException.class, () -> new JitDump(file));
  }
}
