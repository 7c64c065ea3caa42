package dev.tenon.target.aarch64hotspot;

import static dev.tenon.target.aarch64.asm.Register.FP;
import static dev.tenon.target.aarch64.asm.Register.LR;
import static dev.tenon.target.aarch64.asm.Register.R0;
import static dev.tenon.target.aarch64.asm.Register.SP;
import static dev.tenon.target.aarch64.asm.Register.ZR;
import static dev.tenon.target.aarch64.asm.Size.DOUBLE;
import static dev.tenon.target.aarch64.link.A64Linkage.SCRATCH;
import static dev.tenon.target.aarch64hotspot.Conventions.THREAD;

import dev.tenon.code.Safepoint;
import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.emit.Label;
import dev.tenon.hotspot.link.NativeCallee;
import dev.tenon.hotspot.link.Vm;
import dev.tenon.linkage.hotspot.ThreadField;
import dev.tenon.linkage.hotspot.Writer;
import dev.tenon.target.aarch64.asm.Address;
import dev.tenon.target.aarch64.asm.Assembler;
import dev.tenon.target.aarch64.asm.Plain;
import org.jspecify.annotations.Nullable;

/**
 * The idioms of methods and stubs.
 *
 * <p>A branch reaches 128 MB, and the code cache may be larger. The place of the code is not known
 * yet, so a branch will do only for what is that near to all of the cache. The VM's blobs and stubs
 * usually are, since they lie in its middle. Anything else is reached through a register.
 */
final class A64Writer extends Writer {
  private static final long BRANCH_REACH = 1L << 27;
  private static final int LINK_BYTES = 2 * Long.BYTES;

  /** Set by {@code -XX:UseBranchProtection}. A VM on another machine has no such field. */
  private static final String SIGNS_RETURN_ADDRESSES = "VM_Version::_rop_protection";

  final Assembler asm;
  private final boolean signs;
  private final long cacheStart;
  private final long cacheEnd;

  A64Writer(Vm vm, Assembly assembly, Assembler asm, int bodyBytes) {
    super(vm, assembly, bodyBytes);
    this.asm = asm;
    signs = vm.has(SIGNS_RETURN_ADDRESSES) && vm.value(SIGNS_RETURN_ADDRESSES) != 0;
    cacheStart = vm.value("CodeCache::_low_bound");
    cacheEnd = vm.value("CodeCache::_high_bound");
  }

  Address field(ThreadField field) {
    return Address.of(THREAD, field.offset(vm));
  }

  /** A signature does not depend on the stack pointer, since a virtual thread's frames move. */
  @Override
  protected void pushLink(boolean pointedAt) {
    if (signs) {
      asm.plain(Plain.PACIAZ);
    }
    asm.storePair(DOUBLE, FP, LR, Address.preIndexed(SP, -LINK_BYTES));
    if (pointedAt) {
      asm.move(DOUBLE, FP, SP);
    }
  }

  @Override
  protected void popLink() {
    asm.loadPair(DOUBLE, FP, LR, Address.postIndexed(SP, LINK_BYTES));
    if (signs) {
      asm.plain(Plain.AUTIAZ);
    }
  }

  @Override
  protected void moveStack(int bytes) {
    asm.addAny(SP, SP, bytes);
  }

  @Override
  public void ret() {
    asm.plain(Plain.RET);
  }

  @Override
  public void jump(Label target) {
    asm.jump(target);
  }

  @Override
  public void jump(NativeCallee blob) {
    Label start = here();
    if (isNear(blob)) {
      asm.plain(Plain.PATCHABLE_JUMP);
    } else {
      asm.patchableMove(DOUBLE, SCRATCH, blob.address());
      asm.jump(SCRATCH);
    }
    assembly.called(start, blob, null);
  }

  /** HotSpot takes the four instructions of a far call as one site. */
  @Override
  public void call(NativeCallee callee, @Nullable Safepoint safepoint) {
    Label start = here();
    if (isNear(callee)) {
      asm.plain(Plain.PATCHABLE_CALL);
    } else {
      asm.patchableMove(DOUBLE, SCRATCH, callee.address());
      asm.call(SCRATCH);
    }
    assembly.called(start, callee, safepoint);
  }

  private boolean isNear(NativeCallee callee) {
    long address = callee.address();
    return address >= Math.max(cacheStart, cacheEnd - BRANCH_REACH)
        && address < Math.min(cacheEnd, cacheStart + BRANCH_REACH);
  }

  @Override
  public void callWithThread(NativeCallee callee) {
    asm.move(DOUBLE, R0, THREAD);
    call(callee, null);
  }

  @Override
  public void setReturnAddress(Label address) {
    asm.address(LR, address);
  }

  @Override
  public void filler() {
    asm.plain(Plain.NOP);
  }

  @Override
  public void clear(ThreadField field) {
    asm.store(DOUBLE, ZR, field(field));
  }

  @Override
  public void loadResult(ThreadField field) {
    asm.load(DOUBLE, R0, field(field));
  }

  @Override
  public void storeAddress(ThreadField field, Label address) {
    asm.address(SCRATCH, address);
    asm.store(DOUBLE, SCRATCH, field(field));
  }

  @Override
  public void storeAddress(int stackOffset, Label address) {
    asm.address(SCRATCH, address);
    asm.store(DOUBLE, SCRATCH, Address.of(SP, stackOffset));
  }
}
