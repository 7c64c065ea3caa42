/**
 * Programs that are watched or changed by the JVM's tools while they run Tenon's code. Each checks
 * itself, and ends with an error if something is amiss.
 */
package tooling;
