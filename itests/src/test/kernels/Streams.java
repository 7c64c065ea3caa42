/** Kernels whose work is mostly to load and to store. */
public final class Streams {
  private Streams() {}

  public static void saxpy(int i, float a, float[] x, float[] y) {
    y[i] = a * x[i] + y[i];
  }

  public static void fusedDaxpy(int i, double a, double[] x, double[] y) {
    y[i] = Math.fma(a, x[i], y[i]);
  }

  public static void gather(int i, long[] values, int[] indexes, long bias, long[] out) {
    out[i] = values[indexes[i]] + bias;
  }

  public static void stencil(int i, float[] in, float[] out) {
    float left = in[Math.max(i - 1, 0)];
    float right = in[Math.min(i + 1, in.length - 1)];
    out[i] = 0.25f * (left + right) + 0.5f * in[i];
  }

  public static void transpose(int i, int[] in, int rows, int columns, int[] out) {
    out[i % columns * rows + i / columns] = in[i];
  }

  /** A 3x3 Gaussian filter on grey bytes, which leaves the border as it is. */
  public static void blur(int i, byte[] image, int width, int height, byte[] out) {
    int x = i % width;
    int y = i / width;
    if (x == 0 || y == 0 || x == width - 1 || y == height - 1) {
      out[i] = image[i];
      return;
    }
    int sum = row(image, i - width) + 2 * row(image, i) + row(image, i + width);
    out[i] = (byte) ((sum + 8) >> 4);
  }

  private static int row(byte[] image, int middle) {
    return (image[middle - 1] & 255) + 2 * (image[middle] & 255) + (image[middle + 1] & 255);
  }

  public static void grey(int i, int[] pixels, byte[] out) {
    int pixel = pixels[i];
    int sum = 77 * (pixel >> 16 & 255) + 150 * (pixel >> 8 & 255) + 29 * (pixel & 255);
    out[i] = (byte) (sum >> 8);
  }

  public static void mixAudio(int i, short[] left, short[] right, short gain, short[] out) {
    int sum = left[i] + (right[i] * gain >> 8);
    out[i] = (short) Math.max(-32768, Math.min(32767, sum));
  }

  public static void upperCase(int i, char[] text, boolean[] changed) {
    char letter = text[i];
    boolean lower = letter >= 'a' && letter <= 'z';
    text[i] = lower ? (char) (letter - 32) : letter;
    changed[i] = lower;
  }

  public static void polynomial(int i, double[] coefficients, double[] x) {
    double at = x[i];
    double sum = 0;
    for (int k = 0; k < coefficients.length; k++) {
      sum = sum * at + coefficients[k];
    }
    x[i] = sum;
  }

  /** A matrix in compressed rows, times a vector. */
  public static void sparse(
      int i, int[] starts, int[] columns, float[] values, float[] x, float[] y) {
    float sum = 0;
    int end = starts[i + 1];
    for (int k = starts[i]; k < end; k++) {
      sum += values[k] * x[columns[k]];
    }
    y[i] = sum;
  }
}
