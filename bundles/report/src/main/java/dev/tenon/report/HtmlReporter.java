package dev.tenon.report;

import dev.tenon.plugin.Reporter;
import java.io.IOException;
import org.osgi.service.component.annotations.Component;

/** Opens a {@link Run} for each process that asks for a report. */
@Component(service = Reporter.class)
public final class HtmlReporter implements Reporter {
  /** Made by the component runtime. */
  public HtmlReporter() {}

  @Override
  public Report open(Request request) throws IOException {
    return new Run(request, Limits.USUAL);
  }
}
