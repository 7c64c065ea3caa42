// The inline tree: every call, what became of it, and why.
tenon.inlining = (() => {
  const { h } = tenon.dom;
  const { places, widgets, words } = tenon;
  const TONES = { inlined: "good", intrinsic: "good", called: "warn", dispatched: "warn" };
  const RARE = 0.01;
  const INDENT = 18;

  /** A call that stays is no worry if it hardly runs. */
  const tone = ({ fate, frequency }) =>
    TONES[fate] === "warn" && frequency < RARE ? "plain" : (TONES[fate] ?? "plain");

  /** Hides the rows below each one that is folded. */
  function refresh(calls, rows) {
    let foldedAt = Number.POSITIVE_INFINITY;
    calls.forEach(({ depth }, index) => {
      const row = rows[index];
      row.hidden = depth > foldedAt;
      if (!row.hidden) {
        const folded = row.querySelector("button")?.ariaExpanded === "false";
        foldedAt = folded ? depth : Number.POSITIVE_INFINITY;
      }
    });
  }

  function view(compilation) {
    const { calls } = compilation;
    if (calls.length === 0) {
      return widgets.empty("No call was considered for inlining.");
    }
    const fold = ({ currentTarget: button }) => {
      button.ariaExpanded = button.ariaExpanded === "false";
      refresh(calls, rows);
    };
    const rows = calls.map((call, index) =>
      h(
        "tr",
        { "data-depth": call.depth },
        h(
          "td.callee",
          { style: { paddingLeft: `${INDENT * (call.depth + 0.5)}px` } },
          calls[index + 1]?.depth > call.depth
            ? h("button.fold", { "aria-expanded": "true", "aria-label": "Fold", click: fold })
            : h("span.fold"),
          widgets.methodName(call.callee),
        ),
        h("td", widgets.badge(tone(call), call.fate)),
        h("td", call.reason.replace(/^(not )?inlined: /, "")),
        h("td.number", words.count(call.size)),
        h("td.number", words.frequency(call.frequency)),
        h("td", places.tag(compilation, call.at)),
      ),
    );
    const head = h(
      "tr",
      ["Callee", "Fate", "Reason"].map((name) => h("th", name)),
      ["Bytes", "Runs"].map((name) => h("th.number", name)),
      h("th", "Called at"),
    );
    return h("div.scroll", h("table.list.tree", h("thead", head), h("tbody", rows)));
  }

  return { view };
})();
