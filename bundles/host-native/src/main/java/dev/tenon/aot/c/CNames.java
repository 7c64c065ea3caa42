package dev.tenon.aot.c;

import dev.tenon.model.JavaMethod;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * One scope of identifiers that are valid and distinct in C and C++, whatever they are made from.
 */
public final class CNames {
  /** Keywords, and what compilers and the usual headers define in lower case. */
  private static final Set<String> TAKEN =
      Set.of(
          """
          alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await
          co_return co_yield compl concept const const_cast consteval constexpr constinit continue
          contract_assert decltype default delete do double dynamic_cast else enum explicit export
          extern false float for friend goto if inline int long mutable namespace new noexcept not
          not_eq nullptr operator or or_eq private protected public register reinterpret_cast
          requires restrict return short signed sizeof static static_assert static_cast struct switch
          template this thread_local throw true try typedef typeid typename typeof typeof_unqual
          union unsigned using virtual void volatile while xor xor_eq
          linux unix i386 errno complex imaginary noreturn stdin stdout stderr math_errhandling
          sa_handler sa_sigaction si_addr si_pid si_status si_uid si_value st_atime st_ctime st_mtime
          h_addr h_errno L_tmpnam L_ctermid P_tmpdir aligned_alloc posix_memalign va_arg va_copy
          va_end va_list va_start tenon_array
          """
              .split("\\s+"));

  /** The C library's types and formats, this header's macros, and whatever looks like a macro. */
  private static final Pattern RESERVED =
      Pattern.compile(".*_t|(PRI|SCN)[a-zX].*|TENON_.*|I|[A-Z][A-Z0-9_]+");

  private final Set<String> given = new HashSet<>();

  /** {@code package_Class_method}, which may be taken. */
  public static String plain(JavaMethod method) {
    return spelt(method.holder().name() + "." + method.name());
  }

  /**
   * Any text in letters, digits and single underscores, with a letter first. A character beyond
   * ASCII becomes {@code u} and its code.
   */
  public static String spelt(String text) {
    StringBuilder name = new StringBuilder();
    for (int character : text.codePoints().toArray()) {
      if (character > '~') {
        name.append("u%04x".formatted(character));
      } else {
        name.append(Character.isLetterOrDigit(character) ? (char) character : '_');
      }
    }
    String single = name.toString().replaceAll("_+", "_");
    return single.matches("[A-Za-z].*") ? single : "j" + single;
  }

  /** A name like the text that is free in this scope, and from now on is not. */
  public String fresh(String text) {
    String name = spelt(text);
    boolean isSpecial = TAKEN.contains(name) || RESERVED.matcher(name).matches();
    return unique(
        isSpecial && !name.endsWith("_") ? name + "_" : name.replaceFirst("^TENON_", "jTENON_"));
  }

  /** The same for an identifier that is known to be valid. */
  public String unique(String name) {
    String stem = name.endsWith("_") ? name : name + "_";
    String free = name;
    for (int number = 2; !given.add(free); number++) {
      free = stem + number;
    }
    return free;
  }
}
