package harness;

/** Makes a class of cases from bytecode. Its name must end in {@code Cases}. */
public interface Generator {
  Class<?> generate() throws Exception;
}
