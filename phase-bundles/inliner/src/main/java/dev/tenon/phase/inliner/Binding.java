package dev.tenon.phase.inliner;

/** How the target of a call became known. */
enum Binding {
  /** It is the method that the bytecode names. */
  NAMED(""),
  TYPE(", bound by type"),
  HIERARCHY(", bound by class hierarchy"),
  PROFILE(", bound by profile"),
  HANDLE(", through a constant method handle");

  private final String text;

  Binding(String text) {
    this.text = text;
  }

  /** A clause for remarks. */
  String text() {
    return text;
  }
}
