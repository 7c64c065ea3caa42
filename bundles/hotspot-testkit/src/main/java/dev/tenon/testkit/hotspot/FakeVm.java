package dev.tenon.testkit.hotspot;

import dev.tenon.hotspot.link.Vm;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** A VM with the layout of one real HotSpot 25. */
public final class FakeVm implements Vm {
  private static final String NUMBERS =
      """
      CodeCache::_high_bound 100000
      CodeCache::_low_bound 0
      CompiledICData::_speculated_klass 8
      CompilerToVM::Data::Universe_narrow_oop_base 0
      CompilerToVM::Data::Universe_non_oop_bits -1
      CompilerToVM::Data::thread_disarmed_guard_value_offset 32
      CompilerToVM::Data::vm_page_size 4096
      G1ThreadLocalData::dirty_card_queue_buffer_offset 88
      G1ThreadLocalData::dirty_card_queue_index_offset 80
      G1ThreadLocalData::satb_mark_queue_buffer_offset 64
      G1ThreadLocalData::satb_mark_queue_index_offset 56
      InstanceKlass::_init_state 304
      InstanceKlass::_init_thread 312
      InstanceKlass::fully_initialized 4
      JavaFrameAnchor::_last_Java_pc 8
      JavaFrameAnchor::_last_Java_sp 0
      JavaThread::_anchor 1152
      JavaThread::_exception_oop 1504
      JavaThread::_exception_pc 1512
      JavaThread::_pending_deoptimization 1376
      JavaThread::_pending_failed_speculation 1384
      JavaThread::_saved_exception_pc 1336
      JavaThread::_stack_overflow_state._reserved_stack_activation 1464
      JavaThread::_vm_result_oop 1240
      Method::_from_compiled_entry 64
      SafepointMechanism::ThreadData::_polling_page 8
      SafepointMechanism::ThreadData::_polling_word 0
      StackShadowPages 20
      Thread::_poll_data 40
      markWord::klass_shift 42
      oopDesc::_mark 0
      oopDesc::_metadata._klass 8
      """;

  /** Where every blob, stub and function is. */
  public static final long SOME_ADDRESS = 99;

  public final Set<String> flags = new HashSet<>(Set.of("UseCompressedClassPointers"));

  /** What a test has changed or added. */
  public final Map<String, Long> values = new HashMap<>();

  @Override
  public int offset(String field) {
    return NUMBERS
        .lines()
        .filter(line -> line.startsWith(field + " "))
        .mapToInt(line -> Integer.parseInt(line.substring(field.length() + 1)))
        .findFirst()
        .orElseThrow(() -> new AssertionError("HotSpot has no " + field));
  }

  @Override
  public long value(String field) {
    Long changed = values.get(field);
    if (changed != null) {
      return changed;
    }
    return field.matches(".*::(SharedRuntime_.*|nmethod_entry_barrier)")
        ? SOME_ADDRESS
        : offset(field);
  }

  @Override
  public boolean has(String field) {
    return values.containsKey(field) || NUMBERS.contains(field + " ");
  }

  @Override
  public long constant(String name) {
    return offset(name);
  }

  @Override
  public long address(String function) {
    return SOME_ADDRESS;
  }

  @Override
  public long flag(String name) {
    return offset(name);
  }

  @Override
  public boolean isSet(String flag) {
    return flags.contains(flag);
  }
}
