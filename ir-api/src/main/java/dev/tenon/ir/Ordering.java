package dev.tenon.ir;

/** How an access or a fence is ordered against others, with the meanings of {@code VarHandle}. */
public enum Ordering {
  PLAIN,
  OPAQUE,
  ACQUIRE,
  RELEASE,
  /** Sequentially consistent; as a fence, a full one. */
  VOLATILE,
  /** For fences only: earlier stores come before later stores. */
  STORE_STORE
}
