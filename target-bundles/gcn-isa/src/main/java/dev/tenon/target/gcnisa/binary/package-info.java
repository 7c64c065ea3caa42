/**
 * Instructions as bytes and as LLVM's assembly text. One table of layouts drives both the encoder
 * and the decoder.
 */
@Export
@NullMarked
package dev.tenon.target.gcnisa.binary;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
