// Saves a figure as SVG or PNG. A browser shows a linked local picture in place of the page,
// whatever the link asks for, so the file is made here from the picture in the page.

const PNG_WIDTH = 1520;

/** @param {HTMLElement} figure */
function svgFile(figure) {
  const picture = /** @type {SVGSVGElement} */ (one(".wide svg", figure).cloneNode(true));
  const { width, height } = picture.viewBox.baseVal;
  picture.setAttribute("width", `${PNG_WIDTH / 2}`);
  picture.setAttribute("height", `${Math.round(((PNG_WIDTH / 2) * height) / width)}`);
  return new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
}

/**
 * @param {Blob} svg
 * @returns {Promise<Blob | null>}
 */
async function pngFile(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const size = { width: PNG_WIDTH, height: 2 * image.height };
  const canvas = Object.assign(document.createElement("canvas"), size);
  canvas.getContext("2d")?.drawImage(image, 0, 0, size.width, size.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

for (const link of all("figure .files a")) {
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    const svg = svgFile(/** @type {HTMLElement} */ (link.closest("figure")));
    const file = link.dataset.format === "png" ? await pngFile(svg) : svg;
    if (!file) return;
    const attributes = { href: URL.createObjectURL(file), download: link.getAttribute("download") };
    Object.assign(document.createElement("a"), attributes).click();
  });
}
