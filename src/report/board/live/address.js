// Keeps the position and the map in the page's address, so that they outlast a reload.
/* exported keepInAddress */

/** The controls whose values are kept: every field, and the checked one of each set of choices. */
function keptControls() {
  const controls = /** @type {HTMLInputElement[]} */ (all("#live [name]"));
  return controls.filter((control) => control.type !== "radio" || control.checked);
}

function writeAddress() {
  const values = keptControls().map(({ name, value }) => [name, value]);
  history.replaceState(null, "", `#${new URLSearchParams(values)}`);
}

function readAddress() {
  const values = new URLSearchParams(location.hash.slice(1));
  for (const control of /** @type {HTMLInputElement[]} */ (all("#live [name]"))) {
    const value = values.get(control.name);
    if (value === null) continue;
    if (control.type !== "radio") control.value = value;
    else if (control.value === value) control.checked = true;
  }
}

/** @param {() => void} show Draws the board from its controls. */
function keepInAddress(show) {
  const restore = () => {
    readAddress();
    show();
  };
  addEventListener("hashchange", restore);
  one("#live").addEventListener("input", () => {
    show();
    writeAddress();
  });
  restore();
}
