// Colours the board with the chosen map, and makes its caption and downloads follow.
/* exported setUpMaps, showMap */

/** What the figure below the board holds for the map of visits. */
const stillMap = { caption: one("#heatmap .reading").textContent, picture: one("#heatmap .wide svg") };

function setUpMaps() {
  const fills = data.palette.filter((shade) => shade.kind === "").map((shade) => shade.fill);
  one("#shades").style.background = `linear-gradient(90deg, ${fills})`;
  one("#round").addEventListener("input", () => {
    input("[name=map][value=round]").checked = true;
  });
}

function showMap() {
  const [name, round] = [input("[name=map]:checked").value, input("#round").valueAsNumber];
  const map = data.maps[name];
  const frame = map.frames[name === "round" ? round : 0];
  const title = name === "round" ? `${map.meaning} (after round ${round})` : map.meaning;
  cells.forEach((cell, index) => paintCell(cell, frame.shades[index], frame.labels[index]));
  one("#round-name").textContent = `Round ${round}`;
  one("#meaning").textContent = title;
  one("#shades").hidden = map.ticks.length === 0;
  one("#ticks").replaceChildren(...map.ticks.map(([share, label]) => {
    const tick = Object.assign(document.createElement("span"), { textContent: label });
    tick.style.left = `${100 * share}%`;
    return tick;
  }));

  const isStill = name === "visits";
  one("#heatmap .reading").textContent = map.caption ?? stillMap.caption;
  one("#heatmap .wide").replaceChildren(isStill ? stillMap.picture : mapPicture(title, map.ticks));
  const stem = isStill ? "heatmap" : name === "round" ? `round-${round}` : name;
  for (const link of all("#heatmap .files a")) {
    const file = `${stem}.${link.dataset.format}`;
    link.setAttribute("download", file);
    // Only the map of visits is also a file in the folder.
    link.setAttribute("href", isStill ? file : "#heatmap");
  }
}

/**
 * @param {HTMLElement} cell
 * @param {number} shade
 * @param {string} label
 */
function paintCell(cell, shade, label) {
  const { fill, text, kind } = data.palette[shade];
  cell.style.setProperty("--fill", fill);
  cell.style.setProperty("--text", text);
  cell.className = kind;
  const foot = one("i", cell);
  foot.textContent = label || (foot.dataset.sign ?? "");
}
