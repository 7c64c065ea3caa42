package dev.tenon.target.x86.emit;

/** The payload of a selected machine instruction: how to write it once its operands have places. */
public interface Code {
  /** Writes the instruction. */
  void write(Emitter out);
}
