package dev.tenon.aot.program;

import dev.tenon.aot.c.Header;
import dev.tenon.aot.c.KernelArguments;
import dev.tenon.aot.model.FileClass;
import dev.tenon.plugin.KernelLinkage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** The files of a program of kernels. Their linkage writes the object. */
final class KernelFiles {
  private static final String PREFACE =
      """
      /* Written by tenon compile. Launch a kernel with its struct as the arguments, in one
         dimension, in whole groups of its size that cover `items`. Set *error to TENON_OK first. A
         work-item that fails stops, and stores there the code of the exception that Java would have
         thrown. Two arrays that are passed to one launch must be identical or disjoint. */
      """;

  private final List<NativeCompilation> functions;

  KernelFiles(List<NativeCompilation> functions) {
    this.functions = functions;
  }

  List<KernelLinkage.Kernel> kernels() {
    List<KernelLinkage.Kernel> kernels = new ArrayList<>();
    for (NativeCompilation each : functions) {
      KernelArguments arguments = new KernelArguments(each.method());
      kernels.add(
          new KernelLinkage.Kernel(
              each.symbol(),
              arguments.members(),
              arguments.bytes(),
              each.groupSize(),
              each.code()));
    }
    return kernels;
  }

  String header(Map<FileClass, Integer> codes) {
    StringJoiner structs = new StringJoiner("\n");
    for (NativeCompilation each : functions) {
      structs.add(new KernelArguments(each.method()).declaration(each.symbol(), each.groupSize()));
    }
    return Header.text(PREFACE, codes, "", structs.toString());
  }
}
