package dev.tenon.runtime.control;

import dev.tenon.runtime.Directories;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A directory with a private subdirectory, {@code tenon-jvm-PID}, for each JVM.
 *
 * <p>Whoever can replace such a subdirectory can run code in the JVM. So the directory is used only
 * if it belongs to this user or to root, and strangers cannot rename what is in it.
 */
public final class StateDirectory {
  private static final String PREFIX = "tenon-jvm-";
  private static final String SOCKET = "control";
  private static final int WRITABLE_BY_ALL = 0b10;
  private static final int STICKY = 1 << 9;
  private static final FileAttribute<?> PRIVATE =
      PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"));

  private final Path path;
  private final int user;
  private final boolean standard;

  private StateDirectory(Path path, int user, boolean standard) {
    this.path = path;
    this.user = user;
    this.standard = standard;
  }

  /**
   * The given directory, or else the standard one. That does not depend on {@code java.io.tmpdir}
   * or the environment, which the command line could not know.
   */
  public static StateDirectory at(@Nullable Path given) throws IOException {
    int user = effectiveUser();
    Path standard = Path.of("/tmp/tenon-" + Integer.toUnsignedString(user));
    return new StateDirectory(given == null ? standard : given, user, given == null);
  }

  /** The socket in a JVM's subdirectory. */
  public static Path socketIn(Path subdirectory) {
    return subdirectory.resolve(SOCKET);
  }

  public Path path() {
    return path;
  }

  /** Removes what dead JVMs have left, and makes a subdirectory for this one. */
  public Path claim(long pid) throws IOException {
    return Files.createDirectory(makeRoomFor(pid), PRIVATE);
  }

  /** Points to a JVM's subdirectory elsewhere, so that its pid is enough to find it. */
  public Path link(long pid, Path subdirectory) throws IOException {
    return Files.createSymbolicLink(makeRoomFor(pid), subdirectory.toAbsolutePath());
  }

  /** The sockets of this user's JVMs by pid. Some may be stale. */
  public SortedMap<Long, Path> sockets() throws IOException {
    SortedMap<Long, Path> sockets = new TreeMap<>();
    if (Files.exists(path)) {
      checkTrusted();
      for (Map.Entry<Long, Path> entry : entries().entrySet()) {
        Path subdirectory = entry.getValue();
        if (Files.isDirectory(subdirectory) && isOwn(subdirectory)) {
          sockets.put(entry.getKey(), socketIn(subdirectory));
        }
      }
    }
    return sockets;
  }

  private Path makeRoomFor(long pid) throws IOException {
    if (!Files.isDirectory(path)) {
      Files.createDirectories(path, PRIVATE);
    }
    checkTrusted();
    for (Map.Entry<Long, Path> entry : entries().entrySet()) {
      boolean gone = entry.getKey() == pid || ProcessHandle.of(entry.getKey()).isEmpty();
      // A JVM in another container may share the directory, with a pid that means nothing here.
      if (gone && !ControlClient.isListening(socketIn(entry.getValue()))) {
        Directories.delete(entry.getValue());
      }
    }
    return path.resolve(PREFIX + pid);
  }

  private Map<Long, Path> entries() throws IOException {
    Map<Long, Path> entries = new TreeMap<>();
    try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
      for (Path child : children) {
        String name = child.getFileName().toString();
        if (name.matches(PREFIX + "[0-9]{1,18}") && isOwn(child, LinkOption.NOFOLLOW_LINKS)) {
          entries.put(Long.valueOf(name.substring(PREFIX.length())), child);
        }
      }
    }
    return entries;
  }

  private boolean isOwn(Path file, LinkOption... links) {
    try {
      return Files.getAttribute(file, "unix:uid", links).equals(user);
    } catch (IOException deletedMeanwhile) {
      return false;
    }
  }

  private void checkTrusted() throws IOException {
    Map<String, Object> attributes = Files.readAttributes(path, "unix:uid,mode");
    boolean owned =
        standard
            ? isOwn(path, LinkOption.NOFOLLOW_LINKS) && isOwn(path)
            : isOwn(path) || Integer.valueOf(0).equals(attributes.get("uid"));
    if (!owned) {
      throw new FileSystemException(path.toString(), null, "it belongs to another user");
    }
    if (attributes.get("mode") instanceof Integer mode
        && (mode & (WRITABLE_BY_ALL | STICKY)) == WRITABLE_BY_ALL) {
      throw new FileSystemException(path.toString(), null, "any user can replace what is in it");
    }
  }

  /** The line is "Uid:", then the real, effective, saved and file system ids. */
  private static int effectiveUser() throws IOException {
    Path status = Path.of("/proc/self/status");
    for (String line : Files.readAllLines(status, StandardCharsets.ISO_8859_1)) {
      if (line.startsWith("Uid:")) {
        return Integer.parseUnsignedInt(line.split("\t", -1)[2]);
      }
    }
    throw new IOException(status + " names no user");
  }
}
