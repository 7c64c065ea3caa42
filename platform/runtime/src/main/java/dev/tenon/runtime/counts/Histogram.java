package dev.tenon.runtime.counts;

import dev.tenon.explain.BytecodeHistogram;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.OutputFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.classfile.Opcode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/** The table of {@code --histogram}, and its file. Adding takes no lock. */
public final class Histogram implements BytecodeHistogram {
  private static final String OPTION = "--histogram";
  private static final String LINE = "%-16s %12s %12s %12s\n";
  private static final Opcode[] OPCODES = Opcode.values();

  private record Row(String name, long parsed, long built, long folded) {}

  private final Path file;
  private final OutputStream output;
  private final AtomicLongArray parsed = new AtomicLongArray(OPCODES.length);
  private final AtomicLongArray built = new AtomicLongArray(OPCODES.length);
  private final AtomicLongArray folded = new AtomicLongArray(OPCODES.length);

  private Histogram(Path file) {
    this.file = file;
    this.output = OutputFiles.open(OPTION, file);
  }

  /** Opens the file now, so that a bad one is refused before any work. Null gives null. */
  public static @Nullable Histogram to(@Nullable Path file) {
    return file == null ? null : new Histogram(file);
  }

  @Override
  public void add(Opcode opcode, int instructions, int foldings) {
    parsed.incrementAndGet(opcode.ordinal());
    built.addAndGet(opcode.ordinal(), instructions);
    folded.addAndGet(opcode.ordinal(), foldings);
  }

  /** Writes a row for each bytecode that was parsed, the most frequent first, and the totals. */
  public void write() {
    StringBuilder text = new StringBuilder(LINE.formatted("bytecode", "parsed", "built", "folded"));
    for (Row row : rows()) {
      text.append(LINE.formatted(row.name, row.parsed, row.built, row.folded));
    }
    try {
      output.write(text.toString().getBytes(StandardCharsets.UTF_8));
    } catch (IOException cause) {
      throw new InputException(OPTION, "cannot write " + file + ": " + cause.getMessage(), cause);
    }
  }

  private List<Row> rows() {
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < OPCODES.length; i++) {
      if (parsed.get(i) > 0) {
        String name = OPCODES[i].name().toLowerCase(Locale.ROOT);
        rows.add(new Row(name, parsed.get(i), built.get(i), folded.get(i)));
      }
    }
    rows.sort(Comparator.comparingLong(Row::parsed).reversed().thenComparing(Row::name));
    rows.add(
        new Row(
            "total",
            rows.stream().mapToLong(Row::parsed).sum(),
            rows.stream().mapToLong(Row::built).sum(),
            rows.stream().mapToLong(Row::folded).sum()));
    return rows;
  }
}
