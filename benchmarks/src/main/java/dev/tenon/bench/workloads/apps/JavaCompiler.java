package dev.tenon.bench.workloads.apps;

import dev.tenon.bench.workloads.Checksum;
import dev.tenon.bench.workloads.Workload;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.jdt.core.compiler.CharOperation;
import org.eclipse.jdt.internal.compiler.ClassFile;
import org.eclipse.jdt.internal.compiler.CompilationResult;
import org.eclipse.jdt.internal.compiler.Compiler;
import org.eclipse.jdt.internal.compiler.DefaultErrorHandlingPolicies;
import org.eclipse.jdt.internal.compiler.batch.CompilationUnit;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFileReader;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFormatException;
import org.eclipse.jdt.internal.compiler.env.ICompilationUnit;
import org.eclipse.jdt.internal.compiler.env.INameEnvironment;
import org.eclipse.jdt.internal.compiler.env.NameEnvironmentAnswer;
import org.eclipse.jdt.internal.compiler.impl.CompilerOptions;
import org.eclipse.jdt.internal.compiler.problem.DefaultProblemFactory;
import org.jspecify.annotations.Nullable;

/** The Eclipse compiler turns sources into class files: much code, and none of it very hot. */
public final class JavaCompiler implements Workload {
  private static final String SOURCE =
      """
      import java.util.*;
      import java.util.function.*;
      import java.util.stream.*;

      public class NAME<T extends Comparable<T>> implements Iterable<T> {
        enum Colour { RED, GREEN, BLUE }
        record Pair<A, B>(A first, B second) {}
        private final List<T> items = new ArrayList<>();
        private final Map<String, List<Pair<T, Integer>>> index = new HashMap<>();

        public Iterator<T> iterator() {
          return new Iterator<>() {
            int next;
            public boolean hasNext() { return next < items.size(); }
            public T next() { return items.get(next++); }
          };
        }

        void add(String key, T item) {
          items.add(item);
          index.computeIfAbsent(key, k -> new ArrayList<>()).add(new Pair<>(item, key.length()));
        }

        <R> Map<Boolean, List<R>> split(Function<? super T, R> map, Predicate<R> test) {
          return items.stream().sorted().map(map).collect(Collectors.partitioningBy(test));
        }

        static long mix(int[] values, Colour colour) {
          long sum = NUMBER;
          for (int i = 0; i < values.length; i++) {
            try {
              sum += switch (colour) {
                case RED -> values[i] * 31L;
                case GREEN -> values[i] >>> 3 ^ sum;
                default -> sum / values[i];
              };
            } catch (ArithmeticException | IllegalStateException e) {
              throw new IllegalArgumentException("at " + i + " of " + values.length, e);
            } finally {
              sum++;
            }
          }
          return sum;
        }

        static String show(Object value) {
          if (value instanceof Pair<?, ?> pair && pair.first() != null) {
            return new StringBuilder("(").append(pair.first()).append(')').toString();
          }
          return value instanceof Number n ? String.format("%s", n.doubleValue()) : "?";
        }
      }
      """;

  private static final int UNITS = 12;

  private final INameEnvironment jdk = new Jdk();

  @Override
  public void run(Checksum sum) {
    CompilerOptions options =
        new CompilerOptions(
            Map.of(
                CompilerOptions.OPTION_Compliance, "17",
                CompilerOptions.OPTION_Source, "17",
                CompilerOptions.OPTION_TargetPlatform, "17"));
    new Compiler(
            jdk,
            DefaultErrorHandlingPolicies.proceedWithAllProblems(),
            options,
            result -> accept(result, sum),
            new DefaultProblemFactory(Locale.ROOT))
        .compile(
            IntStream.range(0, UNITS)
                .mapToObj(JavaCompiler::unit)
                .toArray(ICompilationUnit[]::new));
  }

  private static ICompilationUnit unit(int number) {
    String name = "Unit" + number;
    String text = SOURCE.replace("NAME", name).replace("NUMBER", Integer.toString(number));
    return new CompilationUnit(text.toCharArray(), name + ".java", "UTF-8");
  }

  private static void accept(CompilationResult result, Checksum sum) {
    if (result.hasErrors()) {
      throw new IllegalStateException(Arrays.toString(result.getErrors()));
    }
    long classes = 0;
    for (ClassFile file : result.getClassFiles()) {
      classes += Arrays.hashCode(file.getBytes());
    }
    sum.add(classes);
  }

  /** The running JDK's classes. Each file is read once, and parsed for every compilation. */
  private static final class Jdk implements INameEnvironment {
    private final Map<String, Optional<byte[]>> files = new HashMap<>();

    @Override
    public @Nullable NameEnvironmentAnswer findType(char[][] name) {
      String path = new String(CharOperation.concatWith(name, '/')) + ".class";
      byte[] bytes = files.computeIfAbsent(path, Jdk::read).orElse(null);
      try {
        return bytes == null
            ? null
            : new NameEnvironmentAnswer(new ClassFileReader(bytes, path.toCharArray()), null);
      } catch (ClassFormatException malformed) {
        throw new IllegalStateException(path, malformed);
      }
    }

    @Override
    public @Nullable NameEnvironmentAnswer findType(char[] name, char[][] inPackage) {
      return findType(CharOperation.arrayConcat(inPackage, name));
    }

    @Override
    public boolean isPackage(char[][] parent, char[] name) {
      String path = new String(CharOperation.concatWith(parent, name, '/')) + "/";
      return path.startsWith("java/") && Character.isLowerCase(name[0]);
    }

    @Override
    public void cleanup() {}

    private static Optional<byte[]> read(String path) {
      try (InputStream file = Object.class.getModule().getResourceAsStream(path)) {
        return file == null ? Optional.empty() : Optional.of(file.readAllBytes());
      } catch (IOException unreadable) {
        throw new IllegalStateException(path, unreadable);
      }
    }
  }
}
