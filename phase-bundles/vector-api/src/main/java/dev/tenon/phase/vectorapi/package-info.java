/**
 * Builds calls of the Vector API's public methods as vector instructions.
 *
 * <p>{@code Table} finds a method's {@code Row}, and each of the {@code ...Methods} classes fills
 * in one family. {@code Library} reads the API's classes and constants through the class model.
 * {@code Inference} proves which species the values have, {@code Guesses} and {@code SpeciesGuards}
 * supply what it cannot, and {@code Recognition} drives them.
 */
@NullMarked
package dev.tenon.phase.vectorapi;

import org.jspecify.annotations.NullMarked;
