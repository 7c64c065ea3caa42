package dev.tenon.codegen.link;

import dev.tenon.ir.Callee;
import dev.tenon.ir.FrameArea;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** The conventions of code that has no virtual machine around it: it calls and is called as C. */
@ConsumerType
public class CConventions implements FunctionConventions {
  private final Convention convention;
  private final MachineRegister stackPointer;

  /** A function keeps for its caller what the convention says that its callees keep for it. */
  public CConventions(Convention convention, MachineRegister stackPointer) {
    this.convention = convention;
    this.stackPointer = stackPointer;
  }

  @Override
  public List<? extends MachineRegister> calleeSaved() {
    return convention.preserved();
  }

  @Override
  public List<? extends MachineRegister> reservedRegisters() {
    return List.of();
  }

  /** Such code never asks for a thread, so any reserved register will do. */
  @Override
  public MachineRegister threadRegister() {
    return stackPointer;
  }

  @Override
  public int faultingBytes() {
    return 0;
  }

  @Override
  public final List<FrameArea> areas() {
    return List.of();
  }

  @Override
  public final Convention entryConvention() {
    return convention;
  }

  @Override
  public final Convention convention(Callee callee) {
    return convention;
  }
}
