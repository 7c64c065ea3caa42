// Shows the page that the address names. A page has a `title` and an `element`, and may want to
// hear that it is `shown`, that a `key` was pressed, or of an `update` of just the followed value.
(async () => {
  const { h } = tenon.dom;
  const { route, widgets } = tenon;
  const main = document.getElementById("page");
  const failure = (error) => ({ title: "Error", element: widgets.notice("bad", error.message) });
  let page;
  let requests = 0;

  function header(run) {
    const { q, sort, n } = route.current();
    const home = { href: route.to({ q, sort }) };
    const started = new Date(run.started).toLocaleString();
    document
      .getElementById("top")
      .replaceChildren(
        h("a.brand", home, "Tenon"),
        h("span.wide", h("a", home, n ? `‹ All methods of ${run.title}` : run.title)),
        h("small.faint", `run ${run.number} · ${started}`),
      );
  }

  async function open(run) {
    const { n } = route.current();
    if (n === undefined) {
      return tenon.home.open(run);
    }
    const entry = run.entries.find((each) => each.number === Number(n));
    if (!entry) {
      throw new Error(`This run has no compilation ${n}.`);
    }
    return tenon.method.open(entry);
  }

  const withoutValue = (address) => route.to({ ...route.of(address), value: null });

  async function show(run, { oldURL }) {
    if (page?.update && !main.ariaBusy && withoutValue(oldURL) === withoutValue(location)) {
      page.update();
      return;
    }
    const request = ++requests;
    main.ariaBusy = "true";
    const next = await open(run).catch(failure);
    if (request === requests) {
      page = next;
      header(run);
      document.title = `${page.title} · Tenon`;
      main.replaceChildren(page.element);
      page.shown?.();
      main.ariaBusy = null;
    }
  }

  try {
    const run = await tenon.data.run();
    addEventListener("hashchange", (event) => show(run, event));
    addEventListener("keydown", (event) => !event.metaKey && page?.key?.(event));
    await show(run, {});
  } catch (error) {
    main.replaceChildren(failure(error).element);
  }
})();
