package dev.tenon.bench.workloads.apps;

import dev.tenon.bench.workloads.Checksum;
import dev.tenon.bench.workloads.Prose;
import dev.tenon.bench.workloads.Workload;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.safety.Cleaner;
import org.jsoup.safety.Safelist;
import org.jsoup.select.Evaluator;
import org.jsoup.select.QueryParser;

/** Jsoup parses sloppy HTML, queries it, cleans it and prints it: state machines and trees. */
public final class HtmlPages implements Workload {
  /** Parsed once, since each query leaves a thread-local value that holds its last document. */
  private final List<Evaluator> queries =
      Stream.of(
              "div.post > p a[href^=/ka]", "table tr:nth-child(2n) td", "li:contains(ro)", "h2 + p")
          .map(QueryParser::parse)
          .toList();

  private final String page;

  public HtmlPages() {
    Prose prose = new Prose(new Random(5));
    StringBuilder html = new StringBuilder("<!doctype html><title>Posts</title>");
    for (int post = 0; post < 300; post++) {
      html.append("<div class='post %s' id=p%s>".formatted(prose.word(), post))
          .append("<h2>%s</h2><p>%s &amp; ".formatted(prose.words(3), prose.words(25)))
          .append("<a href=\"/%s\" onclick='go()'>%s</a>".formatted(prose.word(), prose.word()))
          .append(" <b>%s <i>%s</b> &eacute;</i>".formatted(prose.word(), prose.words(4)))
          .append(
              (post % 3 == 0
                      ? "<table><tr><td>%s<td>1<tr><td>%s<td>2</table>"
                      : "<ul><li>%s<li>%s</ul><!-- end --><br>")
                  .formatted(prose.words(2), prose.words(5)))
          .append("</div>\n");
    }
    page = html.toString();
  }

  @Override
  public void run(Checksum sum) {
    Document document = Jsoup.parse(page);
    for (Evaluator query : queries) {
      for (Element element : document.select(query)) {
        sum.add(element.text());
      }
    }
    sum.add(new Cleaner(Safelist.relaxed()).clean(document).outerHtml());
  }
}
