// The page of one compilation: its tabs, and the value that is being followed.
tenon.method = (() => {
  const { h } = tenon.dom;
  const { route, widgets, words } = tenon;
  const TABS = new Map([
    ["overview", ["Overview", tenon.overview]],
    ["inlining", ["Inlining", tenon.inlining]],
    ["ir", ["IR", tenon.ir]],
    ["graph", ["Graph", tenon.graph]],
    ["passes", ["Machine IR", tenon.passes]],
    ["code", ["Machine code", tenon.code]],
  ]);

  const chosenTab = () => (TABS.has(route.current().tab) ? route.current().tab : "overview");

  function heading(entry, compilation) {
    const facts = [
      entry.id >= 0 && `compilation ${entry.id}`,
      entry.generation > 0 && `generation ${entry.generation}`,
      entry.loop && `entered in the loop at ${entry.loop}`,
    ];
    const tab = ([name, [label]]) =>
      h("a", route.link({ tab: name }), { "aria-current": name === chosenTab() && "page" }, label);
    const { reason, method } = compilation ?? entry;
    return h(
      "div.masthead",
      h("h1", widgets.methodName(method), widgets.outcome(entry)),
      h("small.faint", facts.filter(Boolean).join(" · ")),
      reason && widgets.notice(entry.outcome === "failed" ? "bad" : "warn", reason),
      compilation?.setbacks.map((text) => widgets.notice("warn", text)),
      compilation && h("nav.tabs", [...TABS].map(tab)),
    );
  }

  function reveal(element, block = "center") {
    element?.scrollIntoView({ block, inline: element.closest(".canvas") ? "center" : "nearest" });
  }

  function point(page, element) {
    page.querySelector(".pointed")?.classList.remove("pointed");
    element?.classList.add("pointed");
    reveal(element, element?.offsetHeight > innerHeight / 2 ? "start" : "center");
  }

  const blockOf = (page, label) =>
    [...page.querySelectorAll("[data-label]")].find((it) => it.dataset.label === label);

  function click(page, { target }) {
    const { value, block, jump } =
      target.closest("[data-value], [data-block], [data-jump]")?.dataset ?? {};
    if (jump) {
      point(page, page.querySelector(`[data-offset="${jump}"]`));
    } else if (block && blockOf(page, block)) {
      route.note({ block });
      point(page, blockOf(page, block));
    } else if (block) {
      route.go({ block });
    } else if (value && getSelection().isCollapsed) {
      route.go({ value });
    }
  }

  /** Shows the panel for the value in the address, and marks its family wherever it appears. */
  function follow(page, compilation) {
    page.querySelector("aside.follow")?.remove();
    const { value = "" } = route.current();
    const wanted = /^\d+$/.test(value) && ["ir", "graph", "code"].includes(chosenTab());
    const members = wanted ? tenon.follow.family(compilation, Number(value)) : new Map();
    for (const element of page.querySelectorAll(".value, [data-id]")) {
      const id = Number(element.dataset.id ?? element.dataset.value);
      element.classList.toggle("followed", members.has(id));
    }
    if (wanted) {
      page.querySelector(".body").append(tenon.follow.panel(compilation, Number(value), members));
    }
  }

  function key(compilation, event) {
    const step = { "[": -1, "]": 1 }[event.key];
    const stage = tenon.ir.chosenStage(compilation) + step;
    const pass = tenon.passes.chosenPass(compilation) + step;
    if (event.key === "Escape") {
      route.go({ value: null });
    } else if (compilation.passes[pass] && chosenTab() === "passes") {
      route.go({ pass });
    } else if (compilation.stages[stage] && ["ir", "graph"].includes(chosenTab())) {
      route.go({ stage, block: null });
    }
  }

  /** The label of the block at the top of the IR's text, if that is being shown. */
  function topBlock() {
    const text = document.querySelector(".text");
    const top = text?.scrollTop > 0 && text.getBoundingClientRect().top;
    const isInView = (block) => block.getBoundingClientRect().bottom > top;
    return top ? [...text.children].find(isInView)?.dataset.label : undefined;
  }

  let latest;

  async function load(number) {
    if (latest?.number !== number) {
      latest = await tenon.data.compilation(number);
    }
    return latest;
  }

  /** The page, in the form that app.js takes. */
  async function open(entry) {
    const title = words.method(entry.method).name;
    if (!entry.detailed) {
      const advice = "The report was full by then. Run again with --report-filter for this method.";
      return { title, element: h("div.method", heading(entry), widgets.empty(advice)) };
    }
    const lastRead = latest?.number === entry.number ? topBlock() : undefined;
    const compilation = await load(entry.number);
    const [, tab] = TABS.get(chosenTab());
    const element = h(
      "div.method",
      { click: (event) => click(element, event) },
      heading(entry, compilation),
      h("div.body", tab.view(compilation, entry)),
    );
    return {
      title,
      element,
      key: (event) => key(compilation, event),
      update: () => follow(element, compilation),
      shown() {
        follow(element, compilation);
        reveal(element.querySelector(".phases [aria-current]"), "nearest");
        const block = blockOf(element, route.current().block);
        const first = (selector) => element.querySelector(`.scroll ${selector}`);
        const followed = first(".line.followed") ?? first(".followed");
        if (block) {
          point(element, block);
        } else if (followed) {
          reveal(followed);
        } else {
          reveal(blockOf(element, lastRead) ?? first(".node"), "start");
        }
      },
    };
  }

  return { open };
})();
