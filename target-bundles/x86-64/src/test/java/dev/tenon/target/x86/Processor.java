package dev.tenon.target.x86;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.tenon.plugin.Machine;
import dev.tenon.plugin.VectorUnit;
import dev.tenon.target.x86.link.X86Linkage;
import dev.tenon.testkit.machine.Runner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs functions of the shape {@code (%p: i64) -> i64} on this computer, which must be x86-64. */
@SuppressWarnings("restricted")
final class Processor {
  /** The oldest processor, and this one. */
  static final List<Set<String>> FEATURE_SETS = List.of(Set.of(), ownFeatures());

  /**
   * SSE2, SSE4, AVX, AVX2 with its relatives, and AVX-512: as much of each as this processor has.
   */
  static final List<Set<String>> VECTOR_FEATURE_SETS =
      List.of(
          own(),
          own("sse4_1", "sse4_2"),
          own("sse4_1", "sse4_2", "avx"),
          own("sse4_1", "sse4_2", "avx", "avx2", "fma", "f16c"),
          ownFeatures());

  private static final int PAGE = 4096;
  private static final int CODE_BYTES = 16 * PAGE;
  private static final int READ_WRITE_EXECUTE = 7;
  private static final MethodHandle CALL =
      Linker.nativeLinker().downcallHandle(FunctionDescriptor.of(JAVA_LONG, ADDRESS));
  private static final MemorySegment CODE = executableMemory();
  private static final MemorySegment DATA = Arena.global().allocate(PAGE, PAGE);

  private Processor() {}

  static Machine machine(Set<String> features) {
    return new Machine(X86Linkage.ARCHITECTURE, features);
  }

  static List<Runner> runners(List<Set<String>> featureSets) {
    return featureSets.stream().<Runner>map(Limited::new).toList();
  }

  /** This processor, with no more than these features. */
  private record Limited(Set<String> features) implements Runner {
    @Override
    public VectorUnit vectors() {
      return new X86Target().forms(machine(features)).vectors();
    }

    @Override
    public void run(String text, List<long[]> calls, Check check) {
      load(text, features);
      for (int call = 0; call < calls.size(); call++) {
        long[] words = calls.get(call).clone();
        check.accept(call, Processor.run(words), words);
      }
    }
  }

  /** Makes a function the one that {@link #run} calls. */
  static void load(String text, Set<String> features) {
    byte[] bytes = PlainLinkage.compile(text, features).bytes();
    MemorySegment.copy(bytes, 0, CODE, JAVA_BYTE, 0, bytes.length);
  }

  /** Calls the function with the address of these words, and copies them back afterwards. */
  static long run(long... words) {
    MemorySegment.copy(words, 0, DATA, JAVA_LONG, 0, words.length);
    try {
      long result = (long) CALL.invokeExact(CODE, DATA);
      MemorySegment.copy(DATA, JAVA_LONG, 0, words, 0, words.length);
      return result;
    } catch (Throwable e) {
      throw new AssertionError(e);
    }
  }

  /** Calls the function with the address of a copy of these bytes, and returns that copy. */
  static ByteBuffer run(ByteBuffer bytes) {
    long[] words = new long[bytes.capacity() / Long.BYTES];
    bytes.asLongBuffer().get(words);
    run(words);
    ByteBuffer after = ByteBuffer.allocate(bytes.capacity()).order(bytes.order());
    after.asLongBuffer().put(words);
    return after;
  }

  private static Set<String> own(String... features) {
    return Stream.of(features).filter(ownFeatures()::contains).collect(Collectors.toSet());
  }

  private static MemorySegment executableMemory() {
    MemorySegment memory = Arena.global().allocate(CODE_BYTES, PAGE);
    Linker linker = Linker.nativeLinker();
    MethodHandle protect =
        linker.downcallHandle(
            linker.defaultLookup().findOrThrow("mprotect"),
            FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_LONG, JAVA_INT));
    int status;
    try {
      status = (int) protect.invokeExact(memory, memory.byteSize(), READ_WRITE_EXECUTE);
    } catch (Throwable e) {
      throw new AssertionError(e);
    }
    if (status != 0) {
      throw new AssertionError("mprotect refuses to make memory executable");
    }
    return memory;
  }

  private static Set<String> ownFeatures() {
    try {
      String flags =
          Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
              .filter(line -> line.startsWith("flags"))
              .findFirst()
              .orElseThrow(() -> new AssertionError("these tests need an x86-64 processor"));
      return Set.copyOf(List.of(flags.replace(" abm", " lzcnt").split("\\s+")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
