package dev.tenon.embed;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.tenon.embed.internal.Platform;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/**
 * The pages of one compilation. They are never writable and executable at once.
 *
 * <p>They are unmapped when their segment is unreachable. A call keeps it reachable, so a close
 * need not wait for calls, and calls need not count themselves.
 */
@SuppressWarnings("restricted")
final class CodeMemory implements Platform.Memory {
  private static final int READ_AND_WRITE = 3;
  private static final int READ_AND_EXECUTE = 5;
  private static final int PRIVATE_AND_ANONYMOUS = 0x22;

  private static final FunctionDescriptor MMAP =
      FunctionDescriptor.of(
          JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_LONG);
  private static final FunctionDescriptor MPROTECT =
      FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_INT);
  private static final FunctionDescriptor MUNMAP =
      FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG);

  private MemorySegment pages = MemorySegment.NULL;

  @Override
  public long reserve(int bytes) {
    long address = call("mmap", MMAP, 0, bytes, READ_AND_WRITE, PRIVATE_AND_ANONYMOUS, -1, 0);
    if (address == -1) {
      throw new TenonException("the system has no " + bytes + " bytes of memory for the code");
    }
    pages =
        MemorySegment.ofAddress(address)
            .reinterpret(bytes, Arena.ofAuto(), _ -> call("munmap", MUNMAP, address, bytes));
    return address;
  }

  @Override
  public long function(String name) {
    return symbol(name).address();
  }

  /**
   * Gives the reserved pages their bytes, and makes them executable. On AArch64, Linux then also
   * brings the instruction caches up to date.
   */
  MemorySegment fill(byte[] bytes) {
    pages.copyFrom(MemorySegment.ofArray(bytes));
    if (call("mprotect", MPROTECT, pages.address(), pages.byteSize(), READ_AND_EXECUTE) != 0) {
      throw new TenonException("the system does not let this process make memory executable");
    }
    return pages;
  }

  private static MemorySegment symbol(String name) {
    return Linker.nativeLinker()
        .defaultLookup()
        .find(name)
        .orElseThrow(() -> new TenonException("libc and libm have no function " + name));
  }

  private static long call(String name, FunctionDescriptor descriptor, Object... arguments) {
    MethodHandle function = Linker.nativeLinker().downcallHandle(symbol(name), descriptor);
    try {
      return ((Number) function.invokeWithArguments(arguments)).longValue();
    } catch (Throwable cause) {
      throw new TenonException("cannot call " + name + ": " + cause, cause);
    }
  }
}
