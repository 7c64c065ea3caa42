// Follows one value through the phases, across replacements, and into the machine code.
tenon.follow = (() => {
  const { h } = tenon.dom;
  const { diff, route, words } = tenon;
  const MOST_EVENTS = 40;

  const idOf = (name) => (/^%\d+$/.test(name) ? Number(name.slice(1)) : undefined);

  const opOf = (line) => line.text.match(/^(?:%.*? = )?(\S*)/)[1];

  /**
   * The ids of what a stage has built like the given lines: for the same bytecode, and with the same
   * op or its vector form. So a value is followed into the copies of a loop.
   */
  function likes(originals, before, after) {
    const old = new Set(before.map((line) => line.id));
    const isLike = (line, original) =>
      line.at === original.at && opOf(line).includes(opOf(original).split(".")[0]);
    const models = new Map(originals.map((line) => [`${line.at} ${opOf(line)}`, line]));
    return after
      .filter((line) => line.at !== undefined && !old.has(line.id))
      .filter((line) => [...models.values()].some((original) => isLike(line, original)))
      .map((line) => line.id);
  }

  /**
   * The value, those that it has replaced, and those that replace or copy it. Each id comes with
   * the stage from which on it matters.
   */
  function family(compilation, id) {
    const earlier = new Map([[id, 0]]);
    for (const [old, name] of compilation.stages.flatMap((it) => it.replaced ?? []).reverse()) {
      if (earlier.has(idOf(name))) {
        earlier.set(old, 0);
      }
    }
    const later = new Map([[id, 0]]);
    let before = [];
    compilation.stages.forEach(({ replaced = [] }, stage) => {
      const after = diff.lines(compilation, stage, false);
      const originals = before.filter((line) => later.has(line.id));
      const heirs = replaced.filter(([old]) => later.has(old)).map(([, name]) => idOf(name));
      for (const next of [...heirs, ...likes(originals, before, after)]) {
        if (next !== undefined && !later.has(next)) {
          later.set(next, stage);
        }
      }
      before = after;
    });
    return new Map([...earlier, ...later]);
  }

  /** By id, the lines that define members of the family in a stage. */
  function definitions(compilation, stage, members) {
    const found = new Map();
    for (const line of diff.lines(compilation, stage, false)) {
      const ids =
        line.block === undefined
          ? [line.id]
          : [...line.text.matchAll(/%(\d+): /g)].map(([, id]) => Number(id));
      for (const id of ids.filter((it) => members.get(it) <= stage)) {
        found.set(id, line);
      }
    }
    return found;
  }

  /** For each stage that did something to the family, `{stage, events}`. */
  function history(compilation, members) {
    const steps = [];
    let before = new Map();
    compilation.stages.forEach(({ runs, replaced }, stage) => {
      if (!runs) {
        return;
      }
      const after = definitions(compilation, stage, members);
      const successors = new Map(replaced);
      const events = [];
      for (const [id, line] of before) {
        if (!after.has(id)) {
          const what = successors.has(id) ? `replaced by ${successors.get(id)}` : "removed";
          events.push({ what, line: { ...line, status: "removed" } });
        }
      }
      for (const [id, line] of after) {
        const old = before.get(id);
        if (!old) {
          const what = `${members.get(id) > 0 ? "goes on" : "made"} in ${line.home}`;
          events.push({ what, line: { ...line, status: "added" } });
        } else if (old.home !== line.home) {
          events.push({ what: `moved to ${line.home}`, line: { ...line, old, status: "moved" } });
        } else if (old.text !== line.text) {
          events.push({ what: "changed", line: { ...line, old, status: "changed" } });
        }
      }
      if (events.length > 0) {
        steps.push({ stage, events });
      }
      before = after;
    });
    return { steps, survives: before.size > 0 };
  }

  function step(compilation, { stage, events }) {
    const { tab } = route.current();
    const link = route.link({ tab: tab === "graph" ? tab : "ir", stage, block: null });
    const event = ({ what, line }) =>
      h("div.event", h("small.faint", what), tenon.ir.row(compilation, line));
    return h(
      "li",
      h("a", link, compilation.stages[stage].step),
      events.slice(0, MOST_EVENTS).map(event),
      events.length > MOST_EVENTS &&
        h("small.faint", `and ${words.count(events.length - MOST_EVENTS)} more`),
    );
  }

  function ending(compilation, members) {
    const rows = compilation.code.filter((row) => members.has(row.id));
    return h(
      "li",
      h("a", route.link({ tab: "code" }), "machine code"),
      rows.slice(0, MOST_EVENTS).map((row) => h("div.event", h("code", row.text || row.bytes))),
      rows.length === 0 && h("div.event", h("small.faint", "no instruction of its own")),
    );
  }

  /** The side panel for a value. */
  function panel(compilation, id, members) {
    const { steps, survives } = history(compilation, members);
    const at = steps.flatMap(({ events }) => events).find(({ line }) => line.id === id)?.line.at;
    const [place] = tenon.places.chain(compilation, at);
    const traced = compilation.code.some((row) => row.id !== undefined);
    return h(
      "aside.follow",
      h("h2", `Following %${id}`, h("a.close", route.link({ value: null }), { title: "Esc" }, "×")),
      place && h("p", tenon.places.tag(compilation, at), tenon.places.text(place)),
      h(
        "ol",
        steps.map((each) => step(compilation, each)),
        survives && traced && ending(compilation, members),
      ),
    );
  }

  return { family, panel };
})();
