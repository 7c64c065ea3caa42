package dev.tenon.target.x86;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.dec.Decoder;
import com.github.icedland.iced.x86.fmt.FormatterOptions;
import com.github.icedland.iced.x86.fmt.MemorySizeOptions;
import com.github.icedland.iced.x86.fmt.NumberBase;
import com.github.icedland.iced.x86.fmt.StringOutput;
import com.github.icedland.iced.x86.fmt.intel.IntelFormatter;
import java.util.LinkedHashMap;
import java.util.SequencedMap;

/** Reads machine code with iced-x86, a decoder that shares nothing with our assembler. */
public final class Disassembler {
  private static final IntelFormatter FORMATTER = formatter();

  private Disassembler() {}

  /** The instructions by their offsets, in Intel syntax with signed decimal numbers. */
  public static SequencedMap<Integer, String> decode(byte[] code) {
    SequencedMap<Integer, String> lines = new LinkedHashMap<>();
    Decoder decoder = new Decoder(64, code, 0);
    while (decoder.getIP() < code.length) {
      Instruction instruction = decoder.decode();
      StringOutput text = new StringOutput();
      FORMATTER.format(instruction, text);
      lines.put((int) instruction.getIP(), text.toString().replace(" ptr ", " "));
    }
    return lines;
  }

  private static IntelFormatter formatter() {
    IntelFormatter formatter = new IntelFormatter();
    FormatterOptions options = formatter.getOptions();
    options.setNumberBase(NumberBase.DECIMAL);
    options.setMemorySizeOptions(MemorySizeOptions.ALWAYS);
    options.setSignedImmediateOperands(true);
    options.setSpaceAfterOperandSeparator(true);
    options.setAlwaysShowScale(true);
    options.setBranchLeadingZeros(false);
    options.setShowBranchSize(false);
    return formatter;
  }
}
