/**
 * Instructions as bytes and as LLVM's assembly text. One table of layouts drives both the encoder
 * and the decoder.
 *
 * <p>Internal: any release may change it.
 */
@NullMarked
package dev.tenon.target.gcnisa.binary;

import org.jspecify.annotations.NullMarked;
