/**
 * The only part of Tenon that the application's class loaders can see: the compiler that JVMCI
 * finds, and the start of the rest in a private loader.
 *
 * <p>It is appended to the boot class path. An application's own options replace the class path and
 * the module path but never that one, and unlike the upgrade module path it leaves class data
 * sharing on.
 */
@NullMarked
package dev.tenon.boot;

import org.jspecify.annotations.NullMarked;
