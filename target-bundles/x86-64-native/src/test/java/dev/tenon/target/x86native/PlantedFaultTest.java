package dev.tenon.target.x86native;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.code.CArguments;
import dev.tenon.code.CType;
import dev.tenon.code.MachineCode;
import dev.tenon.code.ObjectFormat;
import dev.tenon.code.Site;
import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.link.CConventions;
import dev.tenon.codegen.link.FrameCode;
import dev.tenon.codegen.link.MachineRegister;
import dev.tenon.codegen.mir.Frame;
import dev.tenon.conformance.Conformance;
import dev.tenon.conformance.Toolchain;
import dev.tenon.ir.Function;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.phase.reshaping.Reshaping;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.NativeLinkage;
import dev.tenon.plugin.Pass;
import dev.tenon.plugin.Target;
import dev.tenon.target.x86.X86Target;
import dev.tenon.target.x86.asm.Assembler;
import dev.tenon.target.x86.asm.Register;
import dev.tenon.target.x86.link.FunctionLinkage;
import dev.tenon.target.x86.link.X86Linkage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The conformance suite finds what is wrong with a target or a linkage, and says what it is. */
class PlantedFaultTest {
  private static final SystemVLinkage SOUND = new SystemVLinkage();

  @TempDir Path directory;

  @Test
  void aWrongInstruction() {
    // The arithmetic shift becomes a logical one: /7 becomes /5.
    Target wrong = editing(code -> replacing(code, "sar ", 0x10));
    assertFinds("structs", "and not ", wrong, SOUND);
  }

  @Test
  void aCrash() {
    assertFinds(
        "structs", "ends the program", editing(code -> replacing(code, "ret", 0x0F)), SOUND);
  }

  @Test
  void anUnwindTableThatLeavesOutRegisters() {
    UnaryOperator<Site> forget =
        site ->
            site instanceof Site.Unwind(int offset, int bytes, _)
                ? new Site.Unwind(offset, bytes, Map.of())
                : site;
    Target wrong =
        editing(
            code ->
                new MachineCode(
                    code.bytes(),
                    code.frameSize(),
                    code.sites().stream().map(forget).toList(),
                    Map.of()));
    assertFinds("frames", "does not restore its caller's registers", wrong, SOUND);
  }

  @Test
  void aRegisterThatIsNotSaved() {
    assertFinds("frames", "does not keep its caller's registers", new X86Target(), new Careless());
  }

  @Test
  void aWrongRuleForStructs() {
    assertFinds("structs", "struct s", new X86Target(), new Careless());
  }

  private void assertFinds(String test, String expected, Target target, NativeLinkage linkage) {
    var planted =
        new Conformance(target, linkage, Set.of(), new Reshaping(), Toolchain.LOCAL)
            .tests(5, directory)
            .filter(each -> each.getDisplayName().equals(test))
            .findFirst()
            .orElseThrow();
    String message = assertThrows(AssertionError.class, planted.getExecutable()).getMessage();
    assertTrue(message.contains(expected), message);
  }

  /** Flips bits in the first byte of a plain instruction, or in the ModRM of one with a prefix. */
  private static MachineCode replacing(MachineCode code, String start, int bits) {
    for (Site site : code.sites()) {
      if (site instanceof Site.Note(int offset, String text) && text.startsWith(start)) {
        code.bytes()[offset + (text.equals(start) ? 0 : 2)] ^= (byte) bits;
      }
    }
    return code;
  }

  private static Target editing(UnaryOperator<MachineCode> edit) {
    Target sound = new X86Target();
    Pass spoil =
        Pass.of(
            Description.of("spoil", "Plants a fault."),
            (unit, _) -> unit.put(MachineCode.class, edit.apply(unit.code())));
    return new Target() {
      @Override
      public Description description() {
        return sound.description();
      }

      @Override
      public boolean supports(Op op, Kind kind, Machine machine) {
        return sound.supports(op, kind, machine);
      }

      @Override
      public List<Pass> passes() {
        return Stream.concat(sound.passes().stream(), Stream.of(spoil)).toList();
      }
    };
  }

  /** It does not save r15, and takes every struct to be in general registers. */
  private static final class Careless extends CConventions
      implements X86Linkage, NativeLinkage, FunctionLinkage {
    Careless() {
      super(SystemVLinkage.C, Register.RSP);
    }

    @Override
    public List<? extends MachineRegister> calleeSaved() {
      List<MachineRegister> saved = new ArrayList<>(super.calleeSaved());
      saved.remove(Register.R15);
      return saved;
    }

    @Override
    public FunctionLinkage link(Function function) {
      return this;
    }

    @Override
    public FrameCode frame(Frame body, Assembly assembly, Assembler assembler) {
      return new SystemVFrame(body, assembly, assembler);
    }

    @Override
    public ObjectFormat format() {
      return SOUND.format();
    }

    @Override
    public CArguments arguments(List<CType> parameters) {
      CArguments arguments = new CArguments(6, 8);
      for (int index = 0; index < parameters.size(); index++) {
        arguments.inWords(index, parameters.get(index));
      }
      return arguments;
    }
  }
}
