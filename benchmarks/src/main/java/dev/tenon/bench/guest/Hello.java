package dev.tenon.bench.guest;

/** The shortest program. */
public final class Hello {
  private Hello() {}

  public static void main(String[] arguments) {
    System.out.println("Hello, world");
  }
}
