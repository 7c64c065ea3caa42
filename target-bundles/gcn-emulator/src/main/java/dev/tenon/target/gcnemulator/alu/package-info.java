/**
 * What each opcode computes, as pure functions of one lane's values. Registers, modifiers and masks
 * are the business of the package above.
 */
@NullMarked
package dev.tenon.target.gcnemulator.alu;

import org.jspecify.annotations.NullMarked;
