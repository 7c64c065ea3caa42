package dev.tenon.report;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.tenon.platform.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/**
 * The files of one run.
 *
 * <pre>
 * DIR/index.html                 the page of the latest run
 * DIR/tenon-run-N/index.html     the page of this one, beside its scripts and styles
 *                 run.js         its title
 *                 remarks.jsonl  see {@link RemarkFile}
 *                 list/N.js      see {@link Catalogue}
 *                 methods/N.js   see {@link Dossier}
 *                 sources/N.js   see {@link Sources}
 * </pre>
 *
 * The folder is new, so no file in it is anybody else's. The page never meets half a file: one is
 * either renamed into its place, or whole before another names it.
 */
final class Folder {
  private static final String PAGE = "index.html";
  private static final Pattern NAME = Pattern.compile("tenon-run-([0-9]{1,18})");

  /** How the page refers to each of its scripts and styles. */
  private static final Pattern ASSET = Pattern.compile("\"\\./([\\w.-]+)\"");

  /** What even the smallest file takes on most disks. */
  private static final int DISK_BLOCK = 4096;

  private static final int LONGEST_PAGE = 1 << 16;

  private final Path parent;
  private final Path path;
  private final long number;
  private final AtomicLong bytes = new AtomicLong();

  /** Makes the next folder in the directory, with all that is the same in each run. */
  Folder(Path directory) throws IOException {
    if (!Files.isDirectory(directory)) {
      if (Files.exists(directory)) {
        throw new NotDirectoryException(directory.toString());
      }
      Files.createDirectories(directory);
    }
    parent = directory;
    long next = lastNumber(directory) + 1;
    while (!claim(folder(next))) {
      next++;
    }
    number = next;
    path = folder(next);
    for (String name : new String[] {"list", "methods", "sources"}) {
      Files.createDirectory(path.resolve(name));
    }
    String page = page();
    for (Matcher asset = ASSET.matcher(page); asset.find(); ) {
      Files.write(path.resolve(asset.group(1)), resource(asset.group(1)));
    }
    Files.writeString(path.resolve(PAGE), page);
  }

  private Path folder(long run) {
    return parent.resolve("tenon-run-" + run);
  }

  private static long lastNumber(Path directory) throws IOException {
    long last = 0;
    try (DirectoryStream<Path> files = Files.newDirectoryStream(directory)) {
      for (Path file : files) {
        Matcher name = NAME.matcher(String.valueOf(file.getFileName()));
        last = name.matches() ? Math.max(last, Long.parseLong(name.group(1))) : last;
      }
    }
    return last;
  }

  /** Another process may be after the same name. */
  private static boolean claim(Path folder) throws IOException {
    try {
      Files.createDirectory(folder);
      return true;
    } catch (FileAlreadyExistsException taken) {
      return false;
    }
  }

  private static String page() throws IOException {
    return new String(resource(PAGE), UTF_8);
  }

  private static byte[] resource(String name) throws IOException {
    try (InputStream input = Objects.requireNonNull(Folder.class.getResourceAsStream(name), name)) {
      return input.readAllBytes();
    }
  }

  long number() {
    return number;
  }

  /** The run's own page. */
  Path ownPage() {
    return path.resolve(PAGE);
  }

  /** Has the directory's page show this run, unless that page is the user's. */
  boolean bringToFront() throws IOException {
    Path front = parent.resolve(PAGE);
    if (Files.exists(front, NOFOLLOW_LINKS) && !isOurs(front)) {
      return false;
    }
    String page = ASSET.matcher(page()).replaceAll("\"" + path.getFileName() + "/$1\"");
    replace(front, (page + seal(page)).getBytes(UTF_8));
    return true;
  }

  /** A page that somebody has edited no longer matches its last line. */
  private static String seal(String page) {
    return "<!-- Tenon's next run replaces this page, unless it was edited. "
        + Integer.toHexString(page.hashCode())
        + " -->\n";
  }

  private static boolean isOurs(Path front) throws IOException {
    if (!Files.isRegularFile(front, NOFOLLOW_LINKS) || Files.size(front) > LONGEST_PAGE) {
      return false;
    }
    String text = new String(Files.readAllBytes(front), UTF_8);
    int end = text.lastIndexOf("<!--");
    return end >= 0 && text.substring(end).equals(seal(text.substring(0, end)));
  }

  /** Writes or rewrites a file of JSON. One thread at a time may do so. */
  void put(String name, Object data) throws IOException {
    replace(path.resolve(name), script(Json.of(data)));
  }

  /** Writes a new file, whose content reaches the page as gzip in Base64. */
  void pack(String name, byte[] content) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(Base64.getEncoder().wrap(packed))) {
      gzip.write(content);
    }
    byte[] script = script('"' + packed.toString(US_ASCII) + '"');
    bytes.addAndGet((long) Math.ceilDiv(script.length, DISK_BLOCK) * DISK_BLOCK);
    Files.write(path.resolve(name), script);
  }

  /** Adds to a plain file. */
  void append(String name, byte[] content) throws IOException {
    Files.write(path.resolve(name), content, CREATE, APPEND);
  }

  /** What the packed files take on the disk. */
  long packedBytes() {
    return bytes.get();
  }

  private static byte[] script(String json) {
    return ("tenon.receive(" + json + ");\n").getBytes(US_ASCII);
  }

  private void replace(Path file, byte[] content) throws IOException {
    Files.move(Files.write(path.resolve("unfinished"), content), file, ATOMIC_MOVE);
  }
}
