package dev.tenon.itests.api;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.attribute.InnerClassInfo;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.reflect.AccessFlag;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** The packages that a distribution's jars export as API, read from the class files. */
final class Packages {
  private static final Pattern CLAUSE = Pattern.compile("(?:[^,\"]|\"[^\"]*+\")++");
  private static final Pattern VERSION = Pattern.compile(";version=\"(.*?)\"");
  private static final Pattern TENON_TYPE = Pattern.compile("dev\\.tenon\\.[\\w.$]*\\w");
  private static final String ROLES = "Lorg/osgi/annotation/versioning/";

  private final Map<String, String> versions = new TreeMap<>();
  private final Map<String, ClassModel> classes = new HashMap<>();
  private final List<String> jars = new ArrayList<>();

  /** By the binary name of each type that users can name: its statements. */
  private final Map<String, List<String>> types = new TreeMap<>();

  private final List<String> flaws = new ArrayList<>();

  Packages(Path home) throws IOException {
    try (Stream<Path> files = Files.walk(home)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".jar")).toList()) {
        read(file);
      }
    }
    classes.forEach(
        (name, type) -> {
          if (isVisible(type)) {
            types.put(name, header(name, type));
          }
        });
    addMembers();
    types.forEach(this::findLeaks);
  }

  /** What keeps the packages from being an API that can be kept. */
  List<String> flaws() {
    return flaws;
  }

  List<Surface> surfaces() {
    List<Surface> surfaces = new ArrayList<>();
    versions.forEach(
        (name, version) -> {
          List<String> facts = new ArrayList<>();
          types.forEach(
              (type, statements) -> {
                if (packageOf(type).equals(name)) {
                  statements.forEach(each -> facts.add(shorten(type + ": " + each, name)));
                }
              });
          surfaces.add(new Surface(name, version, facts));
        });
    return surfaces;
  }

  private void read(Path file) throws IOException {
    try (JarFile jar = new JarFile(file.toFile())) {
      String exports = jar.getManifest().getMainAttributes().getValue("Export-Package");
      if (exports == null || !exports.startsWith("dev.tenon.")) {
        return;
      }
      jars.add(file.toString());
      for (Matcher clause = CLAUSE.matcher(exports); clause.find(); ) {
        Matcher version = VERSION.matcher(clause.group());
        if (version.find() && !clause.group().contains("mandatory:=internal")) {
          versions.put(clause.group().split(";", 2)[0], version.group(1));
        }
      }
      for (JarEntry entry : jar.stream().toList()) {
        String name = entry.getName().replaceFirst("\\.class$", "").replace('/', '.');
        if (entry.getName().endsWith(".class") && versions.containsKey(packageOf(name))) {
          classes.put(name, ClassFile.of().parse(jar.getInputStream(entry).readAllBytes()));
        }
      }
    }
  }

  private boolean isVisible(ClassModel type) {
    for (InnerClassInfo nested :
        type.findAttribute(Attributes.innerClasses()).map(all -> all.classes()).orElse(List.of())) {
      if (nested.innerClass().equals(type.thisClass())) {
        return (nested.has(AccessFlag.PUBLIC) || nested.has(AccessFlag.PROTECTED))
            && nested
                .outerClass()
                .filter(outer -> isVisible(classes.get(nameOf(outer))))
                .isPresent();
      }
    }
    return type.flags().has(AccessFlag.PUBLIC);
  }

  private List<String> header(String name, ClassModel type) {
    List<String> statements = new ArrayList<>();
    statements.add(type.flags().has(AccessFlag.INTERFACE) ? "is an interface" : "is a class");
    Stream.concat(type.superclass().stream(), type.interfaces().stream())
        .map(Packages::nameOf)
        .filter(parent -> !parent.equals("java.lang.Object"))
        .forEach(parent -> statements.add("is a " + parent));
    if (isOpen(type)) {
      boolean forConsumers = hasRole(type, "ConsumerType");
      if (forConsumers) {
        statements.add(Surface.FOR_CONSUMERS);
      }
      if (forConsumers == hasRole(type, "ProviderType")) {
        flaws.add(name + " needs either @ConsumerType or @ProviderType");
      }
    }
    return statements;
  }

  /** Whether others can implement or extend it. */
  private static boolean isOpen(ClassModel type) {
    return !type.flags().has(AccessFlag.FINAL)
        && type.findAttribute(Attributes.permittedSubclasses()).isEmpty();
  }

  private static boolean hasRole(ClassModel type, String role) {
    return type.findAttribute(Attributes.runtimeInvisibleAnnotations()).stream()
        .flatMap(all -> all.annotations().stream())
        .anyMatch(annotation -> annotation.className().equalsString(ROLES + role + ";"));
  }

  /** Javap lists the types in the order given, with their members indented. */
  private void addMembers() {
    List<String> names = List.copyOf(types.keySet());
    List<String> arguments =
        new ArrayList<>(List.of("-protected", "-constants", "-cp", String.join(":", jars)));
    arguments.addAll(names);
    StringWriter listing = new StringWriter();
    PrintWriter writer = new PrintWriter(listing);
    ToolProvider javap = ToolProvider.findFirst("javap").orElseThrow();
    if (javap.run(writer, writer, arguments.toArray(String[]::new)) != 0) {
      throw new IllegalStateException(listing.toString());
    }
    int index = 0;
    for (String line : listing.toString().lines().toList()) {
      if (line.equals("}")) {
        index++;
      } else if (line.startsWith("  ")) {
        addMember(names.get(index), line.substring(2, line.length() - 1));
      }
    }
  }

  /** That a method is abstract is a statement apart, since it may get a body. */
  private void addMember(String type, String declaration) {
    boolean isOpen = isOpen(classes.get(type));
    if (declaration.startsWith("protected ") && !isOpen) {
      return;
    }
    String member =
        declaration.replaceFirst("^public ", "").replaceFirst("\\b(abstract|default) ", "");
    if (!isOpen && member.contains("(")) {
      member = member.replaceFirst("\\bfinal ", "");
    }
    List<String> statements = Objects.requireNonNull(types.get(type));
    statements.add(member);
    if (declaration.matches("\\w+ abstract .*")) {
      statements.add(Surface.DEMANDS + member);
    }
  }

  private void findLeaks(String type, List<String> statements) {
    Set<String> visible = types.keySet();
    for (String statement : statements) {
      for (Matcher named = TENON_TYPE.matcher(statement); named.find(); ) {
        if (!visible.contains(named.group())) {
          flaws.add(type + " shows " + named.group() + ", which is not API");
        }
      }
    }
  }

  private static String shorten(String fact, String ownPackage) {
    return fact.replaceAll("\\b(java\\.lang|" + Pattern.quote(ownPackage) + ")\\.(?=[A-Z])", "");
  }

  private static String nameOf(ClassEntry type) {
    return type.asInternalName().replace('/', '.');
  }

  private static String packageOf(String type) {
    return type.substring(0, Math.max(0, type.lastIndexOf('.')));
  }
}
