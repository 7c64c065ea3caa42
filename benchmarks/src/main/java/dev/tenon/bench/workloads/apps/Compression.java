package dev.tenon.bench.workloads.apps;

import dev.tenon.bench.workloads.Checksum;
import dev.tenon.bench.workloads.Prose;
import dev.tenon.bench.workloads.Workload;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import org.tukaani.xz.ArrayCache;
import org.tukaani.xz.BasicArrayCache;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;

/** XZ packs and unpacks text: loops over bytes, with branches that are hard to predict. */
public final class Compression implements Workload {
  private static final int[] PRESETS = {1, 6};

  private final byte[] text = new Prose(new Random(7)).words(6000).getBytes(StandardCharsets.UTF_8);
  private final ArrayCache buffers = new BasicArrayCache();

  @Override
  public void run(Checksum sum) throws IOException {
    for (int preset : PRESETS) {
      LZMA2Options options = new LZMA2Options(preset);
      options.setDictSize(1 << 16);
      ByteArrayOutputStream packed = new ByteArrayOutputStream();
      try (OutputStream packer = new XZOutputStream(packed, options, buffers)) {
        packer.write(text);
      }
      byte[] bytes = packed.toByteArray();
      sum.add(bytes);
      try (InputStream unpacker = new XZInputStream(new ByteArrayInputStream(bytes), buffers)) {
        sum.add(unpacker.readAllBytes());
      }
    }
  }
}
