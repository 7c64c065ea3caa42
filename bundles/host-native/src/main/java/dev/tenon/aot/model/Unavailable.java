package dev.tenon.aot.model;

/** Says why something that bytecode refers to cannot be had ahead of time. */
final class Unavailable extends Exception {
  private static final long serialVersionUID = 1;

  Unavailable(String reason) {
    super(reason, null, false, false);
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
