package dev.tenon.target.gcn.allocate;

import dev.tenon.target.gcnisa.mir.Cfg;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.mir.Temp;

/** The two register files. Each is allocated by itself. */
enum Bank {
  SCALAR(Cfg.LINEAR, 0),
  VECTOR(Cfg.LOGICAL, Register.FIRST_VGPR);

  private final Cfg cfg;
  private final int firstNumber;

  Bank(Cfg cfg, int firstNumber) {
    this.cfg = cfg;
    this.firstNumber = firstNumber;
  }

  /** The graph along which its values live. */
  Cfg cfg() {
    return cfg;
  }

  boolean holds(Temp temp) {
    return temp.regClass().vector() == (this == VECTOR);
  }

  /** Whether an operand is one of its temporaries. */
  boolean holds(Operand operand) {
    return operand.isTemp() && holds(operand.temp());
  }

  int count(Demand demand) {
    return this == VECTOR ? demand.vgprs() : demand.sgprs();
  }

  /** The {@link Register#address} of its register with an index. */
  int address(int index) {
    return (firstNumber + index) * Integer.BYTES;
  }
}
