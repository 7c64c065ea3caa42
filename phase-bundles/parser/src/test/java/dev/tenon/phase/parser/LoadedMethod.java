package dev.tenon.phase.parser;

import dev.tenon.model.Bytecode;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Profile;
import dev.tenon.model.Storage;
import java.lang.classfile.Attributes;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.ConstantValueEntry;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.constant.ClassDesc;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A method from a class file. Dynamic and signature-polymorphic calls stay unresolved. */
final class LoadedMethod implements JavaMethod {
  private final TestCompilation host;
  private final LoadedClass holder;
  private final MethodModel model;
  private final @Nullable Body body;

  LoadedMethod(TestCompilation host, LoadedClass holder, MethodModel model) {
    this.host = host;
    this.holder = holder;
    this.model = model;
    this.body = model.findAttribute(Attributes.code()).map(Body::new).orElse(null);
  }

  @Override
  public JavaClass holder() {
    return holder;
  }

  @Override
  public String name() {
    return model.methodName().stringValue();
  }

  @Override
  public String descriptor() {
    return model.methodType().stringValue();
  }

  @Override
  public boolean is(Trait trait) {
    return switch (trait) {
      case BOUND ->
          is(Trait.STATIC)
              || model.flags().has(AccessFlag.PRIVATE)
              || model.flags().has(AccessFlag.FINAL)
              || holder.isLeaf();
      case CONSTRUCTOR -> name().equals("<init>");
      case FORCE_INLINE, NEVER_INLINE, CALLER_SENSITIVE, RELAY -> false;
      default -> model.flags().has(AccessFlag.valueOf(trait.name()));
    };
  }

  @Override
  public List<Storage> parameters() {
    List<Storage> all = new ArrayList<>(is(Trait.STATIC) ? List.of() : List.of(Storage.REF));
    model.methodTypeSymbol().parameterList().forEach(type -> all.add(storage(type)));
    return all;
  }

  @Override
  public @Nullable JavaClass parameterType(int index) {
    int declared = is(Trait.STATIC) ? index : index - 1;
    return declared < 0 ? holder : host.resolve(model.methodTypeSymbol().parameterType(declared));
  }

  @Override
  public Storage result() {
    return storage(model.methodTypeSymbol().returnType());
  }

  @Override
  public @Nullable JavaClass resultType() {
    return host.resolve(model.methodTypeSymbol().returnType());
  }

  private static Storage storage(ClassDesc type) {
    return Storage.of(type.descriptorString().charAt(0));
  }

  @Override
  public int codeSize() {
    return body == null ? 0 : body.bytes.length;
  }

  @Override
  public @Nullable Bytecode bytecode() {
    return body;
  }

  @Override
  public Profile profile() {
    return host.profile;
  }

  @Override
  public int compiledSize() {
    return 0;
  }

  private final class Body implements Bytecode {
    private final CodeAttribute code;
    private final byte[] bytes;

    Body(CodeAttribute code) {
      this.code = code;
      this.bytes = code.codeArray();
    }

    @Override
    public byte[] bytes() {
      return bytes;
    }

    @Override
    public int maxLocals() {
      return code.maxLocals();
    }

    @Override
    public int maxStack() {
      return code.maxStack();
    }

    @Override
    public List<Handler> handlers() {
      return code.exceptionHandlers().stream()
          .map(
              entry ->
                  new Handler(
                      code.labelToBci(entry.tryStart()),
                      code.labelToBci(entry.tryEnd()),
                      code.labelToBci(entry.handler()),
                      entry.catchType().isEmpty(),
                      entry.catchType().map(type -> host.resolve(type.asSymbol())).orElse(null)))
          .toList();
    }

    private PoolEntry entry(int bci) {
      int index = bytes[bci + 1] & 0xff;
      if (bytes[bci] != Opcode.LDC.bytecode()) {
        index = (index << 8) | (bytes[bci + 2] & 0xff);
      }
      return model.parent().orElseThrow().constantPool().entryByIndex(index);
    }

    @Override
    public @Nullable JavaClass classAt(int bci) {
      return host.resolve(((ClassEntry) entry(bci)).asSymbol());
    }

    @Override
    public @Nullable JavaField fieldAt(int bci) {
      MemberRefEntry member = (MemberRefEntry) entry(bci);
      LoadedClass owner = host.resolve(member.owner().asSymbol());
      return owner == null ? null : owner.resolveField(member.name().stringValue());
    }

    @Override
    public @Nullable Call callAt(int bci) {
      if (!(entry(bci) instanceof MemberRefEntry member)) {
        return null;
      }
      LoadedClass owner = host.resolve(member.owner().asSymbol());
      String signature = member.name().stringValue() + member.type().stringValue();
      JavaMethod method = owner == null ? null : owner.resolveMethod(signature);
      return owner == null || method == null ? null : new Call(method, owner, null);
    }

    @Override
    public @Nullable Object literalAt(int bci) {
      if (entry(bci) instanceof ConstantValueEntry value) {
        Object literal = value.constantValue();
        return literal instanceof String ? host.object(String.class, null) : literal;
      }
      JavaClass named = entry(bci) instanceof ClassEntry ? classAt(bci) : null;
      return named == null ? null : named.mirror();
    }

    @Override
    public BitSet referenceLocals(int bci) {
      BitSet all = new BitSet();
      all.set(0, maxLocals());
      return all;
    }
  }
}
