package dev.tenon.linkage.hotspot;

import dev.tenon.codegen.link.Convention;
import dev.tenon.codegen.link.FunctionConventions;
import dev.tenon.codegen.link.MachineRegister;
import dev.tenon.hotspot.link.HotSpotCompilation;
import dev.tenon.hotspot.link.JavaCallee;
import dev.tenon.hotspot.link.NativeCallee;
import dev.tenon.hotspot.link.Vm;
import dev.tenon.ir.Callee;
import dev.tenon.ir.FrameArea;
import java.util.ArrayList;
import java.util.List;

/**
 * HotSpot's reserved registers and calling conventions.
 *
 * <p>Every kind of frame keeps its caller's frame pointer just below the return address, where the
 * collector and the deoptimizer look for it. That makes it the one register that survives a Java
 * call.
 */
public abstract class HotSpotConventions implements FunctionConventions {
  /**
   * The roles that HotSpot gives to a machine's registers.
   *
   * @param heapBase holds the base of narrow references
   * @param method where an adapter to the interpreter expects the callee's {@code Method*}
   * @param javaArguments the general ones; floats are passed as in C
   * @param all every register of machine IR
   */
  public record Roles(
      MachineRegister thread,
      MachineRegister framePointer,
      MachineRegister heapBase,
      MachineRegister method,
      List<? extends MachineRegister> javaArguments,
      Convention c,
      List<? extends MachineRegister> all) {}

  protected final HotSpotCompilation compilation;
  private final Roles roles;

  protected HotSpotConventions(HotSpotCompilation compilation, Roles roles) {
    this.compilation = compilation;
    this.roles = roles;
  }

  /** Whether other compilers' code relies on the register for the heap's base. */
  protected abstract boolean keepsHeapBase();

  static boolean keepsFramePointer(Vm vm) {
    return vm.isSet("PreserveFramePointer");
  }

  static int pageBytes(Vm vm) {
    return (int) vm.value("CompilerToVM::Data::vm_page_size");
  }

  @Override
  public final List<MachineRegister> reservedRegisters() {
    List<MachineRegister> reserved = new ArrayList<>(List.of(roles.thread));
    if (keepsHeapBase()) {
      reserved.add(roles.heapBase);
    }
    if (keepsFramePointer(compilation.vm())) {
      reserved.add(roles.framePointer);
    }
    return reserved;
  }

  @Override
  public final MachineRegister threadRegister() {
    return roles.thread;
  }

  @Override
  public final int faultingBytes() {
    return pageBytes(compilation.vm());
  }

  @Override
  public final List<FrameArea> areas() {
    return compilation.frameAreas();
  }

  /** On-stack replacement passes the interpreter's saved frame as a first Java argument. */
  @Override
  public final Convention entryConvention() {
    return new Convention(roles.javaArguments, roles.c.floating(), null, kept());
  }

  @Override
  public final Convention convention(Callee callee) {
    Convention c = roles.c;
    if (callee instanceof JavaCallee java) {
      MachineRegister last = java.route() == JavaCallee.Route.POINTER ? roles.method : null;
      return new Convention(roles.javaArguments, c.floating(), last, kept());
    }
    return switch (((NativeCallee) callee).route()) {
      case LEAF, BLOB -> c;
      // The stub passes the thread in the first.
      case RUNTIME ->
          new Convention(c.general().subList(1, c.general().size()), c.floating(), null, kept());
      // The argument goes on the stack, so that such a call asks nothing of any register.
      case OLD_VALUE, CARD -> new Convention(List.of(), List.of(), null, roles.all);
    };
  }

  private List<MachineRegister> kept() {
    return List.of(roles.framePointer);
  }
}
