package dev.tenon.target.gcn;

import static dev.tenon.target.gcnisa.object.Argument.BY_VALUE;
import static dev.tenon.target.gcnisa.object.Argument.GLOBAL_BUFFER;

import dev.tenon.plugin.KernelLinkage;
import dev.tenon.plugin.Linkage;
import dev.tenon.plugin.Machine;
import dev.tenon.target.gcn.kernel.GcnOp;
import dev.tenon.target.gcnisa.object.CodeObjectWriter;
import dev.tenon.target.gcnisa.object.Signature;
import java.util.List;
import java.util.Objects;
import org.osgi.service.component.annotations.Component;

/** Puts kernels and their tables into a code object for the HSA runtime. */
@Component(service = Linkage.class)
public final class GcnLinkage implements KernelLinkage {
  /** Made by the component runtime. */
  public GcnLinkage() {}

  @Override
  public String architecture() {
    return GcnOp.ARCHITECTURE;
  }

  @Override
  public byte[] object(Machine machine, List<KernelLinkage.Kernel> kernels, List<Table> tables) {
    return writer(machine, kernels, tables).bytes();
  }

  @Override
  public String assembly(Machine machine, List<KernelLinkage.Kernel> kernels, List<Table> tables) {
    return writer(machine, kernels, tables).assembly();
  }

  private static CodeObjectWriter writer(
      Machine machine, List<KernelLinkage.Kernel> kernels, List<Table> tables) {
    CodeObjectWriter writer = new CodeObjectWriter(GcnTarget.chipOf(machine));
    tables.forEach(table -> writer.addTable(table.symbol(), table.bytes()));
    for (KernelLinkage.Kernel each : kernels) {
      FinishedKernel finished = (FinishedKernel) Objects.requireNonNull(each.code().unencoded());
      writer.add(
          finished.kernel(),
          new Signature(
              each.arguments().stream().map(GcnLinkage::described).toList(),
              finished.inputs(),
              each.groupSize()));
    }
    return writer;
  }

  private static dev.tenon.target.gcnisa.object.Argument described(
      KernelLinkage.Argument argument) {
    String kind = argument.type().endsWith("*") ? GLOBAL_BUFFER : BY_VALUE;
    return new dev.tenon.target.gcnisa.object.Argument(
        argument.name(), argument.type(), argument.offset(), argument.bytes(), kind);
  }
}
