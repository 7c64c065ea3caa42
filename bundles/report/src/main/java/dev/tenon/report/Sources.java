package dev.tenon.report;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Copies each source file into the report when it is first needed. */
final class Sources {
  private static final int NOT_FOUND = -1;

  private final Folder folder;
  private final SourcePath path;
  private final Map<String, Integer> numbers = new HashMap<>();

  Sources(Folder folder, SourcePath path) {
    this.folder = folder;
    this.path = path;
  }

  /**
   * The number of the copy, or null if the file is nowhere.
   *
   * @param method the full name of a method
   * @param file the name that its class gives for its source
   */
  synchronized @Nullable Integer copy(String method, String file) throws IOException {
    String holder = method.substring(0, Math.max(0, method.indexOf("::")));
    String packageName = holder.substring(0, Math.max(0, holder.lastIndexOf('.')));
    String key = packageName + "/" + file;
    Integer number = numbers.get(key);
    if (number == null) {
      byte[] text = path.read(packageName, file);
      number = text == null ? NOT_FOUND : numbers.size();
      if (text != null) {
        folder.pack("sources/" + number + ".js", text);
      }
      numbers.put(key, number);
    }
    return number == NOT_FOUND ? null : number;
  }
}
