package org.example.rv64;

import static org.example.rv64.Register.*;

import dev.tenon.codegen.emit.CpuEmitter;
import dev.tenon.codegen.link.FunctionConventions;
import dev.tenon.codegen.link.MachineRegister;
import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.RegisterFile;
import dev.tenon.codegen.pass.CpuTarget;
import dev.tenon.codegen.select.Selection;
import dev.tenon.ir.Function;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.model.Storage;
import dev.tenon.plugin.Forms;
import dev.tenon.plugin.Linkage;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.Target;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/**
 * What the machine has. The phase {@code reshaping} builds every other op from these, adds indexes
 * to their bases, and turns vectors into scalars.
 */
@Component(service = Target.class)
public final class Rv64Target extends CpuTarget<FunctionConventions> {
  static final String ARCHITECTURE = "rv64";
  static final String ZBB = "zbb";

  private static final long GENERAL = 0xFFFF_FFFFL;

  private static final Forms FORMS =
      new Forms() {
        @Override
        public boolean hasAddress(Op op, Storage storage, boolean indexed, int offset) {
          return !indexed && Assembler.isSmall(offset);
        }
      };

  public Rv64Target() {
    super(ARCHITECTURE, "64-bit RISC-V", FunctionConventions.class);
  }

  @Override
  public boolean supports(Op op, Kind kind, Machine machine) {
    return switch (op) {
      case SEXT, ZEXT, TRUNC, FROM_BOOL, TO_FLOAT, TO_INT, BITCAST, CMP -> true;
      default -> Arithmetic.has(op, kind, machine);
    };
  }

  @Override
  public Forms forms(Machine machine) {
    return FORMS;
  }

  @Override
  public Map<String, Set<String>> cpus() {
    return Map.of("rv64g", Set.of(), "rv64g_zbb", Set.of(ZBB));
  }

  @Override
  protected FunctionConventions link(Linkage linkage, Function function) {
    return ((Rv64Linkage) linkage).conventions();
  }

  @Override
  protected RegisterFile registers(long reserved) {
    long fixed = MachineRegister.setOf(List.of(ZERO, RA, SP, GP, TP, FAR, SCRATCH, FLOAT_SCRATCH));
    long free = ~(reserved | fixed);
    return new RegisterFile(
        Stream.of(values()).map(Register::toString).toList(),
        GENERAL & free,
        ~GENERAL & free,
        SCRATCH.number(),
        FLOAT_SCRATCH.number());
  }

  @Override
  protected Selection.Rules rules(
      Selection selection, FunctionConventions linkage, Machine machine) {
    return new Selector(selection, linkage);
  }

  @Override
  protected CpuEmitter<?> emitter(
      MachineFunction function, FunctionConventions linkage, Machine machine) {
    return new Emitter(function);
  }
}
