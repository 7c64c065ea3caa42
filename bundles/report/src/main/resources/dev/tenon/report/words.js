// Numbers and names as people read them.
tenon.words = (() => {
  const PRIMITIVES = {
    B: "byte",
    C: "char",
    D: "double",
    F: "float",
    I: "int",
    J: "long",
    S: "short",
    Z: "boolean",
  };
  const whole = new Intl.NumberFormat("en");
  const rough = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

  const count = (number) => whole.format(number);
  const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
  const percent = (share) => `${rough.format(share * 100)}%`;

  function time(nanoseconds) {
    return nanoseconds < 1e9
      ? `${rough.format(Math.round(nanoseconds / 1e4) / 100)} ms`
      : `${rough.format(nanoseconds / 1e9)} s`;
  }

  /** How often something runs for each call, if that is known. */
  function frequency(times) {
    if (times === null || times < 0) {
      return "";
    }
    return times < 0.001 ? "rarely" : `${rough.format(times)}×`;
  }

  /** The parts of `package.Class::name(descriptor)`, with the parameters as in source. */
  function method(fullName) {
    const [, holder = "", name = fullName, descriptor = ""] =
      fullName.match(/^(.*?)::([^(]*)\(?([^)]*)/s) ?? [];
    const parameters = [...descriptor.matchAll(/(\[*)(?:L([^;]*);|([A-Z]))/g)].map(
      ([, brackets, type, letter]) =>
        (type?.split("/").at(-1) ?? PRIMITIVES[letter] ?? "?") + "[]".repeat(brackets.length),
    );
    const dot = holder.lastIndexOf(".") + 1;
    return {
      prefix: holder.slice(0, dot),
      name: `${holder.slice(dot)}::${name}`,
      parameters: `(${parameters.join(", ")})`,
    };
  }

  return { count, counted, percent, time, frequency, method };
})();
