// Lays a control-flow graph out in rows. A block goes below all that lead to it, but for the back
// edges of loops. An edge that crosses rows gets a lane in each, shared with the others that go the
// same way to the same block.
tenon.layout = (() => {
  const ROW_GAP = 44;
  const GAP = 22;
  const MARGIN = 24;
  const SWEEPS = 6;

  /** Lanes pull harder than blocks, which keeps long edges straight. */
  const LANE_PULL = 8;

  const item = (row, width) => ({ row, width, x: 0, above: [], below: [] });

  function join(upper, lower, pull, turn) {
    upper.below.push({ other: lower, pull, turn: 0 });
    lower.above.push({ other: upper, pull, turn });
  }

  function assignRows(boxes, edges) {
    const items = boxes.map((box) => ({ ...item(0, box.width), height: box.height }));
    for (const { from, to } of edges.filter((edge) => edge.to > edge.from)) {
      items[to].row = Math.max(items[to].row, items[from].row + 1);
    }
    return items;
  }

  /** Gives each edge the lanes that it passes, from its start on, and adds those to the items. */
  function route(items, edges) {
    const lanes = new Map();
    const lane = (name, row) => {
      const key = `${name} ${row}`;
      if (!lanes.has(key)) {
        lanes.set(key, item(row, 0));
        items.push(lanes.get(key));
      }
      return lanes.get(key);
    };
    const tie = (upper, lower, pull, turn = 0) => {
      if (!upper.below.some(({ other }) => other === lower)) {
        join(upper, lower, upper.width + lower.width === 0 ? LANE_PULL : pull, turn);
      }
    };
    return edges.map(({ from, to, share, turn }) => {
      const [source, target] = [items[from], items[to]];
      const passed = [];
      if (target.row > source.row) {
        for (let row = source.row + 1; row < target.row; row++) {
          passed.push(lane(`to ${to}`, row));
        }
        [source, ...passed].forEach((upper, i) => {
          tie(upper, passed[i] ?? target, 0.2 + share, i === 0 ? turn : 0);
        });
        return passed;
      }
      for (let row = source.row; row >= target.row; row--) {
        passed.push(lane(`back ${to}`, row));
      }
      for (let i = 1; i < passed.length; i++) {
        tie(passed[i], passed[i - 1], 1);
      }
      passed.at(-1).beside = target;
      return passed;
    });
  }

  function mean(links, measure) {
    const pull = links.reduce((sum, link) => sum + link.pull, 0);
    return links.reduce((sum, link) => sum + link.pull * measure(link), 0) / pull;
  }

  /** Sorts each row by where its items hang from. A loop's way back starts left of its header. */
  function order(rows) {
    for (const row of rows) {
      for (const each of row) {
        each.rank = mean(each.above, ({ other, turn }) => other.index + turn / 2) || 0;
      }
      for (const each of row.filter((it) => it.beside && it.above.length === 0)) {
        each.rank = each.beside.rank - 1e-6;
      }
      row.sort((first, second) => first.rank - second.rank);
      row.forEach((each, index) => {
        each.index = index;
      });
    }
  }

  /** Moves a row's items as near to their neighbours as they can come without overlapping. */
  function settle(row, side) {
    const groups = [];
    let offset = 0;
    for (const each of row) {
      each.offset = offset + each.width / 2;
      offset += each.width + (each.width === 0 ? GAP / 2 : GAP);
      const links = side.flatMap((name) => each[name]);
      const weight = links.reduce((sum, link) => sum + link.pull, 0) || 0.01;
      const wanted = links.length > 0 ? mean(links, ({ other }) => other.x) : each.x;
      let group = { items: [each], weight, start: wanted - each.offset };
      while (groups.at(-1)?.start > group.start) {
        const left = groups.pop();
        const sum = left.weight + group.weight;
        const start = (left.start * left.weight + group.start * group.weight) / sum;
        group = { items: left.items.concat(group.items), weight: sum, start };
      }
      groups.push(group);
    }
    for (const group of groups) {
      for (const each of group.items) {
        each.x = group.start + each.offset;
      }
    }
  }

  function place(items, rows) {
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      for (const row of rows) {
        settle(row, ["above"]);
      }
      for (const row of rows.toReversed()) {
        settle(row, ["above", "below"]);
      }
    }
    const left = items.reduce((least, it) => Math.min(least, it.x - it.width / 2), Infinity);
    let top = MARGIN;
    for (const row of rows) {
      const bottom = top + row.reduce((most, each) => Math.max(most, each.height ?? 0), 0);
      for (const each of row) {
        Object.assign(each, { x: each.x - left + MARGIN, top, bottom });
      }
      top = bottom + ROW_GAP;
    }
    const right = items.reduce((most, each) => Math.max(most, each.x + each.width / 2), 0);
    return { width: right + MARGIN, height: top };
  }

  /** An SVG path. It bends only between rows, so it crosses no block. */
  function path(source, target, lanes, turn) {
    const back = target.row <= source.row;
    const start = source.x + (turn - 0.5) * source.width * 0.6;
    let [x, y] = [start, source.bottom];
    let steps = `M${x},${source.top + source.height}V${y}`;
    const bend = (toX, toY, first, second) => {
      steps += `C${x},${y + first} ${toX},${toY + second} ${toX},${toY}`;
      [x, y] = [toX, toY];
    };
    const half = ROW_GAP / 2;
    for (const lane of lanes) {
      if (!back) {
        bend(lane.x, lane.top, half, -half);
      } else {
        bend(lane.x, lane.bottom, lane === lanes[0] ? half : -half, half);
      }
      y = back ? lane.top : lane.bottom;
      steps += `V${y}`;
    }
    const end = back ? target.x - target.width / 4 : target.x;
    bend(end, target.top, back ? -half : half, -half * (back ? 1.4 : 1));
    return { steps, start: { x: start, y: source.top + source.height } };
  }

  /**
   * Takes boxes of `{width, height}` in reverse post-order, and edges of `{from, to, share, turn}`
   * in the order of their sources: `share` is the probability, and `turn`, between 0 and 1, tells
   * the ways out of one block apart. Gives the size of the whole, each box's corner, and each
   * edge's path.
   */
  function arrange(boxes, edges) {
    const items = assignRows(boxes, edges);
    const lanes = route(items, edges);
    const rows = [];
    for (const each of items) {
      rows[each.row] ??= [];
      rows[each.row].push(each);
    }
    order(rows);
    return {
      ...place(items, rows),
      corners: boxes.map((box, i) => ({ x: items[i].x - box.width / 2, y: items[i].top })),
      paths: edges.map(({ from, to, turn }, i) => path(items[from], items[to], lanes[i], turn)),
    };
  }

  return { arrange };
})();
