/**
 * The HTML report: a fixed page from this package's resources, and the data that it loads.
 *
 * <p>A page from {@code file://} can load nothing but scripts, so each file of data is one call of
 * {@code tenon.receive}. Nothing of the program is ever written into HTML.
 */
@NullMarked
package dev.tenon.report;

import org.jspecify.annotations.NullMarked;
