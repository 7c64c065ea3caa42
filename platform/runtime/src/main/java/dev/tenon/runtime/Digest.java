package dev.tenon.runtime;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A SHA-256 that is computed when it is first read. Most JVMs are never asked for one, and hashing
 * is slow in the code that runs while Tenon boots.
 */
public final class Digest {
  private final Consumer<MessageDigest> feed;
  private volatile @Nullable String hex;

  /** Any thread may come to call the feed, which must always give the same bytes. */
  public Digest(Consumer<MessageDigest> feed) {
    this.feed = feed;
  }

  /** In lower-case hexadecimal. */
  public String hex() {
    String known = hex;
    if (known == null) {
      MessageDigest digest = sha256();
      feed.accept(digest);
      known = HexFormat.of().formatHex(digest.digest());
      hex = known;
    }
    return known;
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException("every JDK has SHA-256", impossible);
    }
  }
}
