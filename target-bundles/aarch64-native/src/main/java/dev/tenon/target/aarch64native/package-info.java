/** Links AArch64 code for the host {@code native}, under AAPCS64 as Linux has it. */
@NullMarked
package dev.tenon.target.aarch64native;

import org.jspecify.annotations.NullMarked;
