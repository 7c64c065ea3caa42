package dev.tenon.hotspot.model;

import java.lang.ref.WeakReference;
import java.util.concurrent.TimeUnit;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import org.jspecify.annotations.Nullable;

/**
 * Answers of the VM that later compilations would ask for again. A call into the VM is dear, and
 * the same callees are inlined time after time.
 *
 * <p>Only running compilations hold a memo strongly, and none is handed out for long. So it keeps
 * no class from unloading, and takes no room when the compiler is idle. Threads share it without
 * locks: a slot holds an immutable entry, and an answer that is overwritten is asked for again.
 */
final class Memo {
  /** What is asked. An answer must stay true for as long as its subjects exist. */
  enum Question {
    /** The field that an opcode and an index mean in a constant pool. */
    FIELD,
    /** The method and the class that they mean. */
    CALL,
    /** The method that a class selects for a declared one. */
    SELECTION,
    /** That a declared method has several targets in a class and its subclasses. */
    POLYMORPHIC,
    FIELD_NAME,
    ALIAS_CLASS,
    SOURCE_FILE,
    KLASS,
    METHOD_FACTS
  }

  private record Entry(
      Question question, Object subject, @Nullable Object other, int number, Object answer) {}

  private static final int SLOT_BITS = 14;
  private static final long LIFE = TimeUnit.SECONDS.toNanos(5);

  private static volatile WeakReference<@Nullable Memo> shared = new WeakReference<>(null);

  private final long birth = System.nanoTime();
  private final @Nullable Entry[] entries = new Entry[1 << SLOT_BITS];

  private Memo() {}

  /** The one for a compilation that starts now. */
  static Memo current() {
    Memo memo = shared.get();
    if (memo == null || System.nanoTime() - memo.birth > LIFE) {
      memo = new Memo();
      shared = new WeakReference<>(memo);
    }
    return memo;
  }

  /**
   * Whether a remembered method is still its class's. Redefining a class gives it new methods and a
   * new constant pool, and leaves the old pool to the old methods.
   */
  static boolean isCurrent(HotSpotResolvedJavaMethod method) {
    return method.getConstantPool() == method.getDeclaringClass().getConstantPool();
  }

  /**
   * The answer that was kept for the very same objects and number, or null. Only the subject and
   * the number are hashed.
   */
  @Nullable Object find(Question question, Object subject, @Nullable Object other, int number) {
    Entry entry = entries[slot(question, subject, number)];
    return entry != null
            && entry.question == question
            && entry.subject == subject
            && entry.other == other
            && entry.number == number
        ? entry.answer
        : null;
  }

  /** The same for a question about one thing. */
  @Nullable Object find(Question question, Object subject) {
    return find(question, subject, null, 0);
  }

  <T> T keep(Question question, Object subject, T answer) {
    return keep(question, subject, null, 0, answer);
  }

  /** Returns the answer. */
  <T> T keep(Question question, Object subject, @Nullable Object other, int number, T answer) {
    entries[slot(question, subject, number)] = new Entry(question, subject, other, number, answer);
    return answer;
  }

  private static int slot(Question question, Object subject, int number) {
    int hash = (31 * subject.hashCode() + number) * 31 + question.ordinal();
    return (hash * 0x9E3779B9) >>> (Integer.SIZE - SLOT_BITS);
  }
}
