// Compares the IR of two stages. An instruction keeps its id for life, so lines are matched by
// that, and only the words within a changed line have to be aligned.
tenon.diff = (() => {
  const WORD = /"(?:[^"\\]|\\.)*"|[%!^&]?[\w$.]+|\s+|./gs;
  const MOST_ALIGNED_WORDS = 300;

  const isState = (line) => line.id === undefined && line.block === undefined;
  const key = (line) => line.id ?? line.block ?? line.text;

  /** A stage's lines, each with the label of its block. Frame states come only if asked for. */
  function lines(compilation, stage, withStates) {
    const runs = compilation.stages[stage]?.runs ?? [];
    const all = [];
    let home;
    for (let run = 0; run < runs.length; run += 2) {
      for (let index = runs[run]; index < runs[run + 1]; index++) {
        const line = compilation.lines[index];
        home = line.block ?? home;
        if (withStates) {
          all.push({ ...line, home });
        } else if (!isState(line)) {
          all.push({ ...line, home, text: line.text.replace(/ !\d+$/, "") });
        }
      }
    }
    return all;
  }

  function status(line, old) {
    if (!old) {
      return "added";
    }
    if (old.home !== line.home && !isState(line)) {
      return "moved";
    }
    return old.text === line.text ? "same" : "changed";
  }

  /**
   * The blocks of both stages in one list, as `{label, rows}`. A row is a line with its `status`
   * and its `old` self. What was removed stands after the last thing before it that stayed.
   */
  function compare(before, after) {
    const olds = new Map(before.map((line) => [key(line), line]));
    const news = new Map(after.map((line) => [key(line), line]));
    const lostLines = new Map();
    const lostBlocks = new Map();
    let lastBlock;
    let lastLine;
    const lose = (lost, anchor, line) => {
      lost.set(anchor, lost.get(anchor) ?? []);
      lost.get(anchor).push({ ...line, status: "removed" });
    };
    for (const line of before) {
      const now = news.get(key(line));
      if (!news.has(line.home)) {
        if (!now) {
          lose(lostBlocks, lastBlock, line);
        }
      } else if (!now) {
        lose(lostLines, lastLine, line);
      } else if (now.home === line.home) {
        lastBlock = line.home;
        lastLine = key(line);
      }
    }
    const kept = after.flatMap((line) => {
      const old = olds.get(key(line));
      return [{ ...line, old, status: status(line, old) }, ...(lostLines.get(key(line)) ?? [])];
    });
    return blocks(kept).flatMap((block) => [block, ...blocks(lostBlocks.get(block.label) ?? [])]);
  }

  function blocks(rows) {
    const all = [];
    for (const row of rows) {
      if (row.block !== undefined) {
        all.push({ label: row.block, rows: [] });
      }
      all.at(-1).rows.push(row);
    }
    return all;
  }

  /** What a stage did. The first has nothing to be compared with. */
  function ofStage(compilation, stage, withStates) {
    const after = lines(compilation, stage, withStates);
    const earlier = compilation.stages.findLastIndex((it, index) => index < stage && it.runs);
    const comparable = earlier >= 0 && after.length > 0;
    return compare(comparable ? lines(compilation, earlier, withStates) : after, after);
  }

  /** Two lines as one, in pieces of `{text, status}`, by their longest common subsequence. */
  function words(oldText, newText) {
    const [old, now] = [oldText, newText].map((text) => text.match(WORD) ?? []);
    if (Math.max(old.length, now.length) > MOST_ALIGNED_WORDS) {
      return [{ text: newText, status: "added" }];
    }
    const common = Array.from({ length: old.length + 1 }, () => new Uint16Array(now.length + 1));
    for (let i = old.length - 1; i >= 0; i--) {
      for (let j = now.length - 1; j >= 0; j--) {
        common[i][j] =
          old[i] === now[j]
            ? common[i + 1][j + 1] + 1
            : Math.max(common[i + 1][j], common[i][j + 1]);
      }
    }
    const pieces = [];
    const add = (text, status) => {
      if (pieces.at(-1)?.status === status) {
        pieces.at(-1).text += text;
      } else {
        pieces.push({ text, status });
      }
    };
    for (let i = 0, j = 0; i < old.length || j < now.length; ) {
      if (old[i] === now[j]) {
        add(now[j++], "same");
        i++;
      } else if (j === now.length || (i < old.length && common[i + 1][j] >= common[i][j + 1])) {
        add(old[i++], "removed");
      } else {
        add(now[j++], "added");
      }
    }
    return pieces;
  }

  return { lines, compare, ofStage, words };
})();
