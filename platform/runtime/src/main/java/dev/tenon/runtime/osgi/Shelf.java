package dev.tenon.runtime.osgi;

import dev.tenon.runtime.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.osgi.framework.Constants;

/**
 * Keeps copies of jars, named by their hashes. A jar is copied first and checked afterwards, so
 * what was checked is what gets installed, whatever happens to the original.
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
            String hash = copy(source, copy);
            if (source.sha256() != null && !hash.equalsIgnoreCase(source.sha256())) {
              throw refusal(
                  source, "wrong hash: its sha256 is " + hash + ", not " + source.sha256());
            }
            Jar jar = inspect(source, copy, hash);
            Files.move(copy, fileOf(jar), StandardCopyOption.ATOMIC_MOVE);
            return jar;
          } finally {
            Files.deleteIfExists(copy);
          }
        });
  }

  /** Deletes all other copies. */
  public void retain(Collection<Jar> jars) {
    storage.write(
        () -> {
          Set<Path> wanted = new HashSet<>();
          for (Jar jar : jars) {
            wanted.add(fileOf(jar));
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

  Path fileOf(Jar jar) throws IOException {
    return directory().resolve(jar.sha256() + ".jar");
  }

  private Path directory() throws IOException {
    return storage.directory().resolve("jars");
  }

  private String copy(JarSource source, Path copy) throws IOException {
    MessageDigest digest = sha256();
    try (InputStream input = open(source);
        OutputStream output = Files.newOutputStream(copy)) {
      long size = 0;
      for (int count = input.read(buffer); count >= 0; count = input.read(buffer)) {
        size += count;
        checkSize(source, size);
        digest.update(buffer, 0, count);
        output.write(buffer, 0, count);
      }
    }
    return HexFormat.of().formatHex(digest.digest());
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

  private Jar inspect(JarSource source, Path copy, String hash) {
    try (ZipFile zip = new ZipFile(copy.toFile())) {
      checkEntries(source, zip);
      Attributes headers = headers(source, zip);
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
          hash,
          source);
    } catch (IOException cause) {
      String detail = cause.getMessage() == null ? "" : " (" + cause.getMessage() + ")";
      throw new InputException(source.subject(), "truncated, damaged or not a jar" + detail, cause);
    }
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

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
  }
}
