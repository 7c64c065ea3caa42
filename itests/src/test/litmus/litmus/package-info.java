/**
 * Litmus tests for jcstress. An outer class is a shape with its outcomes, and each nested class
 * orders that shape in one way.
 */
package litmus;
