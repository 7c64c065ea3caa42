/**
 * Spells out in plain bytecode what a JVM would link at run time: lambdas, switches on patterns and
 * the implicit methods of records. Initializers run the same bytecode that is compiled.
 */
@NullMarked
package dev.tenon.aot.desugar;

import org.jspecify.annotations.NullMarked;
