/**
 * Holds Tenon's code for each method of the Vector API to the JDK's own Java implementation. {@link
 * vectors.Matrix} derives the cases from the API, {@link vectors.Kernel} gives each a class, {@link
 * vectors.Samples} its inputs, and {@link vectors.Trial} its verdict.
 */
package vectors;
