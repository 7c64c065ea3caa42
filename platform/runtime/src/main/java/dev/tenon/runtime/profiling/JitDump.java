package dev.tenon.runtime.profiling;

import dev.tenon.runtime.InputException;
import dev.tenon.runtime.OutputFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The file {@code jit-PID.dump}, from which {@code perf inject --jit} makes an ELF file with source
 * lines for each piece of code. Its format is that of perf's jitdump specification, version 1.
 *
 * <p>perf learns of the file by seeing it mapped. Java cannot map a file as executable, so {@code
 * perf record} needs {@code --data}. Times are those of {@link System#nanoTime}, which is {@code
 * --clockid mono}.
 */
public final class JitDump {
  private static final int MAGIC = 0x4A695444;
  private static final int HEADER_BYTES = 40;
  private static final int CODE_LOAD = 0;
  private static final int DEBUG_INFO = 2;
  private static final int RECORD_HEADER_BYTES = 16;
  private static final int EM_X86_64 = 62;
  private static final int EM_AARCH64 = 183;

  private final int pid = (int) ProcessHandle.current().pid();
  private final AtomicLong loads = new AtomicLong();
  private final OutputStream file;

  /** A perf that attaches later looks for it among the process's mappings. */
  @SuppressWarnings("unused")
  private final ByteBuffer mapping;

  /** Starts the file in this directory, which is made if need be. */
  public JitDump(Path directory) {
    Path path = directory.resolve("jit-" + pid + ".dump");
    try {
      Files.createDirectories(directory);
      file = OutputFiles.open("--perf", path);
      int machine = System.getProperty("os.arch").equals("aarch64") ? EM_AARCH64 : EM_X86_64;
      byte[] bytes = new byte[HEADER_BYTES];
      ByteBuffer header = over(bytes);
      header.putInt(MAGIC).putInt(1).putInt(HEADER_BYTES).putInt(machine).putInt(0).putInt(pid);
      header.putLong(System.nanoTime());
      file.write(bytes);
      try (FileChannel channel = FileChannel.open(path)) {
        mapping = channel.map(FileChannel.MapMode.READ_ONLY, 0, HEADER_BYTES);
      }
    } catch (IOException cause) {
      throw InputException.of(directory, cause);
    }
  }

  /**
   * Tells of some code. Its lines and its bytes go out in one write, so that threads need no lock.
   *
   * @param time a {@link System#nanoTime} from before it could run
   */
  public void add(String name, long address, byte[] code, List<SourceLine> lines, long time)
      throws IOException {
    byte[] symbol = terminated(name);
    int loadBytes =
        RECORD_HEADER_BYTES + 2 * Integer.BYTES + 4 * Long.BYTES + symbol.length + code.length;
    byte[] table = lines.isEmpty() ? new byte[0] : debugInfo(address, code.length, lines, time);
    byte[] bytes = new byte[table.length + loadBytes];
    ByteBuffer out = over(bytes).put(table);
    out.putInt(CODE_LOAD).putInt(loadBytes).putLong(time).putInt(pid).putInt(pid);
    out.putLong(address).putLong(address).putLong(code.length).putLong(loads.getAndIncrement());
    out.put(symbol).put(code);
    file.write(bytes);
  }

  /** perf ends the last line where it starts, so that is given once more, at the code's end. */
  private static byte[] debugInfo(long address, int size, List<SourceLine> lines, long time) {
    List<SourceLine> rows = new ArrayList<>(lines);
    rows.add(new SourceLine(size, lines.getLast().file(), lines.getLast().line()));
    int bytes = RECORD_HEADER_BYTES + 2 * Long.BYTES;
    for (SourceLine row : rows) {
      bytes += Long.BYTES + 2 * Integer.BYTES + terminated(row.file()).length;
    }
    byte[] table = new byte[bytes];
    ByteBuffer out = over(table);
    out.putInt(DEBUG_INFO).putInt(bytes).putLong(time).putLong(address).putLong(rows.size());
    for (SourceLine row : rows) {
      out.putLong(address + row.offset()).putInt(row.line()).putInt(0).put(terminated(row.file()));
    }
    return table;
  }

  private static byte[] terminated(String text) {
    return (text.replace('\0', '?') + '\0').getBytes(StandardCharsets.UTF_8);
  }

  private static ByteBuffer over(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
  }
}
