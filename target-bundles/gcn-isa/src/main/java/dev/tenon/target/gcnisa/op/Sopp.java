package dev.tenon.target.gcnisa.op;

import static dev.tenon.target.gcnisa.Chips.ALL;
import static dev.tenon.target.gcnisa.op.Trait.BRANCH;
import static dev.tenon.target.gcnisa.op.Trait.ENDS;
import static dev.tenon.target.gcnisa.op.Trait.IMMEDIATE;

import dev.tenon.target.gcnisa.Chips;

/** Branches, waits and other control of the wave. */
@SuppressWarnings("ImmutableEnumChecker")
public enum Sopp implements Opcode {
  S_NOP(0, ALL, "=", IMMEDIATE),
  S_ENDPGM(1, ALL, "=", ENDS),
  S_BRANCH(2, ALL, "=", BRANCH, ENDS),
  S_CBRANCH_SCC0(4, ALL, "= scc", BRANCH),
  S_CBRANCH_SCC1(5, ALL, "= scc", BRANCH),
  S_CBRANCH_VCCZ(6, ALL, "= vcc", BRANCH),
  S_CBRANCH_VCCNZ(7, ALL, "= vcc", BRANCH),
  S_CBRANCH_EXECZ(8, ALL, "= exec", BRANCH),
  S_CBRANCH_EXECNZ(9, ALL, "= exec", BRANCH),
  S_BARRIER(10, ALL, "="),
  S_WAITCNT(12, ALL, "=", IMMEDIATE),
  S_SETHALT(13, ALL, "=", IMMEDIATE),
  S_SLEEP(14, ALL, "=", IMMEDIATE),
  S_SETPRIO(15, ALL, "=", IMMEDIATE),
  S_TRAP(18, ALL, "=", IMMEDIATE),
  S_ICACHE_INV(19, ALL, "=");

  private final Row row;

  Sopp(int number, Chips chips, String signature, Trait... traits) {
    row = Row.of(name(), Format.SOPP, number, chips, signature, traits);
  }

  @Override
  public Row row() {
    return row;
  }
}
