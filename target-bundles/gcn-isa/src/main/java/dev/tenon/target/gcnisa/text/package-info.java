/**
 * The text form of the machine IR.
 *
 * <p>Internal: any release may change it.
 */
@NullMarked
package dev.tenon.target.gcnisa.text;

import org.jspecify.annotations.NullMarked;
