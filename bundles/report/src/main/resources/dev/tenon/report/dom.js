// Builds elements. Strings only ever become text nodes and attribute values, and never markup.
tenon.dom = (() => {
  function fill(element, classes, contents) {
    element.classList.add(...classes);
    for (const content of contents.flat(Number.POSITIVE_INFINITY)) {
      if (content?.constructor === Object) {
        configure(element, content);
      } else if (content !== undefined && content !== null && content !== false) {
        element.append(content);
      }
    }
    return element;
  }

  function configure(element, attributes) {
    for (const [name, value] of Object.entries(attributes)) {
      if (typeof value === "function") {
        element.addEventListener(name, value);
      } else if (name === "style") {
        Object.assign(element.style, value);
      } else if (value !== undefined && value !== false) {
        element.setAttribute(name, value);
      }
    }
  }

  /**
   * `h("td.number", {title: "…", click: handler}, "text", child)`. Plain objects give attributes
   * and listeners, arrays are spread, and null, undefined and false are left out.
   */
  function h(selector, ...contents) {
    const [tag, ...classes] = selector.split(".");
    return fill(document.createElement(tag), classes, contents);
  }

  /** The same for SVG. */
  function svg(selector, ...contents) {
    const [tag, ...classes] = selector.split(".");
    return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, contents);
  }

  return { h, svg };
})();
