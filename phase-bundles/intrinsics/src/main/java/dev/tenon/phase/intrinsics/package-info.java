/**
 * Builds calls of well-known library methods as instructions. {@code Table} finds a method's {@code
 * Intrinsic}, and each of the {@code ...Intrinsics} classes fills in one family. Those that stand
 * for a loop of the library go through {@code RoutineCall}, and the host has the code.
 */
@NullMarked
package dev.tenon.phase.intrinsics;

import org.jspecify.annotations.NullMarked;
