package dev.tenon.phase.inliner;

import dev.tenon.ir.Value;
import dev.tenon.model.Bytecode;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Profile;
import dev.tenon.model.Storage;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A method of objects whose body is a script, and whose profile is the same at every index. */
final class FakeMethod implements JavaMethod, Profile {
  /** Builds a method's code, and gives its result; null if the builder ends up nowhere. */
  interface Body {
    @Nullable Value build(FakeFrame frame);
  }

  Body body = frame -> frame.builder.i32(7);
  boolean parsable = true;
  boolean mature = true;
  long count = 100;
  int compiledSize;
  Profile.@Nullable Types receivers;

  private final FakeClass holder;
  private final String name;
  private final Storage result;
  private final int objects;
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  private int size = 20;

  FakeMethod(FakeClass holder, String name, Storage result, int objects, Trait... traits) {
    this.holder = holder;
    this.name = name;
    this.result = result;
    this.objects = objects;
    this.traits.addAll(List.of(traits));
  }

  FakeMethod sized(int bytes) {
    size = bytes;
    return this;
  }

  FakeMethod with(Trait trait) {
    traits.add(trait);
    return this;
  }

  FakeMethod doing(Body script) {
    body = script;
    return this;
  }

  @Override
  public JavaClass holder() {
    return holder;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String descriptor() {
    String object = "Ljava/lang/Object;";
    String parameters = object.repeat(is(Trait.STATIC) ? objects : objects - 1);
    return "(" + parameters + ")" + (result == Storage.REF ? object : "I");
  }

  @Override
  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  @Override
  public List<Storage> parameters() {
    return Collections.nCopies(objects, Storage.REF);
  }

  @Override
  public @Nullable JavaClass parameterType(int index) {
    return index == 0 && !is(Trait.STATIC) ? holder : null;
  }

  @Override
  public Storage result() {
    return result;
  }

  @Override
  public @Nullable JavaClass resultType() {
    return null;
  }

  @Override
  public int codeSize() {
    return size;
  }

  @Override
  public @Nullable Bytecode bytecode() {
    return null;
  }

  @Override
  public Profile profile() {
    return this;
  }

  @Override
  public int compiledSize() {
    return compiledSize;
  }

  @Override
  public boolean isMature() {
    return mature;
  }

  @Override
  public long count(int bci) {
    return count;
  }

  @Override
  public Profile.@Nullable Types types(int bci) {
    return receivers;
  }
}
