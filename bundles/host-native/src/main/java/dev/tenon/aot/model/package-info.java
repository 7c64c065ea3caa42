/**
 * Tenon's class model, from class files. The classes are loaded and initialized in a private
 * loader, which verifies them and gives their constants. One model serves all of a program's
 * functions.
 */
@NullMarked
package dev.tenon.aot.model;

import org.jspecify.annotations.NullMarked;
