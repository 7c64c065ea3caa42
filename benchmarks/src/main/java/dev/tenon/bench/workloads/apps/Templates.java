package dev.tenon.bench.workloads.apps;

import dev.tenon.bench.workloads.Checksum;
import dev.tenon.bench.workloads.Workload;
import freemarker.core.HTMLOutputFormat;
import freemarker.template.Configuration;
import freemarker.template.Template;
import freemarker.template.TemplateException;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** FreeMarker renders invoices: it walks a syntax tree, reflects and formats numbers. */
public final class Templates implements Workload {
  private static final String PAGE =
      """
      <#macro cell kind><td class="${kind}"><#nested></td></#macro>
      <#function price line><#return line.cents * line.quantity / 100></#function>
      <#list orders as order>
        <h2>${order.id?c}: ${order.customer?capitalize} (${order.status?lower_case})</h2>
        <#assign total = 0>
        <table>
        <#list order.lines?sort_by("cents") as line>
          <#assign total += price(line)>
          <tr class="${line?item_parity}">
            <@cell "text">${line.article?truncate(24)}</@cell>
            <@cell "number">${price(line)?string("#,##0.00")}</@cell>
            <@cell "text">${line.tags?filter(tag -> tag?length gt 3)?join(", ", "none")}</@cell>
          </tr>
        </#list>
        </table>
        <#if order.discount gt 0.2>Only ${total * (1 - order.discount)}<#else>${total}</#if>
      </#list>
      """;

  private final List<Order> orders = Order.sample(400);
  private final Template template;

  public Templates() throws IOException {
    Configuration configuration = new Configuration(Configuration.VERSION_2_3_34);
    configuration.setLocale(Locale.US);
    configuration.setOutputFormat(HTMLOutputFormat.INSTANCE);
    template = new Template("invoices", PAGE, configuration);
  }

  @Override
  public void run(Checksum sum) throws IOException, TemplateException {
    StringWriter page = new StringWriter();
    template.process(Map.of("orders", orders), page);
    sum.add(page.toString());
  }
}
