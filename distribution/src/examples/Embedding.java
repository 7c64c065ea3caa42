import dev.tenon.embed.Tenon;
import java.lang.invoke.MethodHandle;

/** Compiles one of its own methods to machine code, and calls it. */
final class Embedding {
  static final class Kernels {
    public static int dot(int[] a, int[] b) {
      int sum = 0;
      for (int i = 0; i < a.length; i++) {
        sum += a[i] * b[i];
      }
      return sum;
    }
  }

  public static void main(String[] arguments) throws Throwable {
    try (Tenon tenon = Tenon.start()) {
      MethodHandle dot = tenon.compile(Kernels.class.getMethod("dot", int[].class, int[].class));
      int[] numbers = {1, 2, 3};
      System.out.println((int) dot.invokeExact(numbers, numbers));
      try {
        System.out.println((int) dot.invokeExact(numbers, new int[2]));
      } catch (ArrayIndexOutOfBoundsException tooShort) {
        System.out.println(tooShort.getMessage());
      }
    }
  }
}
