// The map that the board shows, as an SVG picture to download.
/* exported mapPicture */

const PICTURE = { width: 760, margin: 20, top: 70, ink: "#1c2530" };

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, `${value}`);
  element.append(...children);
  return element;
}

/**
 * @param {string} title
 * @param {BoardMap["ticks"]} ticks
 */
function mapPicture(title, ticks) {
  const { width, margin, top, ink } = PICTURE;
  const side = Math.min((width - 2 * margin) / data.columns, 110);
  const [left, bottom] = [(width - side * data.columns) / 2, top + side * data.rows];
  const height = bottom + 70;
  const jumps = /** @type {Element} */ (one(".jumps svg").cloneNode(true));
  jumps.setAttribute("width", `${side * data.columns}`);
  jumps.setAttribute("height", `${side * data.rows}`);
  const drawn = cells.map((cell) => cellShapes(cell, side));
  const board = [...drawn.map((cell) => cell.ground), jumps, ...drawn.map((cell) => cell.labels)];
  const titleSize = Math.min(17, (1.7 * (width - 2 * margin)) / title.length);
  return shape("svg", { viewBox: `0 0 ${width} ${height}`, "font-family": "sans-serif", fill: ink },
    shape("title", {}, title),
    shape("rect", { width, height, fill: "#fff" }),
    shape("text", { x: margin, y: 30, "font-size": titleSize, "font-weight": 700 }, title),
    shape("text", { x: margin, y: 52, "font-size": 13 }, data.subject),
    shape("g", { transform: `translate(${left} ${top})` }, ...board),
    shape("g", { transform: `translate(${width / 4} ${bottom + 18})` }, ...scaleShapes(ticks)));
}

/**
 * @param {HTMLElement} cell
 * @param {number} side
 */
function cellShapes(cell, side) {
  const { column, row } = placeOf(cell);
  const [x, y, size] = [column * side, row * side, 4 + side / 7];
  const [fill, text] = ["--fill", "--text"].map((name) => cell.style.getPropertyValue(name));
  // An outline in the cell's own colour keeps a jump from crossing the text.
  const style = { fill: text, stroke: fill, "stroke-width": 3, "paint-order": "stroke", "font-size": size };
  const [left, right] = [{ x: x + 4 }, { x: x + side - 4, "text-anchor": "end" }];
  const number = { ...(one("b", cell).matches("[data-aside]") ? right : left), y: y + size + 2, "font-weight": 700 };
  const value = { ...(one("i", cell).matches("[data-aside]") ? left : right), y: y + side * (1 - data.band) - 5 };
  return {
    ground: shape("rect", { x, y, width: side, height: side, fill, stroke: "#d5d9de" }),
    labels: shape("g", style,
      shape("text", number, one("b", cell).textContent),
      shape("text", value, one("i", cell).textContent)),
  };
}

/** @param {BoardMap["ticks"]} ticks */
function scaleShapes(ticks) {
  const shades = data.palette.filter((shade) => shade.kind === "" && ticks.length > 0);
  const [length, font] = [PICTURE.width / 2, { "font-size": 12, "text-anchor": "middle" }];
  const step = length / shades.length;
  return [
    ...shades.map(({ fill }, index) => shape("rect", { x: index * step, width: step + 1, height: 12, fill })),
    ...ticks.map(([share, label]) => shape("text", { x: share * length, y: 28, ...font }, label)),
  ];
}
