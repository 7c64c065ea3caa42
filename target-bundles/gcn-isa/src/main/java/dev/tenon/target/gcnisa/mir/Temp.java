package dev.tenon.target.gcnisa.mir;

/** An SSA value. {@link Kernel#newTemp} makes them, with dense ids. */
public record Temp(int id, RegClass regClass) {
  @Override
  public String toString() {
    return "%" + id;
  }
}
