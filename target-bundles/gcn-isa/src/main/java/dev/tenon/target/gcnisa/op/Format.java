package dev.tenon.target.gcnisa.op;

/** The layouts of instructions in memory. Each opcode has one of its own. */
public enum Format {
  PSEUDO,
  SOP1,
  SOP2,
  SOPK,
  SOPC,
  SOPP,
  SMEM,
  VOP1,
  VOP2,
  VOPC,
  VOP3,
  VOP3P,
  DS,
  FLAT,
  GLOBAL,
  SCRATCH,
  BUFFER;

  /** Runs on the scalar ALU, branches included. */
  public boolean isSalu() {
    return this == SOP1 || this == SOP2 || this == SOPK || this == SOPC || this == SOPP;
  }

  /** Runs on the vector ALU. */
  public boolean isValu() {
    return isShortValu() || this == VOP3 || this == VOP3P;
  }

  /** Has 32 bits, and may take the VOP3, SDWA or DPP form. */
  public boolean isShortValu() {
    return this == VOP1 || this == VOP2 || this == VOPC;
  }

  /** Flat, global or scratch. */
  public boolean isFlatLike() {
    return this == FLAT || this == GLOBAL || this == SCRATCH;
  }

  /** Vector memory. */
  public boolean isVmem() {
    return isFlatLike() || this == BUFFER;
  }

  public boolean isMemory() {
    return isVmem() || this == SMEM || this == DS;
  }

  /** Works lane by lane, under the execution mask. */
  public boolean isVector() {
    return isValu() || isVmem() || this == DS;
  }
}
