package dev.tenon.hotspot.model;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.tenon.hotspot.model.Memo.Question;
import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;

class MemoTest {
  /** All have one hash, and so one slot. */
  private record Colliding() {}

  @Test
  void anAnswerIsOnlyForTheVeryQuestion() {
    Memo memo = Memo.current();
    Object type = new Colliding();
    Object pool = new Colliding();
    memo.keep(Question.FIELD, type, pool, 7, "answer");

    assertEquals("answer", memo.find(Question.FIELD, type, pool, 7));
    assertNull(memo.find(Question.FIELD, new Colliding(), pool, 7));
    assertNull(memo.find(Question.FIELD, type, new Colliding(), 7));
    for (int number = 0; number < 100_000; number++) {
      assertNull(memo.find(Question.CALL, type, pool, number));
      assertNull(memo.find(Question.FIELD, type, pool, 8 + number));
    }
  }

  @Test
  void anIdleMemoKeepsNothingAlive() {
    WeakReference<Object> subject = keepSomething();
    System.gc();
    assertNull(subject.get());
  }

  private static WeakReference<Object> keepSomething() {
    Object subject = new Object();
    Memo.current().keep(Question.KLASS, subject, 1L);
    return new WeakReference<>(subject);
  }
}
