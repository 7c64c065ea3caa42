package dev.tenon.target.x86.link;

import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.link.FrameCode;
import dev.tenon.codegen.link.FunctionConventions;
import dev.tenon.codegen.mir.Frame;
import dev.tenon.target.x86.asm.Assembler;
import org.osgi.annotation.versioning.ConsumerType;

/** The host's conventions for one function, and its part of that function's code. */
@ConsumerType
public interface FunctionLinkage extends FunctionConventions {
  /**
   * Completes the frame.
   *
   * @param body the part of the frame that the function's body uses, and what it must save
   * @param assembly where the function's code goes; it already knows its {@link
   *     Assembly#vectorBytes}
   * @param assembler writes into that assembly
   */
  FrameCode frame(Frame body, Assembly assembly, Assembler assembler);

  /** The power of two at a multiple of which the code will start. Only its speed depends on it. */
  default int codeAlignment() {
    return 32;
  }
}
