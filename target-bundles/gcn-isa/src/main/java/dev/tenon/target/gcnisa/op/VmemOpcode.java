package dev.tenon.target.gcnisa.op;

/** An access of vector memory in one format. {@link Vmem#in} gives these. */
public final class VmemOpcode implements Opcode {
  private final Vmem access;
  private final Row row;

  VmemOpcode(Vmem access, Row row) {
    this.access = access;
    this.row = row;
  }

  @Override
  public Row row() {
    return row;
  }

  @Override
  public String toString() {
    return row.format() + "_" + access;
  }
}
