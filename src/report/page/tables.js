// Says when a table scrolls sideways, and unfolds the tables for printing.

const sizeWatcher = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    target.parentElement?.classList.toggle("too-wide", target.scrollWidth > target.clientWidth + 1);
  }
});
for (const frame of all(".scroll")) sizeWatcher.observe(frame);

addEventListener("beforeprint", () => {
  const folded = all("details:not([open])");
  const toggle = () => folded.forEach((table) => table.toggleAttribute("open"));
  toggle();
  addEventListener("afterprint", toggle, { once: true });
});
