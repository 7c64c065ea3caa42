/** What all parts of the platform share: the distribution's layout and errors in users' input. */
@NullMarked
package dev.tenon.runtime;

import org.jspecify.annotations.NullMarked;
