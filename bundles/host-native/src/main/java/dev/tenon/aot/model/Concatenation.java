package dev.tenon.aot.model;

import dev.tenon.model.Bytecode;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Profile;
import dev.tenon.model.Storage;
import java.lang.constant.MethodTypeDesc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an {@code invokedynamic} that joins strings calls. The host never builds the text. */
public final class Concatenation implements JavaMethod {
  private final FileClass string;
  private final MethodTypeDesc type;

  Concatenation(FileClass string, MethodTypeDesc type) {
    this.string = string;
    this.type = type;
  }

  @Override
  public JavaClass holder() {
    return string;
  }

  @Override
  public String name() {
    return "+";
  }

  @Override
  public String descriptor() {
    return type.descriptorString();
  }

  @Override
  public boolean is(Trait trait) {
    return trait == Trait.STATIC || trait == Trait.BOUND || trait == Trait.NATIVE;
  }

  @Override
  public List<Storage> parameters() {
    return type.parameterList().stream()
        .map(each -> Storage.of(each.descriptorString().charAt(0)))
        .toList();
  }

  @Override
  public @Nullable JavaClass parameterType(int index) {
    return string.universe.loadOrNull(type.parameterType(index));
  }

  @Override
  public Storage result() {
    return Storage.REF;
  }

  @Override
  public JavaClass resultType() {
    return string;
  }

  @Override
  public int codeSize() {
    return 0;
  }

  @Override
  public @Nullable Bytecode bytecode() {
    return null;
  }

  @Override
  public Profile profile() {
    return Profile.NONE;
  }

  @Override
  public int compiledSize() {
    return 0;
  }
}
