/**
 * GPU kernels, compiled by Tenon and by clang, run on the emulator and compared with the JVM. LLVM
 * gives a second opinion on the bytes.
 */
package dev.tenon.itests.gcn;
