package dev.tenon.itests.report;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.code.Findings;
import dev.tenon.code.MachineCode;
import dev.tenon.code.MachineIr;
import dev.tenon.code.Site;
import dev.tenon.explain.CallRemark;
import dev.tenon.explain.CompilationRecord;
import dev.tenon.explain.CompilationRecord.Call;
import dev.tenon.explain.CompilationRecord.Note;
import dev.tenon.explain.CompilationRecord.Outcome;
import dev.tenon.explain.Place;
import dev.tenon.explain.Remark;
import dev.tenon.ir.Function;
import dev.tenon.ir.text.IrParser;
import dev.tenon.platform.Json;
import dev.tenon.plugin.CodeUnit;
import dev.tenon.plugin.Reporter;
import dev.tenon.report.HtmlReporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page on made-up compilations: very many, very large, oddly named, or damaged. */
class PageTest {
  private static final String MARKUP =
      "</script><img src=x onerror='globalThis.ran = true'>\"\\ &amp; ${x} \u2028 😀";

  @TempDir static Path profile;
  @TempDir Path directory;
  private static Browser browser;

  @BeforeAll
  static void startTheBrowser() throws IOException {
    browser = new Browser(profile);
  }

  @AfterAll
  static void closeTheBrowser() throws IOException {
    browser.close();
  }

  private Reporter.Report open(String title) throws IOException {
    return new HtmlReporter()
        .open(new Reporter.Request(directory, title, List.of(), List.of(), _ -> "", _ -> {}));
  }

  private void show(String hash) throws IOException {
    browser.open(directory.resolve("index.html"), hash);
  }

  /** Goes to another address of the page that is open. */
  private static void go(String hash) throws IOException {
    browser.read("all('#page > div')[0].remove(), location.hash = " + Json.quote(hash));
    browser.expect(1, "all('#page > div').length");
  }

  private static Function parse(String text) {
    return IrParser.parse(text).getFirst();
  }

  private static Function small() {
    return parse("func @f(%x: i32) -> i32 {\n %y = add %x, 1\n return %y\n}");
  }

  /** So many blocks in a row, each of which may leave. */
  private static Function chain(int blocks) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < blocks; i++) {
      text.append("n%d:\n branch %%c, n%d, out\n".formatted(i, i + 1));
    }
    return parse(
        "func @f(%%c: i1) {\n jump n0\n%sn%d:\n jump out\nout:\n return\n}"
            .formatted(text, blocks));
  }

  /** One compilation, in which every text but the method's name is the same. */
  private static void add(
      Reporter.Report report, String method, Function function, String text, int bytecodes) {
    Reporter.Trace trace = report.trace();
    trace.begun(function);
    end(trace, method, function, text, bytecodes);
  }

  private static void end(
      Reporter.Trace trace, String method, Function function, String text, int bytecodes) {
    trace.afterPhase(text, function);
    CodeUnit unit = new CodeUnit(function, function.compilation().machine());
    List<Site> sites = List.of(new Site.Mark(0, text), new Site.Note(0, text));
    unit.put(MachineCode.class, new MachineCode(new byte[1], 0, sites, Map.of()));
    unit.put(Findings.class, new Findings(List.of(text), List.of(text)));
    unit.put(MachineIr.class, () -> text);
    trace.afterPass(text, unit);
    Place place = new Place(method, text, 1, 0, null);
    trace.ended(
        new CompilationRecord(
            method,
            1,
            place,
            1,
            Outcome.COMPILED,
            text,
            List.of(text),
            1,
            Map.of(text, 1L),
            bytecodes,
            1,
            List.of(new Note(Remark.Kind.NOTE, text, place, text, Double.NaN)),
            List.of(new Call(place, method, 1, CallRemark.Fate.CALLED, text, 1))));
  }

  @Test
  void fiveThousandMethodsAreListedAndLoadedOneAtATime() throws IOException {
    Reporter.Report report = open("many");
    Function function = small();
    for (int i = 1; i <= 5000; i++) {
      add(report, "p.Many::m" + i + "(I)I", function, "step", i);
    }
    show("");
    browser.expect("5,000 of 5,000", "text('.tally')");
    browser.expect(100, "all('.methods tbody tr').length");
    browser.click(".more", "Show more");
    browser.expect(200, "all('.methods tbody tr').length");
    browser.click("th button", "Bytecode");
    browser.expect("Many::m5000", "all('.methods b')[0].textContent");
    browser.click("input", "");
    browser.type("many m4321(");
    browser.expect("Many::m4321", "text('.methods b')");
    browser.press("Enter");
    browser.expectText("Many::m4321", "h1");
    List<String> loaded =
        browser.requests().stream().filter(url -> url.contains("/methods/")).toList();
    assertEquals(List.of(directory.toUri() + "tenon-run-1/methods/4321.js"), loaded);
    browser.read("history.back()");
    browser.expect("Many::m4321", "text('.methods b')");
  }

  @Test
  void theProgramsMethodsComeBeforeTheJdksUntilAColumnIsChosen() throws IOException {
    Reporter.Report report = open("mixed");
    for (String type : List.of("java.util.A", "javafx.B", "jdk.internal.C", "D")) {
      add(report, type + "::m()V", small(), "step", 1);
    }
    show("");
    browser.expect("B::m|D::m|A::m|C::m", "text('.methods b')");
    browser.click("th button", "#");
    browser.expect("A::m|B::m|C::m|D::m", "text('.methods b')");
  }

  @Test
  void aPassWhoseMachineIrCannotBeShownCostsOnlyItsOwnPage() throws IOException {
    Reporter.Trace trace = open("passes").trace();
    Function function = small();
    trace.begun(function);
    CodeUnit unit = new CodeUnit(function, function.compilation().machine());
    unit.put(MachineIr.class, () -> "b0:\n  one\n");
    trace.afterPass("first", unit);
    unit.put(MachineIr.class, () -> List.<String>of().getFirst());
    trace.afterPass("broken", unit);
    unit.put(MachineIr.class, () -> "b0:\n  one\n  one\n");
    trace.afterPass("twice", unit);
    unit.put(MachineIr.class, () -> "x".repeat(5 << 20));
    trace.afterPass("huge", unit);
    end(trace, "p.A::m()V", function, "last", 1);
    show("n=1&tab=passes&pass=1");
    browser.expectText("NoSuchElementException", ".empty");
    browser.press("]");
    browser.expect("b0:|one / one", "text('.text .same code') + ' / ' + text('.text .added code')");
    browser.press("]");
    browser.expectText("too large", ".empty");
  }

  @Test
  void everyTextStaysText() throws IOException {
    String name = "<img src=x onerror='globalThis.ran = true'>";
    Function function =
        parse("class \"%s\"\nfunc @f(%%x: ref[\"%1$s\"]) {\n return\n}".formatted(name));
    add(open(MARKUP), MARKUP + "::" + MARKUP + "(L" + name + ";)V", function, MARKUP, 1);
    Map<String, List<String>> places =
        Map.of(
            "", List.of("#top", ".methods a", ".times"),
            "n=1", List.of("h1", ".masthead .notice", ".check .notice", ".remark", ".remarks h3"),
            "n=1&tab=inlining", List.of(".callee", ".tree .place"),
            "n=1&tab=ir&value=1", List.of(".phases", ".tools", ".follow"),
            "n=1&tab=graph", List.of(".phases"),
            "n=1&tab=passes", List.of(".phases", ".tools", ".text"),
            "n=1&tab=code", List.of(".machine", ".comment"));
    show("n=1&tab=ir");
    browser.expectText(name, ".text");
    for (Map.Entry<String, List<String>> page : new TreeMap<>(places).entrySet()) {
      go(page.getKey());
      for (String selector : page.getValue()) {
        browser.expectText(MARKUP, selector);
      }
      browser.expect("0 undefined", "all('img').length + ' ' + globalThis.ran");
    }
  }

  @Test
  void aLargeGraphIsDrawnInParts() throws IOException {
    add(open("large"), "A::f()V", chain(820), "step", 1);
    show("n=1&tab=graph");
    browser.expect(400, "all('.node').length");
    browser.click(".tools a", "later");
    browser.expectText("blocks 401–800 of 823", ".tools");
    browser.click(".node a", "out");
    browser.expectText("return", ".node.pointed");
  }

  @Test
  void theNextPhaseOpensWhereTheReaderWas() throws IOException {
    Function function = chain(200);
    Reporter.Trace trace = open("two").trace();
    trace.begun(function);
    trace.afterPhase("first", function);
    end(trace, "A::f()V", function, "second", 1);
    show("n=1&tab=ir");
    String distance =
        "Math.abs(all('[data-label=n99]')[0].getBoundingClientRect().top"
            + " - all('.text')[0].getBoundingClientRect().top) < 60";
    browser.read("all('[data-label=n99]')[0].scrollIntoView()");
    browser.press("]");
    browser.expectText("After second", ".tools");
    browser.expect(true, distance);
  }

  @Test
  void anEmptyOrDamagedReportSaysSo() throws IOException {
    Reporter.Report report = open("damaged");
    show("");
    browser.expectText("Nothing was compiled", ".empty");
    for (int i = 0; i < 101; i++) {
      add(report, "A::f()V", small(), "step", 1);
    }
    Files.delete(directory.resolve("tenon-run-1/methods/1.js"));
    Files.delete(directory.resolve("tenon-run-1/list/1.js"));
    show("");
    browser.expectText("list/1.js of this report is missing", ".notice");
    browser.expect("100 of 100", "text('.tally')");
    go("n=1");
    browser.expectText("methods/1.js of this report is missing", ".notice");
    go("n=777");
    browser.expectText("no compilation 777", ".notice");
    go("n=2&tab=constructor&stage=length&value=x&sort=%&block=]");
    browser.expect("Overview", "text('.tabs [aria-current]')");
    go("n=2&tab=ir&stage=length&value=99999&block=]");
    browser.expectText("After step", ".tools");
  }

  @Test
  void linesAreMatchedAcrossStages() throws IOException {
    open("empty");
    show("");
    browser.expect(
        "a: same, one changed, two removed / b: removed, three removed / c: same, four moved,"
            + " five added",
        """
        (() => {
          const stage = (blocks) => Object.entries(blocks).flatMap(([home, lines]) => [
            {block: home, text: home + ":", home},
            ...lines.map(([id, text]) => ({id, text, home}))]);
          const before = stage({a: [[1, "1"], [2, "two"]], b: [[3, "three"], [4, "four"]], c: []});
          const after = stage({a: [[1, "one"]], c: [[4, "four"], [5, "five"]]});
          return tenon.diff.compare(before, after)
            .map(({rows}) => rows.map((it) => it.text + " " + it.status).join(", ")).join(" / ");
        })()""");
    browser.expect(
        "same:%3 = add |removed:%1|added:%12|same:, 7",
        """
        tenon.diff.words("%3 = add %1, 7", "%3 = add %12, 7")
          .map((it) => it.status + ":" + it.text).join("|")""");
  }

  /** The graphs are seeded, and have loops of every kind. */
  @Test
  void noBlockOfADrawingIsCoveredOrCrossed() throws IOException {
    open("empty");
    show("");
    browser.expect(
        "",
        """
        (() => {
          let state = 1;
          const random = (bound) => (state = (state * 48271) % 2147483647) % bound;
          const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
          for (let graph = 0; graph < 20; graph++) {
            const boxes = Array.from({length: 1 + random(16)},
              () => ({width: 40 + random(200), height: 20 + random(90)}));
            const edges = boxes.slice(1).flatMap((_, i) => [
              {from: random(i + 1), to: i + 1, share: 0.5, turn: 0.25},
              {from: i + 1, to: 1 + random(boxes.length - 1), share: 0.5, turn: 0.75},
            ]).sort((a, b) => a.from - b.from);
            const {corners, paths, width, height} = tenon.layout.arrange(boxes, edges);
            const placed = boxes.map((box, i) => ({...box, ...corners[i]}));
            const meet = (a, b) => a.x + 2 < b.x + b.width && b.x + 2 < a.x + a.width
              && a.y + 2 < b.y + b.height && b.y + 2 < a.y + a.height;
            const inside = (a) => a.x >= 0 && a.y >= 0 && a.x + a.width <= width
              && a.y + a.height <= height;
            if (placed.some((a) => !inside(a) || placed.some((b) => a !== b && meet(a, b)))) {
              return `a block of graph ${graph} is covered`;
            }
            for (const [i, {steps}] of paths.entries()) {
              path.setAttribute("d", steps);
              const length = path.getTotalLength();
              const at = (far) => path.getPointAtLength(far);
              const [end, target] = [at(length), placed[edges[i].to]];
              if (!meet({x: end.x, y: end.y + 5, width: 0, height: 0}, target)) {
                return `edge ${i} of graph ${graph} misses its block`;
              }
              for (let far = 0; far < length; far += 30) {
                const {x, y} = at(far);
                if (placed.some((box) => meet({x, y, width: 0, height: 0}, box))) {
                  return `edge ${i} of graph ${graph} crosses a block`;
                }
              }
            }
          }
          return "";
        })()""");
  }
}
