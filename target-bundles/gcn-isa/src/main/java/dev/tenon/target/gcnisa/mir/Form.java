package dev.tenon.target.gcnisa.mir;

/** How an instruction is encoded. Only VOP1, VOP2 and VOPC opcodes have a choice. */
public enum Form {
  /** In its opcode's own format. */
  NATIVE,
  /** In 64 bits, with modifiers, any sources and any SGPRs for masks. */
  VOP3,
  /** With a byte or word picked from each source, and placed in the result. */
  SDWA,
  /** With the first source taken from another lane. */
  DPP
}
