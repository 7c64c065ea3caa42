/**
 * The generator of Java source. What programs look like is data: templates, one file a topic, among
 * this package's resources. {@link dev.tenon.itests.fuzz.source.Grammar} describes the files and
 * {@link dev.tenon.itests.fuzz.source.Derivation} the templates.
 *
 * <p>Every template may rely on these conventions, and must keep them:
 *
 * <ul>
 *   <li>A method with statements in it returns {@code long} and keeps its checksum in {@code h}. A
 *       method with any hole in it has the parameter {@code late}.
 *   <li>An expression has exactly the type that its rule is named for. It does not throw and is not
 *       null. What throws is a {@code fault}, or stands in a {@code try} of its own.
 *   <li>Arrays and strings have from 8 to 24 elements, none of them null.
 *   <li>A statement can complete normally, as javac sees it.
 *   <li>A loop ends even if its body does {@code continue}, and states how often it repeats.
 * </ul>
 */
package dev.tenon.itests.fuzz.source;
