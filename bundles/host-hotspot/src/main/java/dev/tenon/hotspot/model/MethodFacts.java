package dev.tenon.hotspot.model;

import dev.tenon.model.Storage;
import java.util.List;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.meta.Signature;
import org.jspecify.annotations.Nullable;

/**
 * What never changes about a method, for compilations to share through the {@link Memo}. Each fact
 * is immutable, so threads that race to work one out do no harm.
 */
final class MethodFacts {
  private final HotSpotResolvedJavaMethod method;
  private final String holderName;
  private @Nullable List<Storage> parameters;
  private @Nullable Storage result;
  private @Nullable String descriptor;
  private @Nullable String fullName;
  private @Nullable String sourceFile;
  private @Nullable LineTable lines;

  MethodFacts(HotSpotResolvedJavaMethod method, String holderName) {
    this.method = method;
    this.holderName = holderName;
  }

  String descriptor() {
    String known = descriptor;
    if (known == null) {
      known = method.getSignature().toMethodDescriptor();
      descriptor = known;
    }
    return known;
  }

  String fullName() {
    String known = fullName;
    if (known == null) {
      known = holderName + "::" + method.getName() + descriptor();
      fullName = known;
    }
    return known;
  }

  List<Storage> parameters() {
    List<Storage> known = parameters;
    if (known == null) {
      Signature signature = method.getSignature();
      int receiver = method.isStatic() ? 0 : 1;
      Storage[] all = new Storage[receiver + signature.getParameterCount(false)];
      for (int i = 0; i < all.length; i++) {
        all[i] =
            i < receiver ? Storage.REF : Universe.storage(signature.getParameterKind(i - receiver));
      }
      known = List.of(all);
      parameters = known;
    }
    return known;
  }

  Storage result() {
    Storage known = result;
    if (known == null) {
      known = Universe.storage(method.getSignature().getReturnKind());
      result = known;
    }
    return known;
  }

  @Nullable String sourceFile(VmClass holder) {
    String known = sourceFile;
    if (known == null) {
      known = holder.sourceFile();
      sourceFile = known;
    }
    return known;
  }

  LineTable lines() {
    LineTable known = lines;
    if (known == null) {
      known = new LineTable(method.getLineNumberTable());
      lines = known;
    }
    return known;
  }
}
