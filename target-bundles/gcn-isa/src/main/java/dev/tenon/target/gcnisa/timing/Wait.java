package dev.tenon.target.gcnisa.timing;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.op.Sopp;

/** What {@code s_waitcnt} asks: that each counter has fallen to at most this. */
public record Wait(int vm, int exp, int lgkm) {
  /** Stands for a counter that is not waited for. */
  public static final int ANY = Integer.MAX_VALUE;

  public static final Wait NONE = new Wait(ANY, ANY, ANY);

  private static final int EXP_MAX = 7;

  /** From the instruction's immediate. */
  public static Wait decode(int bits, Chip chip) {
    int vmMax = Counter.VM.max(chip);
    return new Wait(
        unless(((bits & 0xF) | (bits >> 14 & 3) << 4) & vmMax, vmMax),
        unless(bits >> 4 & EXP_MAX, EXP_MAX),
        unless(bits >> 8 & 0xF, Counter.LGKM.max(chip)));
  }

  /** The instruction's immediate. A count past a counter's range waits for as little as it can. */
  public int encode(Chip chip) {
    int vmBits = field(vm, Counter.VM.max(chip));
    return (vmBits & 0xF)
        | vmBits >> 4 << 14
        | field(exp, EXP_MAX) << 4
        | field(lgkm, Counter.LGKM.max(chip)) << 8;
  }

  public Instruction instruction(Chip chip) {
    return Instruction.of(Sopp.S_WAITCNT).set(Modifier.IMM, encode(chip));
  }

  public int of(Counter counter) {
    return counter == Counter.VM ? vm : lgkm;
  }

  /** This wait, and also until a counter is at most so high. */
  public Wait and(Counter counter, int count) {
    return counter == Counter.VM
        ? new Wait(Math.min(vm, count), exp, lgkm)
        : new Wait(vm, exp, Math.min(lgkm, count));
  }

  /** As in assembly. */
  @Override
  public String toString() {
    String text = part("vmcnt", vm) + part("expcnt", exp) + part("lgkmcnt", lgkm);
    return text.isEmpty() ? "expcnt(" + EXP_MAX + ")" : text.strip();
  }

  private static String part(String name, int count) {
    return count == ANY ? "" : name + "(" + count + ") ";
  }

  private static int field(int count, int max) {
    return count == ANY ? max : Math.min(count, max - 1);
  }

  private static int unless(int count, int max) {
    return count == max ? ANY : count;
  }
}
