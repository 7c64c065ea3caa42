/**
 * Compiles static methods to machine code inside a running program, with no JVMCI. Start at {@link
 * dev.tenon.embed.Tenon}. Its types are for consumers: none can be extended.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.tenon.embed;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
