/** Turns allocated machine IR into hardware instructions on registers, in their shortest forms. */
@NullMarked
package dev.tenon.target.gcn.lower;

import org.jspecify.annotations.NullMarked;
