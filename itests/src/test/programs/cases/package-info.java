/**
 * What the JIT is tested on. No method of a class named {@code *Cases} is ever inlined, so what
 * should be inlined lives in a nested class of another name.
 */
package cases;
