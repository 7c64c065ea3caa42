// Small parts that several views share.
tenon.widgets = (() => {
  const { h } = tenon.dom;
  const { words, route } = tenon;

  function methodName(fullName) {
    const { prefix, name, parameters } = words.method(fullName);
    return h(
      "span.name",
      { title: fullName },
      h("span.faint", prefix),
      h("b", name),
      h("span.faint", parameters),
    );
  }

  const badge = (tone, text) => h(`span.badge.${tone}`, text);

  function outcome(entry) {
    const tone = { compiled: "good", failed: "bad" }[entry.outcome] ?? "warn";
    return [badge(tone, entry.outcome), entry.retried && badge("warn", "retried")];
  }

  function bar(share) {
    return h("div.bar", h("div", { style: { width: `${Math.min(1, share || 0) * 100}%` } }));
  }

  /** A number with its name, and with its limit if it has one. */
  function card({ name, value, most, comment }) {
    return h(
      "div.card",
      h("div.faint", name),
      h(
        "div.figure",
        typeof value === "number" ? words.count(value) : value,
        most > 0 && h("small.faint", ` of ${words.count(most)}`),
      ),
      most > 0 && bar(value / most),
      comment && h("small.faint", comment),
    );
  }

  /** Bars for pairs of a step and its nanoseconds. */
  function times(pairs) {
    const total = pairs.reduce((sum, [, time]) => sum + time, 0);
    const longest = Math.max(...pairs.map(([, time]) => time));
    const row = ([step, time]) =>
      h(
        "tr",
        h("td", step),
        h("td.wide", bar(time / longest)),
        h("td.number", words.time(time)),
        h("td.number.faint", `${Math.round((100 * time) / total) || 0}%`),
      );
    return h("table.times", h("tbody", pairs.map(row)));
  }

  /** A checkbox for a setting of the address. */
  function toggle(setting, label) {
    const checked = setting in route.current();
    const change = () => route.go({ [setting]: checked ? null : 1 });
    return h(
      "label.toggle",
      h("input", { type: "checkbox", name: setting, checked, change }),
      label,
    );
  }

  const notice = (tone, ...contents) => h(`div.notice.${tone}`, contents);
  const empty = (text) => h("p.empty", text);

  return { methodName, badge, outcome, card, times, toggle, notice, empty };
})();
