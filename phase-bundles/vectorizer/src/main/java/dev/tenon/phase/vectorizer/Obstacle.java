package dev.tenon.phase.vectorizer;

/** Why a loop stays scalar. It is thrown before anything has changed, and becomes a remark. */
final class Obstacle extends Exception {
  private static final long serialVersionUID = 1;

  Obstacle(String reason) {
    super(reason, null, false, false);
  }
}
