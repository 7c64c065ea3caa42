package dev.tenon.runtime.osgi;

import dev.tenon.runtime.Digest;
import dev.tenon.runtime.Home;
import dev.tenon.runtime.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.DigestOutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.osgi.framework.Constants;

/**
 * Keeps copies of jars. A jar is copied first and checked afterwards, so what was checked is what
 * gets installed, whatever happens to the original. Users' jars are named by their hashes.
 */
public final class Shelf {
  private static final int MAX_MEGABYTES = 256;
  private static final long MAX_BYTES = (long) MAX_MEGABYTES << 20;
  private static final int MAX_HEADER_BYTES = 1 << 20;

  private final Storage storage;
  private final byte[] buffer = new byte[1 << 14];

  public Shelf(Storage storage) {
    this.storage = storage;
  }

  /** Copies a jar, or throws an {@link InputException} that says why it is no usable bundle. */
  public Jar add(JarSource source) {
    return storage.write(
        () -> {
          Path copy = Files.createDirectories(directory()).resolve("incoming");
          try {
            copy(source, copy);
            Digest digest = digestOf(copy);
            String hash = digest.hex();
            if (source.sha256() != null && !hash.equalsIgnoreCase(source.sha256())) {
              throw refusal(
                  source, "wrong hash: its sha256 is " + hash + ", not " + source.sha256());
            }
            Path kept = copy.resolveSibling(hash + ".jar");
            Jar jar = describe(source, checkedHeaders(source, copy), digest, kept);
            Files.move(copy, kept, StandardCopyOption.ATOMIC_MOVE);
            return jar;
          } finally {
            Files.deleteIfExists(copy);
          }
        });
  }

  /** Copies the distribution's bundles, which are trusted as its other files are. */
  public List<Jar> addShipped(Home home) {
    return storage.write(
        () -> {
          Path directory = Files.createDirectories(directory());
          List<Jar> jars = new ArrayList<>();
          for (Path file : home.bundles()) {
            JarSource source = new JarSource(file);
            Path copy = directory.resolve("shipped-" + file.getFileName());
            copy(source, copy);
            jars.add(shipped(source, copy));
          }
          return jars;
        });
  }

  /** One of the distribution's bundles, whose bytes are in this file. */
  static Jar shipped(JarSource source, Path file) {
    try (ZipFile zip = new ZipFile(file.toFile())) {
      return describe(source, headers(source, zip), digestOf(file), file);
    } catch (IOException cause) {
      throw damaged(source, cause);
    }
  }

  /** Deletes all other copies. */
  public void retain(Collection<Jar> jars) {
    storage.write(
        () -> {
          Set<Path> wanted = new HashSet<>();
          for (Jar jar : jars) {
            wanted.add(jar.file());
          }
          try (DirectoryStream<Path> copies = Files.newDirectoryStream(directory())) {
            for (Path copy : copies) {
              if (!wanted.contains(copy)) {
                Files.delete(copy);
              }
            }
          }
          return wanted;
        });
  }

  private Path directory() throws IOException {
    return storage.directory().resolve("jars");
  }

  private void copy(JarSource source, Path copy) throws IOException {
    try (InputStream input = open(source);
        OutputStream output = Files.newOutputStream(copy)) {
      long size = 0;
      for (int count = input.read(buffer); count >= 0; count = input.read(buffer)) {
        size += count;
        checkSize(source, size);
        output.write(buffer, 0, count);
      }
    }
  }

  private static Digest digestOf(Path file) {
    return new Digest(
        digest -> {
          try {
            Files.copy(file, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
          } catch (IOException cause) {
            throw new UncheckedIOException("cannot read the copy of a bundle: " + cause, cause);
          }
        });
  }

  private static InputStream open(JarSource source) {
    try {
      BasicFileAttributes attributes =
          Files.readAttributes(source.file(), BasicFileAttributes.class);
      if (!attributes.isRegularFile()) {
        throw refusal(source, "not a regular file");
      }
      checkSize(source, attributes.size());
      return Files.newInputStream(source.file());
    } catch (IOException cause) {
      InputException unreadable = InputException.of(source.file(), cause);
      throw source.where().isEmpty()
          ? unreadable
          : new InputException(source.where(), String.valueOf(unreadable.getMessage()), cause);
    }
  }

  private Attributes checkedHeaders(JarSource source, Path copy) {
    try (ZipFile zip = new ZipFile(copy.toFile())) {
      checkEntries(source, zip);
      return headers(source, zip);
    } catch (IOException cause) {
      throw damaged(source, cause);
    }
  }

  private static Jar describe(JarSource source, Attributes headers, Digest digest, Path file) {
    String name = headers.getValue(Constants.BUNDLE_SYMBOLICNAME);
    if (name == null) {
      throw refusal(source, "not a bundle: its manifest has no Bundle-SymbolicName");
    }
    if (headers.getValue(Constants.FRAGMENT_HOST) != null) {
      throw refusal(source, "a fragment of another bundle, which Tenon cannot swap");
    }
    String version = headers.getValue(Constants.BUNDLE_VERSION);
    return new Jar(
        name.split(";", -1)[0].strip(),
        version == null ? "0.0.0" : version.strip(),
        headers.getValue(Jar.SERVES),
        digest,
        file,
        source);
  }

  private static InputException damaged(JarSource source, IOException cause) {
    String detail = cause.getMessage() == null ? "" : " (" + cause.getMessage() + ")";
    return new InputException(source.subject(), "truncated, damaged or not a jar" + detail, cause);
  }

  /** The declared sizes refuse a large jar at once. Unpacking shows whether they are true. */
  private void checkEntries(JarSource source, ZipFile zip) throws IOException {
    long declared = 0;
    for (ZipEntry entry : Collections.list(zip.entries())) {
      declared += Math.clamp(entry.getSize(), 0, MAX_BYTES);
      checkSize(source, declared);
    }
    for (ZipEntry entry : Collections.list(zip.entries())) {
      CRC32 checksum = new CRC32();
      long left = entry.getSize();
      try (InputStream input = zip.getInputStream(entry)) {
        for (int count = input.read(buffer); count >= 0 && left >= 0; count = input.read(buffer)) {
          checksum.update(buffer, 0, count);
          left -= count;
        }
      }
      if (left != 0 || checksum.getValue() != entry.getCrc()) {
        throw new IOException(entry.getName() + " does not match its size and checksum");
      }
    }
  }

  private static Attributes headers(JarSource source, ZipFile zip) throws IOException {
    ZipEntry entry = zip.getEntry(JarFile.MANIFEST_NAME);
    if (entry == null) {
      throw refusal(source, "not a bundle: it has no " + JarFile.MANIFEST_NAME);
    }
    if (entry.getSize() > MAX_HEADER_BYTES) {
      throw refusal(source, "its " + JarFile.MANIFEST_NAME + " is larger than 1 MB");
    }
    try (InputStream input = zip.getInputStream(entry)) {
      return new Manifest(input).getMainAttributes();
    }
  }

  private static void checkSize(JarSource source, long bytes) {
    if (bytes >= MAX_BYTES) {
      throw refusal(source, "too large: a bundle must be under " + MAX_MEGABYTES + " MB unpacked");
    }
  }

  private static InputException refusal(JarSource source, String problem) {
    return new InputException(source.subject(), problem);
  }
}
