package dev.tenon.target.x86native;

import static dev.tenon.target.x86.asm.Register.R12;
import static dev.tenon.target.x86.asm.Register.R13;
import static dev.tenon.target.x86.asm.Register.R14;
import static dev.tenon.target.x86.asm.Register.R15;
import static dev.tenon.target.x86.asm.Register.R8;
import static dev.tenon.target.x86.asm.Register.R9;
import static dev.tenon.target.x86.asm.Register.RBP;
import static dev.tenon.target.x86.asm.Register.RBX;
import static dev.tenon.target.x86.asm.Register.RCX;
import static dev.tenon.target.x86.asm.Register.RDI;
import static dev.tenon.target.x86.asm.Register.RDX;
import static dev.tenon.target.x86.asm.Register.RSI;
import static dev.tenon.target.x86.asm.Register.RSP;
import static dev.tenon.target.x86.asm.Register.XMM0;
import static dev.tenon.target.x86.asm.Register.XMM7;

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
import dev.tenon.plugin.Linkage;
import dev.tenon.plugin.NativeLinkage;
import dev.tenon.target.x86.asm.Assembler;
import dev.tenon.target.x86.link.FunctionLinkage;
import dev.tenon.target.x86.link.X86Linkage;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Where the System V ABI puts arguments, and which registers it has a function keep. */
@Component(service = Linkage.class)
public final class SystemVLinkage implements X86Linkage, NativeLinkage {
  static final Convention C =
      new Convention(
          List.of(RDI, RSI, RDX, RCX, R8, R9),
          List.copyOf(EnumSet.range(XMM0, XMM7)),
          null,
          List.of(RBX, RBP, R12, R13, R14, R15));

  private static final int MOST_WORDS_IN_REGISTERS = 2;

  @Override
  public FunctionLinkage link(Function function) {
    return new Conventions();
  }

  @Override
  public ObjectFormat format() {
    return SystemVFrame.FORMAT;
  }

  @Override
  public Relocator relocator() {
    return new SystemVRelocator();
  }

  /**
   * A word with an integer in it takes a general register, and one with only floats a vector
   * register. If a parameter is too large, or any of its words finds none, all go on the stack.
   */
  @Override
  public CArguments arguments(List<CType> parameters) {
    CArguments arguments = new CArguments(C.general().size(), C.floating().size());
    for (int index = 0; index < parameters.size(); index++) {
      CType type = parameters.get(index);
      BitSet general = new BitSet();
      type.members().stream()
          .filter(member -> !member.isFloat())
          .forEach(member -> general.set(member.offset() / Long.BYTES));
      if (type.words() > MOST_WORDS_IN_REGISTERS
          || general.cardinality() > arguments.freeGeneral()
          || type.words() - general.cardinality() > arguments.freeFloat()) {
        arguments.onStack(index, type);
        continue;
      }
      for (int offset = 0; offset < type.bytes(); offset += Long.BYTES) {
        int bytes = Math.min(Long.BYTES, type.bytes() - offset);
        if (general.get(offset / Long.BYTES)) {
          arguments.inGeneral(index, offset, bytes);
        } else {
          arguments.inFloat(index, offset, bytes);
        }
      }
    }
    return arguments;
  }

  private static final class Conventions extends CConventions implements FunctionLinkage {
    Conventions() {
      super(C, RSP);
    }

    @Override
    public FrameCode frame(Frame body, Assembly assembly, Assembler assembler) {
      return new SystemVFrame(body, assembly, assembler);
    }

    @Override
    public int codeAlignment() {
      return SystemVFrame.CODE_ALIGNMENT;
    }
  }
}
