package dev.tenon.model;

/** The null reference as a literal, so that Java's own null can mean "not known". */
public enum Null {
  NULL
}
