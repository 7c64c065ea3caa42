/** Property tests: any bytes give Tenon's readers a result or a located error. */
@NullMarked
package dev.tenon.itests.input;

import org.jspecify.annotations.NullMarked;
