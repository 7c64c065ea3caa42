// Machine code beside its source lines.
tenon.code = (() => {
  const { h } = tenon.dom;
  const { places, widgets, words } = tenon;
  const LINE_HEIGHT = 20;
  const HUES = 6;

  /** Up to so many instructions with no source, such as moves, stay with the line before them. */
  const MOST_GLUE = 4;

  /** A jump of x86-64, AArch64 or GCN, and the offset that it names. */
  const JUMP = /^((?:j\w+|b|b\.\w+|[ct]bn?z|s_c?branch\w*) (?:.*, )?)((?:0x)?[\da-f]+)$/;

  /** Runs of rows that come from one line. */
  function groups(compilation) {
    const all = [];
    const hasSource = (row) => row.at !== undefined;
    compilation.code.forEach((row, index) => {
      const chain = places.chain(compilation, row.at);
      const key = places.trace(chain);
      const glue =
        !hasSource(row) &&
        index > 0 &&
        compilation.code.slice(index, index + MOST_GLUE + 1).some(hasSource);
      if (!glue && all.at(-1)?.key !== key) {
        all.push({ key, chain, rows: [] });
      }
      all.at(-1).rows.push(row);
    });
    return all;
  }

  function instruction(text) {
    const [, head, target] = text.match(JUMP) ?? [];
    const [, mnemonic, rest] = (head ?? text).match(/^(\S*)(.*)$/s);
    return h(
      "code",
      h("span.op", mnemonic),
      rest,
      target && h("a.label", { "data-jump": Number.parseInt(target, 16) }, target),
    );
  }

  function row({ offset, bytes, text, comment, id }, withBytes) {
    return h(
      "div.line.machine",
      { "data-offset": offset, "data-id": id, "data-value": id },
      h("code.offset.faint", offset.toString(16)),
      withBytes && h("code.bytes.faint", bytes),
      text ? instruction(text) : h("code.faint", bytes),
      comment && h("code.comment", comment),
    );
  }

  function origin(chain) {
    if (chain.length === 0) {
      return h("div.origin", h("small.faint", "no source line"));
    }
    const [place] = chain;
    const via =
      chain.length > 1 &&
      ` in ${words.method(place.name).name}, from ${places.label(chain.at(-1))}`;
    return h(
      "div.origin",
      { title: places.trace(chain) },
      places.text(place),
      h("small.faint", places.label(place), via),
    );
  }

  function view(compilation) {
    if (compilation.code.length === 0) {
      return widgets.empty("There is no machine code.");
    }
    const withBytes = "bytes" in tenon.route.current();
    const numbers = new Map();
    const group = ({ key, chain, rows }) => {
      numbers.set(key, numbers.get(key) ?? numbers.size);
      return h(
        chain.length > 0 ? `div.group.hue${numbers.get(key) % HUES}` : "div.group",
        { style: { containIntrinsicHeight: `auto ${Math.max(2, rows.length) * LINE_HEIGHT}px` } },
        origin(chain),
        h(
          "div",
          rows.map((each) => row(each, withBytes)),
        ),
      );
    };
    return h(
      "section",
      h(
        "div.tools",
        h("span.faint.wide", "In the order of the code. One source line keeps one colour."),
        widgets.toggle("bytes", "Bytes"),
      ),
      h("div.scroll", groups(compilation).map(group)),
    );
  }

  return { view };
})();
