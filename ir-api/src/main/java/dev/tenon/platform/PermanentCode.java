package dev.tenon.platform;

import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.LongSupplier;

/**
 * The addresses of code that this process cannot free, such as a VM's runtime stubs. They are kept
 * in the API, which is never swapped, so a host that replaces another does not install them again.
 */
public final class PermanentCode {
  private static final ConcurrentMap<String, Long> ADDRESSES = new ConcurrentHashMap<>();

  private PermanentCode() {}

  /**
   * The address of some code, which is installed unless it has been. No lock is held meanwhile, so
   * two threads may both install it; both get the same address.
   *
   * @param identity differs whenever the code does
   */
  public static long addressOf(String identity, LongSupplier install) {
    Long known = ADDRESSES.get(identity);
    if (known != null) {
      return known;
    }
    long address = install.getAsLong();
    Long earlier = ADDRESSES.putIfAbsent(identity, address);
    return earlier == null ? address : earlier;
  }
}
