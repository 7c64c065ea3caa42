/**
 * Builds calls of well-known library methods as instructions. {@code Table} finds a method's {@code
 * Intrinsic}, and each of the {@code ...Intrinsics} classes fills in one family.
 */
@NullMarked
package dev.tenon.phase.intrinsics;

import org.jspecify.annotations.NullMarked;
