package dev.tenon.plugin;

/** Ends a compilation that cannot be done although nothing is wrong with the compiler. */
public final class Declined extends RuntimeException {
  /** The reason for code that the host has no room for. Smaller code is then tried. */
  public static final String CODE_TOO_LARGE = "code too large";

  private static final long serialVersionUID = 1;

  private final String reason;
  private final boolean retryable;

  /**
   * Makes one with no stack trace.
   *
   * @param reason a few fixed words, under which such methods are counted
   * @param retryable whether asking again later may succeed
   */
  public Declined(String reason, boolean retryable) {
    this(reason, reason, retryable);
  }

  /** One that is final, and has a message which tells the user where and why. */
  public static Declined explained(String reason, String message) {
    return new Declined(reason, message, false);
  }

  private Declined(String reason, String message, boolean retryable) {
    super(message, null, false, false);
    this.reason = reason;
    this.retryable = retryable;
  }

  /** A few fixed words, under which such methods are counted. */
  public String reason() {
    return reason;
  }

  /** Whether asking again later may succeed. */
  public boolean isRetryable() {
    return retryable;
  }
}
