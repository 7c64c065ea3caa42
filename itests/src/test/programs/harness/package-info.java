/**
 * The half of the tests that runs inside the JVM under test: it feeds the cases, compares their
 * answers with the interpreter's, and proves that Tenon's code gave them.
 */
package harness;
