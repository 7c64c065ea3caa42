package dev.tenon.embed;

/** Tenon cannot start, swap or compile. The message names the file, the line and the reason. */
public final class TenonException extends RuntimeException {
  private static final long serialVersionUID = 1;

  TenonException(String message) {
    super(message);
  }

  TenonException(String message, Throwable cause) {
    super(message, cause);
  }
}
