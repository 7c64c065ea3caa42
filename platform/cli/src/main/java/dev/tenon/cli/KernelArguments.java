package dev.tenon.cli;

import dev.tenon.platform.Emulator.Parameter;
import dev.tenon.runtime.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** The bytes of a kernel's arguments, from literals and from the files that hold arrays. */
final class KernelArguments {
  private static final long LARGEST_FILE = Integer.MAX_VALUE - 8;

  /** An array, with what its file held. */
  private static final class Stored {
    final Path file;
    final Class<?> type;
    final byte[] original;
    final byte[] bytes;

    Stored(Path file, Class<?> type) {
      this.file = file;
      this.type = type;
      original = read(file);
      bytes = original.clone();
    }
  }

  private final List<Stored> arrays = new ArrayList<>();
  private final List<byte[]> values = new ArrayList<>();

  KernelArguments(String kernel, List<Parameter> parameters, List<String> words) {
    if (words.size() != parameters.size()) {
      String wanted =
          parameters.stream().map(KernelArguments::declared).collect(Collectors.joining(", "));
      throw new InputException(
          kernel, "it takes (%s) after the index, and was given %s".formatted(wanted, words));
    }
    for (int i = 0; i < words.size(); i++) {
      Parameter parameter = parameters.get(i);
      try {
        Class<?> type = parameter.type();
        values.add(type.isArray() ? array(words.get(i), type) : Literals.bytes(words.get(i), type));
      } catch (IllegalArgumentException unfit) {
        throw new InputException(
            words.get(i), "for " + declared(parameter) + ": " + unfit.getMessage(), unfit);
      }
    }
  }

  List<byte[]> values() {
    return values;
  }

  /** Leaves the files of unchanged arrays alone, which may therefore be read-only. */
  void writeBack() {
    List<Stored> changed =
        arrays.stream().filter(array -> !Arrays.equals(array.bytes, array.original)).toList();
    for (Stored array : changed) {
      if (!Files.isWritable(array.file)) {
        throw new InputException(
            array.file.toString(), "it is read-only, so no array was written back");
      }
    }
    for (Stored array : changed) {
      try {
        Files.write(array.file, array.bytes, StandardOpenOption.WRITE);
      } catch (IOException cause) {
        throw InputException.of(array.file, cause);
      }
    }
  }

  static byte[] read(Path file) {
    try {
      if (Files.size(file) > LARGEST_FILE) {
        throw new InputException(file.toString(), "it must be smaller than 2 GB");
      }
      if (!Files.isRegularFile(file)) {
        throw new InputException(file.toString(), "it is not a regular file");
      }
      return Files.readAllBytes(file);
    } catch (IOException cause) {
      throw InputException.of(file, cause);
    }
  }

  /** A file that is named twice is one array. */
  private byte[] array(String word, Class<?> type) {
    if (!word.startsWith("@") || word.length() == 1) {
      throw new IllegalArgumentException("an array is given as @FILE");
    }
    Stored array = new Stored(Path.of(word.substring(1)), type);
    int size = Literals.size(type.componentType());
    if (array.bytes.length % size != 0) {
      throw new IllegalArgumentException(
          "its " + array.bytes.length + " bytes are no multiple of " + size);
    }
    for (Stored earlier : arrays) {
      if (isSame(earlier.file, array.file)) {
        if (earlier.type != type) {
          throw new IllegalArgumentException(
              "the file is already a " + earlier.type.getSimpleName());
        }
        return earlier.bytes;
      }
    }
    arrays.add(array);
    return array.bytes;
  }

  private static boolean isSame(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException cause) {
      throw InputException.of(other, cause);
    }
  }

  private static String declared(Parameter parameter) {
    return parameter.type().getSimpleName() + " " + parameter.name();
  }
}
