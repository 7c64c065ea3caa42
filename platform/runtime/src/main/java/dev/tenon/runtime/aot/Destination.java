package dev.tenon.runtime.aot;

import dev.tenon.runtime.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.UUID;

/** A file to write, and the C header beside it. Neither is touched until both are complete. */
public final class Destination {
  private final Path product;
  private final Path header;

  /**
   * Checks what can be told before the work starts.
   *
   * @throws InputException if the files could not be written
   */
  public Destination(Path output) {
    product = replaceable(output);
    String name = String.valueOf(output.getFileName());
    int dot = name.lastIndexOf('.');
    header = replaceable(output.resolveSibling((dot > 0 ? name.substring(0, dot) : name) + ".h"));
    if (product.equals(header)) {
      throw new InputException(output.toString(), "the header needs that name");
    }
  }

  /** The file that a path leads to. Renaming another over a link or a device would destroy it. */
  private static Path replaceable(Path file) {
    try {
      if (Files.isRegularFile(file)) {
        return file.toRealPath();
      }
      if (Files.exists(file)) {
        throw new InputException(file.toString(), "it is not a regular file");
      }
      Path directory = Objects.requireNonNull(file.toAbsolutePath().getParent());
      return directory.toRealPath().resolve(file.getFileName());
    } catch (IOException cause) {
      throw InputException.of(file, cause);
    }
  }

  public void write(byte[] bytes, String declarations) {
    Path productDraft = draftOf(product, "out");
    Path headerDraft = draftOf(header, "h");
    Path current = product;
    try {
      try {
        Files.write(productDraft, bytes, StandardOpenOption.CREATE_NEW);
        current = header;
        Files.writeString(headerDraft, declarations, StandardOpenOption.CREATE_NEW);
        Files.move(headerDraft, header, StandardCopyOption.ATOMIC_MOVE);
        current = product;
        Files.move(productDraft, product, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(productDraft);
        Files.deleteIfExists(headerDraft);
      }
    } catch (IOException cause) {
      throw InputException.of(current, cause);
    }
  }

  private static Path draftOf(Path file, String suffix) {
    return file.resolveSibling(".tenon-" + UUID.randomUUID() + "." + suffix);
  }
}
