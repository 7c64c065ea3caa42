// What is shown stands in the address, so that links, reloading and the Back button work.
tenon.route = (() => {
  const of = (address) => Object.fromEntries(new URLSearchParams(new URL(address).hash.slice(1)));
  const current = () => of(location);

  /** The address of just these settings. */
  function to(settings) {
    const given = Object.entries(settings).filter(([, value]) => (value ?? "") !== "");
    return `#${new URLSearchParams(given)}`;
  }

  /** The present address with some settings changed. Null drops one. */
  const changed = (changes) => to({ ...current(), ...changes });

  function go(changes) {
    location.hash = changed(changes);
  }

  /** Records what the page already shows, with no step in the history. */
  function note(changes) {
    history.replaceState(null, "", changed(changes));
  }

  /** Attributes for a link that changes some settings, and keeps whatever the others are by then. */
  function link(changes) {
    return {
      href: changed(changes),
      click(event) {
        event.currentTarget.href = changed(changes);
      },
    };
  }

  return { of, current, to, go, note, link };
})();
