// The control-flow graph after a phase, drawn.
tenon.graph = (() => {
  const { h, svg } = tenon.dom;
  const { diff, route, widgets, words } = tenon;
  const MOST_BLOCKS = 400;
  const MOST_ROWS = 14;
  const RARE = 0.001;

  // In pixels, as ir.css has them.
  const LINE_HEIGHT = 17;
  const LETTER_WIDTH = 6.7;
  const PADDING = 34;
  const WIDEST = 400;

  /** A line less its types, which leaves room for its operands. */
  function brief(row) {
    const text = row.text.replace(/(%\d+): \w+(\[(?:\[\]|[^\]])*\])?/g, "$1");
    return { ...row, text, whole: row.text, old: row.old && { ...row.old, text } };
  }

  /** The lines that a block's box shows. A long one keeps its beginning and its end. */
  function shownRows(rows, compact) {
    if (compact) {
      const [heading] = rows;
      const size = rows.length - 1;
      return [{ ...heading, old: undefined, text: `${heading.block} (${size})` }];
    }
    if (rows.length <= MOST_ROWS) {
      return rows;
    }
    const gap = { text: `… ${rows.length - MOST_ROWS + 1} more`, status: "same" };
    return [...rows.slice(0, MOST_ROWS - 3), gap, ...rows.slice(-2)];
  }

  function measure(rows) {
    const letters = Math.max(...rows.map((row) => row.text.length));
    return {
      width: Math.min(WIDEST, Math.ceil(letters * LETTER_WIDTH) + PADDING),
      height: rows.length * LINE_HEIGHT + 2,
    };
  }

  /** The edges between these blocks. Those of a switch to one block count as one. */
  function edgesOf(blocks) {
    const indexes = new Map(blocks.map((block, index) => [block.label, index]));
    return blocks.flatMap(({ rows }, from) => {
      const shares = new Map();
      for (const [label, share] of rows.at(-1).to ?? []) {
        shares.set(label, (shares.get(label) ?? 0) + share);
      }
      return [...shares]
        .map(([label, share], i) => ({
          from,
          to: indexes.get(label),
          share,
          turn: (i + 0.5) / shares.size,
        }))
        .filter((edge) => edge.to !== undefined);
    });
  }

  function arrow(edge, { steps, start }, blocks) {
    const kind = edge.to <= edge.from ? "back" : "forward";
    const chance = edge.share < RARE ? "rarely" : words.percent(edge.share);
    const side = edge.turn < 0.5 ? { x: start.x - 6, "text-anchor": "end" } : { x: start.x + 6 };
    return svg(
      `g.edge.${kind}${edge.share < RARE ? ".rare" : ""}`,
      svg("title", `${blocks[edge.from].label} → ${blocks[edge.to].label}, ${chance}`),
      svg("path", { d: steps, "stroke-width": 1 + edge.share, "marker-end": `url(#${kind})` }),
      edge.share >= RARE &&
        edge.share <= 1 - RARE &&
        svg("text", { ...side, y: start.y + 11 }, chance),
    );
  }

  function arrowHead(kind) {
    const size = { markerWidth: 8, markerHeight: 8, markerUnits: "userSpaceOnUse" };
    return svg(
      `marker.${kind}`,
      { id: kind, refX: 7, refY: 4, orient: "auto", ...size },
      svg("path", { d: "M0,0 8,4 0,8z" }),
    );
  }

  function draw(compilation, blocks, compact) {
    const contents = blocks.map(({ rows }) => shownRows(rows.map(brief), compact));
    const boxes = contents.map(measure);
    const edges = edgesOf(blocks);
    const { width, height, corners, paths } = tenon.layout.arrange(boxes, edges);
    const pixels = (sizes) =>
      Object.fromEntries(Object.entries(sizes).map(([name, size]) => [name, `${size}px`]));
    const line = (row) => tenon.ir.row(compilation, row, { title: row.whole });
    const node = ({ label }, i) =>
      h(
        "div.node",
        {
          "data-label": label,
          style: pixels({ left: corners[i].x, top: corners[i].y, ...boxes[i] }),
          dblclick: () => route.go({ tab: "ir", block: label }),
        },
        contents[i].map(line),
      );
    return h(
      "div.drawing",
      { style: pixels({ width, height }) },
      svg(
        "svg",
        { width, height },
        ["forward", "back"].map(arrowHead),
        edges.map((edge, i) => arrow(edge, paths[i], blocks)),
      ),
      blocks.map(node),
    );
  }

  /** Lets the mouse drag the drawing about. */
  function pan(event) {
    if (event.buttons === 1 && event.pointerType === "mouse" && !event.target.closest(".node")) {
      event.currentTarget.scrollBy(-event.movementX, -event.movementY);
    }
  }

  /** The zoom stays from one drawing to the next. */
  let scale = 1;

  function zoomTools(body, drawing) {
    drawing.style.zoom = scale;
    const zoom = (wanted) => {
      const change = Math.min(2, Math.max(0.05, wanted)) / scale;
      const [x, y] = [body.clientWidth / 2, body.clientHeight / 2];
      const [left, top] = [(body.scrollLeft + x) * change - x, (body.scrollTop + y) * change - y];
      scale *= change;
      drawing.style.zoom = scale;
      body.scrollTo(left, top);
    };
    const fit = () => {
      const [width, height] = [drawing.style.width, drawing.style.height].map(Number.parseFloat);
      zoom(Math.min(1, body.clientWidth / width, body.clientHeight / height));
    };
    return [
      h("button", { title: "Zoom out", click: () => zoom(scale / 1.4) }, "−"),
      h("button", { title: "Zoom in", click: () => zoom(scale * 1.4) }, "+"),
      h("button.fit", { click: fit }, "Fit"),
    ];
  }

  /** Of too many blocks, the part that holds the chosen one, and links to the parts around it. */
  function part(blocks) {
    const chosen = blocks.findIndex(({ label }) => label === route.current().block);
    const start = Math.floor(Math.max(0, chosen) / MOST_BLOCKS) * MOST_BLOCKS;
    const shown = blocks.slice(start, start + MOST_BLOCKS);
    const link = (index, text) =>
      blocks[index] && h("a", route.link({ block: blocks[index].label }), text);
    const pager = shown.length < blocks.length && [
      link(start - MOST_BLOCKS, "‹ earlier"),
      h("span.faint", `blocks ${start + 1}–${start + shown.length} of ${blocks.length}`),
      link(start + MOST_BLOCKS, "later ›"),
    ];
    return { shown, pager };
  }

  function view(compilation) {
    return tenon.ir.staged(compilation, (stage) => {
      const blocks = diff
        .ofStage(compilation, stage, false)
        .map(({ label, rows }) => ({ label, rows: rows.filter((it) => it.status !== "removed") }))
        .filter(({ rows }) => rows.length > 0);
      const { shown, pager } = part(blocks);
      const drawing = draw(compilation, shown, "compact" in route.current());
      const body = h("div.scroll.canvas", { pointermove: pan }, drawing);
      return {
        tools: [pager, widgets.toggle("compact", "Only labels"), zoomTools(body, drawing)],
        body,
      };
    });
  }

  return { view };
})();
