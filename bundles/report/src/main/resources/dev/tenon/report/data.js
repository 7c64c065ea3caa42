// Loads the report's data. Pages from file:// can load neither modules nor JSON, so every script
// adds one member to `tenon`, and every file of data is a call of `tenon.receive`.
globalThis.tenon = {};

tenon.data = (() => {
  const folder = new URL(".", document.currentScript.src);
  const MOST_SOURCES = 64;
  const MOST_EARLIER_RUNS = 50;
  const sources = new Map();

  tenon.receive = (data) => {
    document.currentScript.received = data;
  };

  function load(name, query = "") {
    return new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = new URL(name + query, folder);
      script.onload = script.onerror = () => {
        script.remove();
        if (script.received === undefined) {
          reject(new Error(`The file ${name} of this report is missing or damaged.`));
        } else {
          resolve(script.received);
        }
      };
      document.head.append(script);
    });
  }

  /** A running JVM rewrites such a file, so no cache may answer for it. */
  const loadAfresh = (name) => load(name, `?${Date.now()}`);

  async function unpack(name) {
    const bytes = Uint8Array.from(atob(await load(name)), (letter) => letter.charCodeAt(0));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
  }

  /** The run, with all its entries and its nanoseconds by step. Damage ends the list early. */
  async function run() {
    const all = { ...(await loadAfresh("run.js")), entries: [], times: new Map() };
    try {
      for (let number = 0, more = true; more; number++) {
        const part = await loadAfresh(`list/${number}.js`);
        all.entries.push(...part.entries);
        for (const [step, time] of part.times) {
          all.times.set(step, (all.times.get(step) ?? 0) + time);
        }
        more = part.more;
      }
    } catch (error) {
      all.damage = error.message;
    }
    return all;
  }

  /** The runs around this one in the same directory, the latest first. */
  async function otherRuns(own) {
    const runs = [];
    for (let number = Math.max(1, own - MOST_EARLIER_RUNS); ; number++) {
      const path = `../tenon-run-${number}/`;
      const other = await loadAfresh(`${path}run.js`).catch(() => null);
      if (other && number !== own) {
        runs.unshift({ ...other, page: new URL(`${path}index.html`, folder).href });
      } else if (!other && number > own) {
        return runs;
      }
    }
  }

  /** The text form has every digit of an edge's probability, and a reader wants three. */
  function rounded(line) {
    const round = (digits) => Number(Number(digits).toPrecision(3));
    return { ...line, text: line.text.replace(/(?<=(?:\bb\d+|\)) )\d\.\d+(E-\d+)?/g, round) };
  }

  async function compilation(number) {
    const data = await (await unpack(`methods/${number}.js`)).json();
    const lines = data.lines.map((line) => (line.to ? rounded(line) : line));
    return { ...data, number, lines, objects: new Map(data.objects) };
  }

  /** The lines of a source file, or none if its copy is lost. */
  function source(number) {
    if (!sources.has(number)) {
      if (sources.size === MOST_SOURCES) {
        sources.delete(sources.keys().next().value);
      }
      const lines = unpack(`sources/${number}.js`)
        .then((response) => response.text())
        .then((text) => text.split(/\r\n|\r|\n/))
        .catch(() => []);
      sources.set(number, lines);
    }
    return sources.get(number);
  }

  return { run, otherRuns, compilation, source };
})();
