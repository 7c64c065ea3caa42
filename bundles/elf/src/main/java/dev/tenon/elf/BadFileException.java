package dev.tenon.elf;

/** A file is damaged, or not of the kind that was expected. The message is for the user. */
public final class BadFileException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BadFileException(String reason) {
    super(reason);
  }
}
