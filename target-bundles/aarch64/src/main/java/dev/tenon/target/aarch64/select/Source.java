package dev.tenon.target.aarch64.select;

import dev.tenon.target.aarch64.asm.Register;

/** An input that ends up in a register. */
interface Source {
  /** The constant zero, for a field that can name the zero register. */
  Source ZERO = () -> Register.ZR;

  /** The register, once registers are allocated. */
  Register register();
}
