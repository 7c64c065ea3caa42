package dev.tenon.aot.layout;

import dev.tenon.aot.model.FileClass;
import dev.tenon.model.JavaClass;
import dev.tenon.platform.AheadOfTimeHost;
import dev.tenon.plugin.Declined;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;

/**
 * Numbers the classes of which a program has instances. An exception's number is its error code.
 *
 * <p>A number follows from the name alone, so that the headers of several objects agree. Its low 24
 * bits tell the class, or that of an array's innermost elements, and the next four the dimensions.
 */
public final class ClassIds {
  /** What each dimension adds to the number of an array's class. */
  public static final int DIMENSION = 1 << 24;

  /** The properties of an array of structs, which its class word has above its number. */
  public static final int FLAT = 1 << 28;

  public static final int NULL_FREE = 1 << 29;

  private static final int MOST_DIMENSIONS = 15;
  private static final int LEAST_HASHED = 256;

  private final Map<FileClass, Integer> ids = new LinkedHashMap<>();
  private final Map<Integer, FileClass> classes = new HashMap<>();

  /**
   * The number of a class, which from now on counts as having instances.
   *
   * @throws Declined if another class has the same
   */
  public int of(FileClass type) {
    int id = ids.computeIfAbsent(type, ClassIds::number);
    FileClass other = classes.putIfAbsent(id, type);
    if (other != null && other != type) {
      throw Declined.explained(
          "class id taken", type + ": its class id is also that of " + other + "; rename one");
    }
    return id;
  }

  /** The classes with instances so far that are subtypes of this one, in the order of their ids. */
  public List<FileClass> subtypesOf(JavaClass type) {
    return ids.keySet().stream()
        .filter(each -> each.isSubtypeOf(type))
        .sorted(Comparator.comparing(ids::get))
        .toList();
  }

  private static int number(FileClass type) {
    int dimensions = 0;
    Class<?> element = type.javaClass();
    for (; element.isArray(); element = element.componentType()) {
      dimensions++;
    }
    int id = AheadOfTimeHost.STANDARD_EXCEPTIONS.indexOf(element) + 1;
    if (id == 0) {
      CRC32 hash = new CRC32();
      hash.update(element.getName().getBytes(StandardCharsets.UTF_8));
      id = LEAST_HASHED + (int) (hash.getValue() % (DIMENSION - LEAST_HASHED));
    }
    return id + Math.min(dimensions, MOST_DIMENSIONS) * DIMENSION;
  }
}
