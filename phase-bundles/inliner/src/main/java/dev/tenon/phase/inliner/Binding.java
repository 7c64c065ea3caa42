package dev.tenon.phase.inliner;

/** How the target of a call became known. */
enum Binding {
  /** It is the method that the bytecode names. */
  NAMED(""),
  TYPE(", bound by type"),
  HIERARCHY(", bound by class hierarchy"),
  PROFILE(", bound by profile"),
  MINORITY(", bound by profile, as one of the rarer receivers"),
  CONSTRUCTOR(", bound by what a new object was given"),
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
