/** What users and profilers are told of Tenon's work. */
package dev.tenon.itests.explain;
