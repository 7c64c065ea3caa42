package dev.tenon.itests.fuzz;

import java.util.Map;

/**
 * A generated program. Its main class is public and has these methods:
 *
 * <pre>
 * public static long run(int a, int b, long c, double d, boolean late)
 * public static long state()
 * </pre>
 *
 * <p>{@code run} returns a checksum or throws. While it warms up, {@code late} is false and the
 * numbers are from 1 to 20. Then {@code late} may be true and the numbers are anything. For every
 * input it ends within some 20,000 bytecodes, and usually a tenth of that. The runner has loops
 * replaced on the stack by lowering the thresholds, so some tens of iterations suffice.
 *
 * <p>{@code state} is called after each {@code run}, even one that threw. It returns a checksum of
 * what was left in static fields and in the objects that they hold, and resets all that. It must
 * not throw, and is never compiled by Tenon.
 *
 * <p>Both answers depend on the arguments alone: not on earlier calls, on when a class is
 * initialized, on identity hashes, on a NaN's bits, or on the size of the stack or the heap. An
 * exception that escapes is compared by its class and by the lines of the program's own frames.
 *
 * <p>A program should call {@code fuzzing.Hooks.pause()} here and there while references are live,
 * and store new objects into ones that static final fields hold. The runner collects garbage in
 * some of those calls, by when the holders are old.
 *
 * @param name the main class's binary name, which is in the package {@code generated}. The names of
 *     all its other classes begin with this and a {@code $}
 * @param text the source or listing, to be shown to a person
 * @param classes the class files, by binary name
 */
public record Program(String name, String text, Map<String, byte[]> classes) {}
