// A compilation's figures, what its checks found, its remarks by source line, and its times.
tenon.overview = (() => {
  const { h } = tenon.dom;
  const { places, widgets, words } = tenon;

  function cards(compilation, entry) {
    const own = [
      { name: "Bytecode", value: entry.bytecodes, comment: "bytes, inlined ones too" },
      { name: "Machine code", value: entry.codeBytes, comment: "bytes" },
    ];
    return h("div.cards", [...own, ...compilation.figures].map(widgets.card));
  }

  function check({ step, errors, warnings }) {
    return h(
      "div.check",
      h("b", step),
      errors.length + warnings.length === 0 && widgets.badge("good", "no findings"),
      errors.length > 0 && widgets.badge("bad", words.counted(errors.length, "error")),
      warnings.length > 0 && widgets.badge("warn", words.counted(warnings.length, "warning")),
      errors.map((text) => widgets.notice("bad", text)),
      warnings.map((text) => widgets.notice("warn", text)),
    );
  }

  function remark(compilation, { kind, cost, step, at, message, frequency }) {
    const chain = places.chain(compilation, at);
    const tone = cost
      ? "warn"
      : /-removed|loop-(vectorized|transformed)/.test(kind)
        ? "good"
        : "plain";
    return h(
      "div.remark",
      h("div", widgets.badge(tone, kind.replaceAll("-", " "))),
      h(
        "div",
        message,
        chain.length > 1 &&
          h(
            "small.faint.within",
            `in ${words.method(chain[0].name).name}, `,
            places.tag(compilation, at),
          ),
      ),
      h("small.faint", { title: "for each call" }, words.frequency(frequency)),
      h("small.faint", step),
    );
  }

  /** The remarks under the lines of the compiled method itself that lead to them. */
  function byLine(compilation, remarks) {
    const lines = new Map();
    for (const each of remarks) {
      const place = places.chain(compilation, each.at).at(-1);
      const label = place ? places.label(place) : "The whole method";
      lines.set(label, lines.get(label) ?? { label, place, remarks: [] });
      lines.get(label).remarks.push(each);
    }
    const rank = ({ place }) => (place ? (place.line < 0 ? place.bci : place.line) : -1);
    return [...lines.values()]
      .sort((first, second) => rank(first) - rank(second))
      .map(({ label, place, remarks }) =>
        h(
          "div.remarks",
          h("h3", h("span.place", label), place && places.text(place)),
          remarks.map((each) => remark(compilation, each)),
        ),
      );
  }

  function view(compilation, entry) {
    const settings = tenon.route.current();
    const remarks = compilation.remarks.filter(({ kind, cost }) =>
      "costs" in settings ? cost : kind !== "detail" || "details" in settings,
    );
    const tools = [widgets.toggle("costs", "Only costs"), widgets.toggle("details", "Details")];
    return h(
      "div.scroll.padded",
      cards(compilation, entry),
      h(
        "div.columns",
        h(
          "div",
          compilation.checks.length > 0 &&
            h("div.panel", h("h2", "Validator"), compilation.checks.map(check)),
          h(
            "div.panel",
            h("h2", h("span.wide", "Remarks"), tools),
            remarks.length > 0 ? byLine(compilation, remarks) : widgets.empty("None."),
          ),
        ),
        h(
          "div.panel",
          h("h2", h("span.wide", "Time by phase"), words.time(entry.nanoseconds)),
          widgets.times(compilation.times),
        ),
      ),
    );
  }

  return { view };
})();
