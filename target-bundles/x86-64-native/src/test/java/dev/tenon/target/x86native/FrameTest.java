package dev.tenon.target.x86native;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.code.MachineCode;
import dev.tenon.code.Site;
import dev.tenon.conformance.Conformance;
import dev.tenon.conformance.Toolchain;
import dev.tenon.elf.ObjectBuilder;
import dev.tenon.testkit.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What the conformance suite cannot see of a frame. All but the instructions serves every target.
 */
class FrameTest {
  /** It has two returns, keeps a value across a call, and has an area of the given size. */
  private static final String CALLER =
      """
      callee leaf
      func @f(%a: i64) -> i64 {
        %area = frame_address [area, bytes SIZE]
        store.long %area, 0, %a
        %none = cmp.eq %a, 0
        branch %none, early 0.9, late 0.1
      early:
        return 5
      late:
        %b: i64 = call [leaf] %a
        %sum = add %a, %b
        return %sum
      }
      """;

  private static final String LEAF = "func @f(%a: i64) -> i64 {\n%r = add %a, 1\nreturn %r\n}\n";

  /** Stops after each instruction, and unwinds from there as a profiler would. */
  private static final String STEPPER =
      """
      #include <signal.h>
      #include <stdio.h>
      #include <unwind.h>
      #include <x86intrin.h>
      long small(long), large(long);
      enum { TRAP_FLAG = 0x100, RBX = 3 };
      register long kept asm("rbx");
      static volatile int steps, found;
      static void *outer;

      static _Unwind_Reason_Code visit(struct _Unwind_Context *frame, void *unused) {
        if ((void *) _Unwind_GetRegionStart(frame) != outer) return _URC_NO_REASON;
        found += _Unwind_GetGR(frame, RBX) == 12345;
        return _URC_END_OF_STACK;
      }

      static void stepped(int signal) {
        steps++;
        _Unwind_Backtrace(visit, NULL);
      }

      static long all(void) {
        kept = 12345;
        __writeeflags(__readeflags() | TRAP_FLAG);
        long sum = small(0) + small(1) + large(0) + large(1);
        __writeeflags(__readeflags() & ~TRAP_FLAG);
        return sum;
      }

      int main(void) {
        long saved = kept;
        outer = all;
        signal(SIGTRAP, stepped);
        long sum = all();
        kept = saved;
        printf("%ld %d %d", sum, steps > 60, steps - found);
      }
      """;

  /** Runs on a small stack, with one guard page between that and other memory. */
  private static final String OVERFLOW =
      """
      #include <signal.h>
      #include <stdio.h>
      #include <sys/mman.h>
      #include <ucontext.h>
      #include <unistd.h>
      long large(long);
      enum { PAGE = 4096, STACK = 2 * PAGE };
      static char *guard, spare[1 << 16];

      static void faulted(int signal, siginfo_t *info, void *context) {
        _exit((unsigned long) ((char *) info->si_addr - guard) < PAGE ? 42 : 1);
      }

      static void run(void) { large(0); }

      int main(void) {
        guard = mmap(NULL, 64 * PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        guard += 32 * PAGE;
        mprotect(guard, PAGE, PROT_NONE);
        sigaltstack(&(stack_t) {.ss_sp = spare, .ss_size = sizeof spare}, NULL);
        struct sigaction action = {.sa_sigaction = faulted, .sa_flags = SA_SIGINFO | SA_ONSTACK};
        sigaction(SIGSEGV, &action, NULL);
        ucontext_t here, there;
        getcontext(&there);
        there.uc_stack = (stack_t) {.ss_sp = guard + PAGE, .ss_size = STACK};
        there.uc_link = &here;
        makecontext(&there, run, 0);
        swapcontext(&here, &there);
      }
      """;

  @TempDir Path directory;
  private final Conformance compiler = ConformanceTest.of("x86-64", Toolchain.LOCAL);

  @Test
  void aSmallLeafHasNoFrame() {
    assertEquals(List.of("lea rax, [rdi+1]", "ret"), listing(compiler.compile(LEAF)));
  }

  @Test
  void theStackCanBeUnwoundAfterEveryInstruction() throws IOException {
    assertTrue(
        listing(caller(8)).contains("mov qword [rsp+16], rbx"), () -> "" + listing(caller(8)));
    assertEquals(new Tool.Result(0, "16 1 0", ""), run(STEPPER));
  }

  @Test
  void aLargeFrameDoesNotJumpOverAGuardPage() throws IOException {
    assertEquals(42, run(OVERFLOW).status());
  }

  @Test
  void whatNeedsAVirtualMachineIsRefused() {
    String text = "func @f() {\n!s = before 0\npoll !s\nreturn\n}\n";
    assertEquals(
        "code that is linked as C cannot have a poll",
        assertThrows(IllegalArgumentException.class, () -> compiler.compile(text)).getMessage());
  }

  private MachineCode caller(int areaBytes) {
    return compiler.compile(CALLER.replace("SIZE", Integer.toString(areaBytes)));
  }

  private Tool.Result run(String source) throws IOException {
    ObjectBuilder object = new ObjectBuilder(SystemVFrame.FORMAT);
    object.function("leaf", false, compiler.compile(LEAF));
    object.function("small", true, caller(8));
    object.function("large", true, caller(40_000));
    Path code = Files.write(directory.resolve("code.o"), object.bytes());
    Path program = directory.resolve("program");
    Tool.GCC.pipe(source, code, "-x", "c", "-", "-o", program);
    return Toolchain.LOCAL.run(program, "");
  }

  private static List<String> listing(MachineCode code) {
    return code.sites().stream()
        .filter(Site.Note.class::isInstance)
        .map(site -> ((Site.Note) site).text())
        .toList();
  }
}
