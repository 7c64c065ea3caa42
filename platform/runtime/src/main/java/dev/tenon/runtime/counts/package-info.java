/** The parser's histogram and the counts of compiled code, as users get to read them. */
@NullMarked
package dev.tenon.runtime.counts;

import org.jspecify.annotations.NullMarked;
