package dev.tenon.bench.workloads.apps;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import com.google.gson.reflect.TypeToken;
import dev.tenon.bench.workloads.Checksum;
import dev.tenon.bench.workloads.Workload;
import java.util.List;

/** Gson writes records as JSON, and reads them back as records and as a tree. */
public final class JsonBinding implements Workload {
  private static final TypeToken<List<Order>> ORDERS = new TypeToken<>() {};

  private final List<Order> orders = Order.sample(800);
  private final Gson gson = new GsonBuilder().setPrettyPrinting().create();

  @Override
  public void run(Checksum sum) {
    String json = gson.toJson(orders, ORDERS.getType());
    sum.add(json);
    sum.add(gson.fromJson(json, ORDERS).equals(orders) ? 1 : 0);
    JsonElement tree = JsonParser.parseString(json);
    for (JsonElement order : tree.getAsJsonArray()) {
      sum.add(order.getAsJsonObject().get("discount").getAsDouble());
    }
    sum.add(tree.toString());
  }
}
