// The machine IR after a target's pass, and the list of passes beside it.
tenon.passes = (() => {
  const { h } = tenon.dom;
  const { route, widgets } = tenon;
  const LINE_HEIGHT = 20;

  const isHeading = (text) => /^\S/.test(text);

  /** Machine instructions have no ids, so a line is new if the pass before had no more like it. */
  function compare(before, after) {
    const left = new Map();
    for (const text of before) {
      left.set(text, (left.get(text) ?? 0) + 1);
    }
    return after.map((text) => {
      const isNew = !left.get(text);
      left.set(text, isNew ? 0 : left.get(text) - 1);
      return { text, isNew };
    });
  }

  /** For each pass: its lines, and whether it changed any. The first has none that are new. */
  function stages(compilation) {
    let before;
    compilation.passStages ??= compilation.passes.map(({ step, text, missing }) => {
      const after = text?.trimEnd().split("\n") ?? before ?? [];
      const lines = compare(before ?? after, after);
      before = missing ? before : after;
      return { step, missing, lines, idle: !text };
    });
    return compilation.passStages;
  }

  /** The pass that the address names. The first is the usual one. */
  function chosenPass(compilation) {
    const pass = Number(route.current().pass);
    return compilation.passes[pass] ? pass : 0;
  }

  function link({ step, lines, idle }, pass, chosen) {
    const added = lines.filter((line) => line.isNew).length;
    return h(
      idle ? "a.idle" : "a",
      route.link({ pass }),
      { "aria-current": pass === chosen && "step" },
      h("span.step", step),
      added > 0 && h("small.plus", `+${added}`),
    );
  }

  function row({ text, isNew }) {
    return h(
      `div.line.${isHeading(text) ? "heading" : "code"}.${isNew ? "added" : "same"}`,
      h("span.mark", isNew && "+"),
      h("code", isHeading(text) ? h("b", text) : text.trimStart()),
    );
  }

  function blocks(lines) {
    const all = [];
    for (const line of lines) {
      if (all.length === 0 || isHeading(line.text)) {
        all.push([]);
      }
      all.at(-1).push(line);
    }
    return all.map((rows) =>
      h(
        "div.block",
        { style: { containIntrinsicHeight: `auto ${rows.length * LINE_HEIGHT}px` } },
        rows.map(row),
      ),
    );
  }

  function view(compilation) {
    if (compilation.passes.length === 0) {
      return widgets.empty("No pass has shown its machine IR.");
    }
    const chosen = chosenPass(compilation);
    const { step, missing, lines, idle } = stages(compilation)[chosen];
    const links = stages(compilation).map((stage, pass) => link(stage, pass, chosen));
    return h(
      "div.staged",
      h("nav.phases", { "aria-label": "Passes" }, links),
      h(
        "section",
        h(
          "div.tools",
          h("b", `After ${step}`),
          h("span.faint.wide", idle && !missing && "It changed nothing."),
          h("small.legend", h("span.added", "+ new or changed")),
        ),
        missing ? widgets.empty(missing) : h("div.scroll.text", blocks(lines)),
      ),
    );
  }

  return { chosenPass, view };
})();
