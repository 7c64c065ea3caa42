// Places in the program. A compilation numbers them; each has a method, a line and maybe a caller.
tenon.places = (() => {
  const { h } = tenon.dom;

  /** The place and those of the inlined calls that lead to it, from the inside out. */
  function chain(compilation, at) {
    const places = [];
    for (let next = at; next !== undefined; next = compilation.places[next].caller) {
      const { method, line, bci } = compilation.places[next];
      places.push({ ...compilation.methods[method], line, bci });
    }
    return places;
  }

  function label({ name, file, line, bci }) {
    return file && line >= 0 ? `${file}:${line}` : `${tenon.words.method(name).name}@${bci}`;
  }

  /** A chain as the lines of a stack trace. */
  const trace = (places) => places.map((place) => `${place.name} (${label(place)})`).join("\n");

  /** The label of the innermost place, with the others in its tooltip. */
  function tag(compilation, at) {
    const places = chain(compilation, at);
    return places.length > 0 && h("span.place", { title: trace(places) }, label(places[0]));
  }

  /** An element that gets the text of the place's line, once that is loaded. */
  function text(place) {
    const element = h("code.source");
    const show = (line) => {
      element.textContent = line?.trim() ?? "no source text";
      if (line === undefined) {
        element.classList.add("faint");
        element.title = "Give its directory or archive with --source-path.";
      }
    };
    if (place.source === undefined) {
      show(undefined);
    } else {
      tenon.data.source(place.source).then((lines) => show(lines[place.line - 1]));
    }
    return element;
  }

  return { chain, label, trace, tag, text };
})();
