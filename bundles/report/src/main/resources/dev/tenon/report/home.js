// The first page: the list of compilations, and what they took together.
tenon.home = (() => {
  const { h } = tenon.dom;
  const { route, widgets, words } = tenon;
  const PAGE = 100;
  const COLUMNS = new Map([
    ["number", "#"],
    ["method", "Method"],
    ["outcome", "Outcome"],
    ["costs", "Costs"],
    ["bytecodes", "Bytecode"],
    ["codeBytes", "Code"],
    ["nanoseconds", "Time"],
  ]);
  const TEXTS = ["method", "outcome"];
  const JDK = /^(java|javax|jdk|sun|com\.sun)\./;

  /** Each word of the query must be there. A `*` stands for any text, as in a pattern. */
  function matches(text, query) {
    return query.split(/\s+/).every((word) => {
      let from = 0;
      return word.split("*").every((piece) => {
        const found = text.indexOf(piece, from);
        from = found + piece.length;
        return found >= 0;
      });
    });
  }

  function chosen(entries) {
    const { q = "", sort } = route.current();
    const query = q.toLowerCase();
    const found = entries.filter((entry) => {
      entry.searched ??= [entry.method, entry.outcome, entry.reason]
        .concat(entry.loop ? "osr" : "", entry.retried ? "retried" : "")
        .join(" ")
        .toLowerCase();
      return matches(entry.searched, query);
    });
    if (!COLUMNS.has(sort)) {
      // The program's own methods would be lost among the JDK's.
      return found.sort((a, b) => JDK.test(a.method) - JDK.test(b.method) || a.number - b.number);
    }
    const sign = sort === "number" || TEXTS.includes(sort) ? 1 : -1;
    return found.sort((a, b) => sign * (Number(a[sort] > b[sort]) - (a[sort] < b[sort])));
  }

  function row(entry) {
    const { q, sort } = route.current();
    return h(
      "tr",
      h("td.number.faint", words.count(entry.number)),
      h(
        "td.wide.clipped",
        h("a", { href: route.to({ q, sort, n: entry.number }) }, widgets.methodName(entry.method)),
      ),
      h(
        "td.outcome",
        { title: entry.reason || entry.loop },
        widgets.outcome(entry),
        entry.loop && widgets.badge("plain", "osr"),
      ),
      ["costs", "bytecodes", "codeBytes"].map((name) => h("td.number", words.count(entry[name]))),
      h("td.number", words.time(entry.nanoseconds)),
    );
  }

  function list(entries) {
    const rows = h("tbody");
    const tally = h("small.faint.tally");
    const more = h("button.more", { click: () => extend() }, "Show more");
    const head = h("tr");
    let found;
    const extend = () => {
      rows.append(...found.slice(rows.children.length, rows.children.length + PAGE).map(row));
      more.hidden = rows.children.length === found.length;
    };
    const heading = ([name, label]) =>
      h(
        TEXTS.includes(name) ? "th" : "th.number",
        h(
          name === route.current().sort ? "button.sorted" : "button",
          { name, click: () => change({ sort: name }) },
          label,
        ),
      );
    const change = (settings) => {
      route.note(settings);
      found = chosen(entries);
      tally.textContent = `${words.count(found.length)} of ${words.count(entries.length)}`;
      head.replaceChildren(...[...COLUMNS].map(heading));
      rows.replaceChildren();
      extend();
    };
    const search = h("input.wide", {
      type: "search",
      placeholder: "Search: String::index*, osr, failed…",
      "aria-label": "Search",
      value: route.current().q,
      input: () => change({ q: search.value }),
      keydown: (event) => event.key === "Enter" && rows.querySelector("a")?.click(),
    });
    change({});
    return h(
      "div.panel",
      h("h2", search, tally),
      h("table.list.methods", h("thead", head), rows),
      more,
      entries.length === 0 &&
        widgets.empty("Nothing was compiled, or nothing that the filter lets in."),
    );
  }

  function cards({ entries }) {
    const compiled = entries.filter((entry) => entry.outcome === "compiled");
    const sum = (some, name) => some.reduce((total, entry) => total + entry[name], 0);
    const figures = [
      { name: "Compiled", value: compiled.length },
      { name: "Not compiled", value: entries.length - compiled.length },
      { name: "Bytes of bytecode", value: sum(compiled, "bytecodes") },
      { name: "Bytes of machine code", value: sum(compiled, "codeBytes") },
      { name: "Time in phases", value: words.time(sum(entries, "nanoseconds")) },
    ];
    return h("div.cards", figures.map(widgets.card));
  }

  function otherRuns(run) {
    const link = ({ page, number, title, started }) =>
      h(
        "p",
        h("a", { href: page }, `Run ${number}: ${title}`),
        h("small.faint", ` ${new Date(started).toLocaleString()}`),
      );
    const look = async ({ currentTarget: button }) => {
      const runs = await tenon.data.otherRuns(run.number);
      button.replaceWith(h("div", runs.map(link), runs.length === 0 && widgets.empty("None.")));
    };
    return h(
      "div.panel.runs",
      h("h2", "Other runs in this directory"),
      h("button.more", { click: look }, "Look for them"),
    );
  }

  /** The page, in the form that app.js takes. */
  function open(run) {
    const full = run.entries.length >= run.mostEntries;
    const element = h(
      "div.scroll.padded",
      run.damage && widgets.notice("bad", `${run.damage} The list ends there.`),
      full && widgets.notice("warn", "The list is full. Later compilations are missing."),
      cards(run),
      h(
        "div.columns",
        list(run.entries),
        h(
          "div",
          h("div.panel", h("h2", "Time by phase"), widgets.times([...run.times])),
          otherRuns(run),
        ),
      ),
    );
    return { title: run.title, element, shown: () => element.querySelector("input").focus() };
  }

  return { open };
})();
