package dev.tenon.linkage.hotspot;

import dev.tenon.hotspot.link.Vm;

/** The fields of HotSpot's record of a thread that linkages use. */
public enum ThreadField {
  EXCEPTION("JavaThread::_exception_oop"),
  EXCEPTION_PC("JavaThread::_exception_pc"),
  LAST_JAVA_SP("JavaThread::_anchor", "JavaFrameAnchor::_last_Java_sp"),
  LAST_JAVA_PC("JavaThread::_anchor", "JavaFrameAnchor::_last_Java_pc"),
  POLLING_PAGE("Thread::_poll_data", "SafepointMechanism::ThreadData::_polling_page"),
  POLLING_WORD("Thread::_poll_data", "SafepointMechanism::ThreadData::_polling_word"),
  /** The poll at which the thread has stopped. */
  POLL_PC("JavaThread::_saved_exception_pc"),
  RESERVED_STACK("JavaThread::_stack_overflow_state._reserved_stack_activation"),
  RESULT("JavaThread::_vm_result_oop"),
  /** The one field here of four bytes; the others have eight. */
  TRAP_REQUEST("JavaThread::_pending_deoptimization"),
  TRAP_SPECULATION("JavaThread::_pending_failed_speculation");

  /** A field, or an embedded structure and then its field. */
  @SuppressWarnings("ImmutableEnumChecker") // Never written.
  private final String[] path;

  ThreadField(String... path) {
    this.path = path;
  }

  /** The distance from the thread's address. */
  public int offset(Vm vm) {
    int offset = 0;
    for (String field : path) {
      offset += vm.offset(field);
    }
    return offset;
  }
}
