// The IR after a phase as text, and the list of phases beside it.
tenon.ir = (() => {
  const { h } = tenon.dom;
  const { diff, route, widgets, words } = tenon;
  const TOKEN = /&?"(?:[^"\\]|\\.)*"|[%!^&]?[\w$.:]*[\w$]/g;
  const MARKS = { added: "+", removed: "−", changed: "~", moved: "→" };
  const LINE_HEIGHT = 20;

  function token(compilation, line, word, isOp) {
    if (/^%\d+$/.test(word)) {
      return h("span.value", { "data-value": word.slice(1) }, word);
    }
    if (word === line.block) {
      return h("b.label", word);
    }
    if (isOp) {
      return h("span.op", { "data-value": line.id }, word);
    }
    if (line.to?.some(([target]) => target === word)) {
      return h("a.label", { "data-block": word }, word);
    }
    if (word.startsWith("&")) {
      return h("span.literal", { title: compilation.objects.get(word) }, word);
    }
    if (/^(\d|(null|true|false)\b)/.test(word)) {
      return h("span.literal", word);
    }
    return /^[!^"]/.test(word) ? h("span.faint", word) : word;
  }

  /** A piece of a line in colours. `start` is where the piece lies in the line's own text. */
  function colour(compilation, line, text, start) {
    const opAt = line.id === undefined ? -1 : (line.text.match(/^%.*? = /)?.[0].length ?? 0);
    const parts = [];
    let done = 0;
    for (const { 0: word, index } of text.matchAll(TOKEN)) {
      parts.push(text.slice(done, index), token(compilation, line, word, start + index === opAt));
      done = index + word.length;
    }
    return [parts, text.slice(done)];
  }

  function content(compilation, line) {
    if (!line.old || line.old.text === line.text) {
      return colour(compilation, line, line.text, 0);
    }
    let start = 0;
    return diff.words(line.old.text, line.text).map(({ text, status }) => {
      if (status === "removed") {
        return h("del", colour(compilation, line, text, Number.NaN));
      }
      const parts = colour(compilation, line, text, start);
      start += text.length;
      return status === "added" ? h("ins", parts) : parts;
    });
  }

  /** One line, marked with what happened to it. */
  function row(compilation, line, ...more) {
    const kind = line.block !== undefined ? "heading" : line.id === undefined ? "state" : "code";
    const title = line.status === "moved" ? `moved from ${line.old.home}` : line.status;
    return h(
      `div.line.${kind}.${line.status}`,
      { "data-id": line.id },
      h("span.mark", { title }, MARKS[line.status]),
      h("code", content(compilation, line)),
      more,
    );
  }

  /** For each stage, how many instructions it has, and how many lines have each status. */
  function tallies(compilation) {
    compilation.tallies ??= compilation.stages.map((_, stage) => {
      const tally = { size: 0, added: 0, removed: 0, changed: 0, moved: 0, same: 0 };
      for (const line of diff.ofStage(compilation, stage, false).flatMap((block) => block.rows)) {
        tally[line.status]++;
        tally.size += line.id !== undefined && line.status !== "removed" ? 1 : 0;
      }
      return tally;
    });
    return compilation.tallies;
  }

  function phases(compilation, chosen) {
    const link = (tally, stage) => {
      const { step, missing } = compilation.stages[stage];
      const altered = tally.changed + tally.moved;
      const idle = missing || (stage > 0 && tally.added + tally.removed + altered === 0);
      return h(
        idle ? "a.idle" : "a",
        route.link({ stage, block: null }),
        { "aria-current": stage === chosen && "step" },
        h("span.step", step),
        tally.added > 0 && h("small.plus", `+${tally.added}`),
        tally.removed > 0 && h("small.minus", `−${tally.removed}`),
        altered > 0 && h("small.tilde", `~${altered}`),
      );
    };
    return h("nav.phases", { "aria-label": "Phases" }, tallies(compilation).map(link));
  }

  /** The stage that the address names. The first is the usual one. */
  function chosenStage(compilation) {
    const stage = Number(route.current().stage);
    return compilation.stages[stage] ? stage : 0;
  }

  /** The frame of a view of one stage. `draw` gives its tools and its body. */
  function staged(compilation, draw) {
    if (compilation.stages.length === 0) {
      return widgets.empty("No phase has finished, so there is no IR.");
    }
    const stage = chosenStage(compilation);
    const { step, missing } = compilation.stages[stage];
    const { tools, body } = missing ? { body: widgets.empty(missing) } : draw(stage);
    const size = !missing && words.counted(tallies(compilation)[stage].size, "instruction");
    return h(
      "div.staged",
      phases(compilation, stage),
      h(
        "section",
        h("div.tools", h("b", `After ${step}`), h("span.faint.wide", size), tools),
        body,
      ),
    );
  }

  function block(compilation, { label, rows }) {
    let last;
    const line = (each) => {
      const tag = tenon.places.tag(compilation, each.at);
      const fresh = tag && tag.title !== last;
      last = tag ? tag.title : last;
      return row(compilation, each, fresh && tag);
    };
    return h(
      "div.block",
      {
        "data-label": label,
        style: { containIntrinsicHeight: `auto ${rows.length * LINE_HEIGHT}px` },
      },
      rows.map(line),
    );
  }

  function onlyChanges(blocks) {
    return blocks
      .filter(({ rows }) => rows.some((line) => line.status !== "same"))
      .map(({ label, rows }) => ({
        label,
        rows: rows.filter((line) => line.status !== "same" || line.block !== undefined),
      }));
  }

  function view(compilation) {
    const settings = route.current();
    return staged(compilation, (stage) => {
      const all = diff.ofStage(compilation, stage, "states" in settings);
      const blocks = "changes" in settings ? onlyChanges(all) : all;
      return {
        tools: [
          h(
            "small.legend",
            Object.entries(MARKS).map(([status, mark]) => h(`span.${status}`, `${mark} ${status}`)),
          ),
          widgets.toggle("changes", "Only changes"),
          widgets.toggle("states", "Frame states"),
        ],
        body: h(
          "div.scroll.text",
          blocks.map((each) => block(compilation, each)),
          blocks.length === 0 && widgets.empty("Nothing has changed."),
        ),
      };
    });
  }

  return { row, chosenStage, staged, view };
})();
