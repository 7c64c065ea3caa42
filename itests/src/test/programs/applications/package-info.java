/** Applications that know nothing of Tenon, for tests of what a process shows to the outside. */
package applications;
