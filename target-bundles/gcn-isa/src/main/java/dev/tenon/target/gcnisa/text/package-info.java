/** The text form of the machine IR. */
@Export
@NullMarked
package dev.tenon.target.gcnisa.text;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
