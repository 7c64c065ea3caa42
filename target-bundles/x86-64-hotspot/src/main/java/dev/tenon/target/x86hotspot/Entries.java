package dev.tenon.target.x86hotspot;

import static dev.tenon.target.x86.asm.Register.RAX;
import static dev.tenon.target.x86.asm.Register.RDX;
import static dev.tenon.target.x86.asm.Register.RSI;
import static dev.tenon.target.x86.asm.Register.RSP;
import static dev.tenon.target.x86.asm.Size.DWORD;
import static dev.tenon.target.x86.asm.Size.QWORD;
import static dev.tenon.target.x86.link.X86Linkage.SCRATCH;
import static dev.tenon.target.x86hotspot.Conventions.THREAD;

import dev.tenon.codegen.emit.Label;
import dev.tenon.hotspot.link.HotSpotCompilation;
import dev.tenon.hotspot.link.Vm;
import dev.tenon.model.JavaMethod;
import dev.tenon.plugin.Compilation;
import dev.tenon.target.x86.asm.Address;
import dev.tenon.target.x86.asm.Alu;
import dev.tenon.target.x86.asm.Assembler;
import dev.tenon.target.x86.asm.Compute;
import dev.tenon.target.x86.asm.Condition;
import dev.tenon.target.x86.asm.Shift;
import dev.tenon.target.x86.asm.Size;

/** The places where HotSpot enters a method's code: to run it, to deoptimize it, or to throw. */
final class Entries {
  private static final int ENTRY_ALIGNMENT = 16;

  /** The unit of the flag StackShadowPages, whatever the size of a page. */
  private static final int SHADOW_UNIT = 4096;

  private final HotSpotCompilation compilation;
  private final Writer out;
  private final Assembler asm;
  private final Vm vm;
  private final Label deoptimizationHandler;

  Entries(HotSpotCompilation compilation, Writer out, Label deoptimizationHandler) {
    this.deoptimizationHandler = deoptimizationHandler;
    this.compilation = compilation;
    this.out = out;
    this.asm = out.asm;
    this.vm = out.vm;
  }

  /**
   * Writes all that comes before the body. To retire the code, HotSpot overwrites the first five
   * bytes at the verified entry, so whichever instruction comes first there is at least that long.
   */
  void write() {
    if (compilation.entryBci() != Compilation.METHOD_ENTRY) {
      out.assembly.mark("OSR_ENTRY");
    } else {
      out.assembly.mark("UNVERIFIED_ENTRY");
      if (!compilation.method().is(JavaMethod.Trait.STATIC)) {
        checkInlineCache();
        asm.align(ENTRY_ALIGNMENT, 0);
      }
      out.assembly.mark("VERIFIED_ENTRY");
      awaitInitialization(compilation.classToAwait());
    }
    bangStack();
    out.pushFrame();
    out.assembly.mark("FRAME_COMPLETE");
    entryBarrier();
    out.assembly.outOfLine(this::exceptionHandler);
    out.assembly.outOfLine(this::deoptimizationHandler);
  }

  /** The receiver is in rsi and the cache's data in rax. HotSpot expects a null one to fault. */
  private void checkInlineCache() {
    Size size = vm.isSet("UseCompressedClassPointers") ? DWORD : QWORD;
    if (vm.isSet("UseCompactObjectHeaders")) {
      asm.alu(Alu.MOV, QWORD, SCRATCH, Address.of(RSI, vm.offset("oopDesc::_mark")));
      asm.shift(Shift.SHR, QWORD, SCRATCH, (int) vm.constant("markWord::klass_shift"));
    } else {
      asm.alu(Alu.MOV, size, SCRATCH, Address.of(RSI, vm.offset("oopDesc::_metadata._klass")));
    }
    Address expected = Address.of(RAX, vm.offset("CompiledICData::_speculated_klass"));
    asm.alu(Alu.CMP, size, SCRATCH, expected);
    out.jumpNearIf(Condition.NOT_EQUAL, out.blob("SharedRuntime_ic_miss_stub"));
  }

  /** Sends all but the initializing thread back to resolve the call, which makes them wait. */
  private void awaitInitialization(long klass) {
    if (klass == 0) {
      return;
    }
    Label allowed = new Label();
    asm.moveImmediate64(SCRATCH, klass);
    Address state = Address.of(SCRATCH, vm.offset("InstanceKlass::_init_state"));
    asm.alu(Alu.CMP, Size.BYTE, state, (int) vm.constant("InstanceKlass::fully_initialized"));
    asm.jumpIf(Condition.EQUAL, allowed);
    asm.alu(Alu.CMP, QWORD, THREAD, Address.of(SCRATCH, vm.offset("InstanceKlass::_init_thread")));
    out.jumpNearIf(Condition.NOT_EQUAL, out.blob("SharedRuntime_handle_wrong_method_stub"));
    out.assembly.code().bind(allowed);
  }

  /**
   * Touches the far end of the shadow zone, so that an overflow shows here, before there is a
   * frame. The zone has room for a frame of up to a page. A larger one, whether ours or those that
   * replace it in the interpreter, touches every further page that it needs.
   */
  private void bangStack() {
    int page = Conventions.pageBytes(vm);
    int shadow = ((int) vm.flag("StackShadowPages") * SHADOW_UNIT + page - 1) & -page;
    int needed = Math.max(out.frameSize(), compilation.interpreterFrameBytes());
    int end = shadow + (needed > page ? needed : 0);
    for (int distance = shadow; distance <= end; distance += page) {
      asm.alu(Alu.MOV, DWORD, Address.of(RSP, -distance), RAX);
    }
  }

  /** The collector arms the barrier by changing the immediate, which must be aligned for that. */
  private void entryBarrier() {
    Label resume = new Label();
    Runnable armed =
        () -> {
          out.callNear(out.blob("nmethod_entry_barrier"), null);
          asm.jump(resume);
        };
    int disarmed = (int) vm.value("CompilerToVM::Data::thread_disarmed_guard_value_offset");
    asm.align(Integer.BYTES, 0);
    out.assembly.mark("ENTRY_BARRIER_PATCH");
    asm.aluFullImmediate(Alu.CMP, DWORD, Address.of(THREAD, disarmed), 0);
    asm.jumpIf(Condition.NOT_EQUAL, out.assembly.outOfLine(armed));
    out.assembly.code().bind(resume);
  }

  /** Reached with the exception in rax, and in rdx the return address of the call that threw. */
  private void exceptionHandler() {
    out.assembly.mark("EXCEPTION_HANDLER_ENTRY");
    asm.push(RDX);
    out.jumpNear(Stubs.findHandler(out));
  }

  /** HotSpot knows a frame that is to be deoptimized by a return address that points just here. */
  private void deoptimizationHandler() {
    out.assembly.code().bind(deoptimizationHandler);
    out.assembly.mark("DEOPT_HANDLER_ENTRY");
    out.assembly.mark("DEOPT_MH_HANDLER_ENTRY");
    asm.compute(Compute.LEA, QWORD, SCRATCH, Address.of(deoptimizationHandler));
    asm.push(SCRATCH);
    out.jumpNear(out.blob("SharedRuntime_deopt_blob_unpack"));
  }
}
