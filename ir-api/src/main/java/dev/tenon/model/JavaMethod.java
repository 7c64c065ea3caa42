package dev.tenon.model;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** A resolved method. */
@ProviderType
public interface JavaMethod {
  /** What a method may be, beyond its signature. */
  enum Trait {
    STATIC,
    /** No other method can override it: it is static, private or final, or its class is final. */
    BOUND,
    ABSTRACT,
    NATIVE,
    SYNCHRONIZED,
    CONSTRUCTOR,
    /**
     * The library or the user asks that it be inlined whatever its size. Lambda forms have this.
     */
    FORCE_INLINE,
    /** It must keep a frame of its own, or cannot be parsed. */
    NEVER_INLINE,
    /** It may ask who called it. */
    CALLER_SENSITIVE,
    /** It only passes on a call of reflection or a method handle, and never counts as a caller. */
    RELAY
  }

  /** The class that declares it. */
  JavaClass holder();

  /** Its name, without its class and its descriptor. */
  String name();

  /** As in a class file: {@code (I[J)V}. */
  String descriptor();

  /** Whether it has the trait. */
  boolean is(Trait trait);

  /** How each parameter is passed, the receiver first if there is one. */
  List<Storage> parameters();

  /** The declared type of an entry of {@link #parameters}, or null while it is not loaded. */
  @Nullable JavaClass parameterType(int index);

  /** What it returns. */
  Storage result();

  /** The declared result type, or null while it is not loaded. */
  @Nullable JavaClass resultType();

  /** The length of its bytecode, which is cheaper to learn than the bytecode. Zero if none. */
  int codeSize();

  /** Its code, or null if it is abstract or native, or its class is not linked. */
  @Nullable Bytecode bytecode();

  /** What it was seen to do; {@link Profile#NONE} if the host does not look. */
  Profile profile();

  /** The size in bytes of the machine code last made for this method, or zero. */
  int compiledSize();

  /**
   * Whether the host has made it up, so that users know it from no source. Remarks leave it out.
   */
  default boolean isGlue() {
    return false;
  }

  /** The name of its source file, with no directory, or null if the class does not say. */
  default @Nullable String sourceFile() {
    return null;
  }

  /** The source line of a bytecode index, or -1 if the class does not say. */
  default int lineNumber(int bci) {
    return -1;
  }

  /** A bytecode index as users know it, {@code String.java:1555}, if the class says so. */
  default String sourceLine(int bci) {
    int line = lineNumber(bci);
    return sourceFile() == null || line < 0 ? fullName() + "@" + bci : sourceFile() + ":" + line;
  }

  /** As in patterns: {@code java.lang.String::charAt(I)C}. */
  default String fullName() {
    return holder().name() + "::" + name() + descriptor();
  }
}
