/**
 * The half of the fuzzer that runs inside the JVM under test: it loads generated programs, calls
 * them, and proves that Tenon's code answered.
 */
package fuzzing;
