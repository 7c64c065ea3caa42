package dev.tenon.bench.workloads.apps;

import com.google.protobuf.DescriptorProtos;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.ListValue;
import com.google.protobuf.Struct;
import com.google.protobuf.Value;
import dev.tenon.bench.workloads.Checksum;
import dev.tenon.bench.workloads.Workload;
import java.util.List;

/** Protocol Buffers builds, encodes and decodes messages, generated and dynamic ones. */
public final class Messages implements Workload {
  private static final int SCHEMA_COPIES = 15;

  private final List<Order> orders = Order.sample(500);
  private final FileDescriptorProto schema = DescriptorProtos.getDescriptor().toProto();

  @Override
  public void run(Checksum sum) throws InvalidProtocolBufferException {
    for (Order order : orders) {
      Struct message = message(order);
      byte[] bytes = message.toByteArray();
      sum.add(bytes);
      sum.add(Struct.parseFrom(bytes).equals(message) ? 1 : 0);
    }
    for (int i = 0; i < SCHEMA_COPIES; i++) {
      byte[] bytes = schema.toBuilder().setName("copy" + i).build().toByteArray();
      sum.add(FileDescriptorProto.parseFrom(bytes).toByteArray());
      sum.add(DynamicMessage.parseFrom(FileDescriptorProto.getDescriptor(), bytes).toByteArray());
    }
  }

  private static Struct message(Order order) {
    ListValue.Builder lines = ListValue.newBuilder();
    for (Order.Line line : order.lines()) {
      lines
          .addValuesBuilder()
          .getStructValueBuilder()
          .putFields("article", Value.newBuilder().setStringValue(line.article()).build())
          .putFields("cents", Value.newBuilder().setNumberValue(line.cents()).build());
    }
    return Struct.newBuilder()
        .putFields("customer", Value.newBuilder().setStringValue(order.customer()).build())
        .putFields("lines", Value.newBuilder().setListValue(lines).build())
        .build();
  }
}
