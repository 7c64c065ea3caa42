package dev.tenon.platform;

import dev.tenon.model.JavaMethod;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * The counts of this process. They are kept in the API, which is never swapped, so they outlast
 * generations and hosts. A method's counts are held by its class, and go when that is unloaded.
 */
public final class CountStore {
  private static final ClassValue<Map<String, MethodCounts>> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected Map<String, MethodCounts> computeValue(Class<?> holder) {
          return new ConcurrentHashMap<>(2);
        }
      };

  private static final Queue<WeakReference<MethodCounts>> METHODS = new ConcurrentLinkedQueue<>();

  private CountStore() {}

  /** Whether no method has counters. */
  public static boolean isEmpty() {
    return METHODS.isEmpty();
  }

  /** The counts of a method with bytecode. If that has changed, they start anew. */
  public static MethodCounts of(Class<?> holder, JavaMethod method) {
    Map<String, MethodCounts> methods = BY_CLASS.get(holder);
    while (true) {
      MethodCounts known = methods.get(method.fullName());
      if (known != null && known.isOf(method)) {
        return known;
      }
      MethodCounts fresh = new MethodCounts(method);
      if (known == null
          ? methods.putIfAbsent(fresh.name(), fresh) == null
          : methods.replace(fresh.name(), known, fresh)) {
        if (known != null) {
          METHODS.removeIf(each -> each.refersTo(known));
        }
        METHODS.add(new WeakReference<>(fresh));
        return fresh;
      }
    }
  }

  /** The same, or null if the method has no counters. */
  public static @Nullable MethodCounts find(Class<?> holder, JavaMethod method) {
    MethodCounts known = isEmpty() ? null : BY_CLASS.get(holder).get(method.fullName());
    return known != null && known.isOf(method) ? known : null;
  }

  /** All that have not gone, oldest first. */
  public static List<MethodCounts> all() {
    List<MethodCounts> all = new ArrayList<>();
    for (Iterator<WeakReference<MethodCounts>> each = METHODS.iterator(); each.hasNext(); ) {
      MethodCounts method = each.next().get();
      if (method == null) {
        each.remove();
      } else {
        all.add(method);
      }
    }
    return all;
  }

  /** Lets the classes that code has counted so far be unloaded. The platform calls it often. */
  public static void releaseClasses() {
    for (MethodCounts method : all()) {
      method.all().forEach(Counts::releaseClasses);
    }
  }
}
