/** Links x86-64 code for the host {@code native}, under the System V ABI. */
@NullMarked
package dev.tenon.target.x86native;

import org.jspecify.annotations.NullMarked;
