package dev.tenon.target.aarch64;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.code.MachineCode;
import dev.tenon.plugin.VectorUnit;
import dev.tenon.testkit.Tool;
import dev.tenon.testkit.machine.Runner;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs functions under qemu, as the processor that they are compiled for. LLVM checks each too. */
final class Emulator implements Runner {
  private static final Path DIRECTORY = Path.of("target", "emulator");
  private static final Path PROGRAM = build();

  private record Job(String text, MachineCode code, List<long[]> calls, Check check) {}

  private final String cpu;
  private final List<Job> waiting = new ArrayList<>();

  Emulator(String cpu) {
    this.cpu = cpu;
  }

  @Override
  public VectorUnit vectors() {
    return new A64Target().forms(PlainLinkage.machine(cpu)).vectors();
  }

  @Override
  public void run(String text, List<long[]> calls, Check check) {
    try {
      waiting.add(new Job(text, PlainLinkage.compile(text, cpu), calls, check));
    } catch (RuntimeException e) {
      throw new AssertionError("this does not compile:\n" + text, e);
    }
  }

  @Override
  public void finish() {
    List<Job> jobs = List.copyOf(waiting);
    waiting.clear();
    if (jobs.isEmpty()) {
      return;
    }
    Llvm.check(jobs.stream().map(Job::code).toList());
    try {
      Path input = Files.write(DIRECTORY.resolve("input"), input(jobs));
      Path output = DIRECTORY.resolve("output");
      Files.deleteIfExists(output);
      Tool.Result ending = Tool.QEMU_AARCH64.attempt("", "-cpu", cpu, PROGRAM, input, output);
      assertTrue(Files.exists(output), ending::error);
      ByteBuffer outcomes =
          ByteBuffer.wrap(Files.readAllBytes(output)).order(ByteOrder.LITTLE_ENDIAN);
      for (Job job : jobs) {
        for (int call = 0; call < job.calls.size(); call++) {
          assertTrue(outcomes.hasRemaining(), () -> ending + " in\n" + job.text);
          long result = outcomes.getLong();
          long[] words = new long[job.calls.get(call).length];
          Arrays.setAll(words, _ -> outcomes.getLong());
          job.check.accept(call, result, words);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toString() {
    return cpu;
  }

  private static byte[] input(List<Job> jobs) {
    ByteArrayOutputStream input = new ByteArrayOutputStream();
    for (Job job : jobs) {
      byte[] code = Arrays.copyOf(job.code.bytes(), (job.code.bytes().length + 15) & -16);
      input.writeBytes(padded(code.length / Long.BYTES, job.calls.size()));
      input.writeBytes(code);
      for (long[] words : job.calls) {
        input.writeBytes(padded(words.length));
        input.writeBytes(padded(words));
      }
    }
    return input.toByteArray();
  }

  private static byte[] padded(long... words) {
    byte[] bytes = new byte[(words.length * Long.BYTES + 15) & -16];
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().put(words);
    return bytes;
  }

  private static Path build() {
    try (InputStream source = Emulator.class.getResourceAsStream("/runner.c")) {
      Path program = Files.createDirectories(DIRECTORY).resolve("runner");
      String text = new String(source.readAllBytes(), StandardCharsets.UTF_8);
      Tool.GCC_AARCH64.pipe(text, "-O1", "-static", "-xc", "-", "-o", program);
      return program;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
