package dev.tenon.target.aarch64native;

import static dev.tenon.target.aarch64.asm.Register.range;

import dev.tenon.code.CArguments;
import dev.tenon.code.CType;
import dev.tenon.code.ObjectFormat;
import dev.tenon.code.Relocator;
import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.link.CConventions;
import dev.tenon.codegen.link.Convention;
import dev.tenon.codegen.link.FrameCode;
import dev.tenon.codegen.mir.Frame;
import dev.tenon.ir.Function;
import dev.tenon.model.Storage;
import dev.tenon.plugin.Linkage;
import dev.tenon.plugin.NativeLinkage;
import dev.tenon.target.aarch64.asm.Assembler;
import dev.tenon.target.aarch64.asm.Register;
import dev.tenon.target.aarch64.link.A64Linkage;
import dev.tenon.target.aarch64.link.FunctionLinkage;
import java.util.List;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Where AAPCS64 puts arguments, and which registers it has a function keep. */
@Component(service = Linkage.class)
public final class AapcsLinkage implements A64Linkage, NativeLinkage {
  private static final Convention C =
      new Convention(
          range(Register.R0, Register.R7),
          range(Register.V0, Register.V7),
          null,
          Stream.concat(
                  range(Register.R19, Register.FP).stream(),
                  range(Register.V8, Register.V15).stream())
              .toList());

  private static final int MOST_WORDS_IN_REGISTERS = 2;
  private static final int MOST_FLOATS_IN_REGISTERS = 4;

  @Override
  public FunctionLinkage link(Function function) {
    return new Conventions();
  }

  @Override
  public ObjectFormat format() {
    return AapcsFrame.FORMAT;
  }

  @Override
  public Relocator relocator() {
    return new AapcsRelocator();
  }

  /**
   * Up to four floats of one type take a vector register each. Anything else takes general ones, or
   * is passed by reference if it is too large. A parameter that finds too few registers goes on the
   * stack as a whole, and no later one gets a register of that class.
   */
  @Override
  public CArguments arguments(List<CType> parameters) {
    CArguments arguments = new CArguments(C.general().size(), C.floating().size());
    boolean floatsLeft = true;
    for (int index = 0; index < parameters.size(); index++) {
      CType type = parameters.get(index);
      if (isHomogeneous(type)) {
        floatsLeft &= type.members().size() <= arguments.freeFloat();
        if (floatsLeft) {
          for (CType.Member member : type.members()) {
            arguments.inFloat(index, member.offset(), member.storage().bytes());
          }
        } else {
          arguments.onStack(index, type);
        }
      } else if (type.words() > MOST_WORDS_IN_REGISTERS) {
        arguments.byReference(index, type);
      } else {
        if (type.words() > arguments.freeGeneral()) {
          arguments.skipGeneral();
        }
        arguments.inWords(index, type);
      }
    }
    return arguments;
  }

  private static boolean isHomogeneous(CType type) {
    List<CType.Member> members = type.members();
    if (members.isEmpty() || members.size() > MOST_FLOATS_IN_REGISTERS) {
      return false;
    }
    Storage first = members.getFirst().storage();
    return type.bytes() == members.size() * first.bytes()
        && members.stream().allMatch(member -> member.isFloat() && member.storage() == first);
  }

  private static final class Conventions extends CConventions implements FunctionLinkage {
    Conventions() {
      super(C, Register.SP);
    }

    /** Left alone, the frame pointer keeps the callers' chain whole for a profiler. */
    @Override
    public List<Register> reservedRegisters() {
      return List.of(Register.FP);
    }

    @Override
    public FrameCode frame(Frame body, Assembly assembly, Assembler assembler) {
      return new AapcsFrame(body, assembly, assembler);
    }
  }
}
