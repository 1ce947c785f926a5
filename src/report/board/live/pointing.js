// Reading squares and placing tokens, with a keyboard, a mouse or a finger.
/* exported setUpPointing, showReading */

/** A press that travels further than this, in pixels, drags a token. */
const DRAG_FROM = 8;

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The square whose figures are shown, and whether a finger chose it. */
const reading = { cell: /** @type {HTMLElement | undefined} */ (undefined), isByTouch: false };

/** @param {HTMLElement} cell */
function read(cell, isByTouch = false) {
  Object.assign(reading, { cell, isByTouch });
  showReading();
}

/** A tap only reads a square, so a button beside its figures offers to place the token there. */
function showReading() {
  const [{ cell, isByTouch }, player] = [reading, chosenPlayer()];
  if (!cell) return;
  one("#figures p").textContent = cell.getAttribute("aria-label") ?? "";
  for (const other of cells) other.toggleAttribute("data-tapped", isByTouch && other === cell);
  one("#put").hidden = !isByTouch || !player || cell === cellOf(data.goal);
  one("#put").textContent = `Put ${player?.name} on ${cell.dataset.square}`;
}

/**
 * The square under the pointer, even where a token covers it.
 * @param {MouseEvent} event
 */
function cellUnder({ clientX, clientY }) {
  const elements = document.elementsFromPoint(clientX, clientY);
  return cells.find((cell) => elements.includes(cell));
}

/**
 * Tokens' areas for a finger overlap, so a press goes to the nearest.
 * @param {PointerEvent} event
 */
function playerUnder({ target, clientX, clientY }) {
  if (!(target instanceof Element && target.closest(".piece"))) return undefined;
  /** @param {Player} player */
  const distance = ({ piece }) => {
    const { x, y, width, height } = piece.getBoundingClientRect();
    return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
  };
  return players.reduce((best, player) => (distance(player) < distance(best) ? player : best));
}

/** The board is one stop for the Tab key, and the arrow keys move within it. */
function setUpKeys() {
  for (const cell of cells) {
    cell.addEventListener("focus", () => {
      for (const other of cells) other.tabIndex = other === cell ? 0 : -1;
      if (cell !== reading.cell) read(cell);
    });
    cell.addEventListener("keydown", (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      const [[across, down], { column, row }] = [ARROWS[event.key], placeOf(cell)];
      all(`[data-column="${column + across}"][data-row="${row + down}"]`)[0]?.focus();
    });
    // Enter, the space bar and screen readers click without a pointer.
    cell.addEventListener("click", ({ detail }) => {
      if (detail === 0) place(chosenPlayer(), cell);
    });
  }
}

function setUpPointer() {
  const board = one(".board");
  /** @type {{x: number, y: number, player?: Player, isTouch?: boolean, isDrag?: boolean}} */
  let press = { x: 0, y: 0 };
  board.addEventListener("pointerdown", (event) => {
    const { clientX: x, clientY: y, pointerType, pointerId, button } = event;
    press = { x, y, player: playerUnder(event), isTouch: pointerType === "touch" };
    if (press.player && button === 0) board.setPointerCapture(pointerId);
  });
  board.addEventListener("pointermove", (event) => {
    const cell = cellUnder(event);
    if (cell && event.pointerType !== "touch" && cell !== reading.cell) read(cell);
    if (!press.player || !board.hasPointerCapture(event.pointerId)) return;
    press.isDrag ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > DRAG_FROM;
    if (!press.isDrag) return;
    if (!press.player.choice.checked) press.player.choice.click();
    place(press.player, cell);
  });
  // On "pointerup", the button that a tap shows could appear under the finger and get its click.
  board.addEventListener("click", (event) => {
    if (event.detail === 0 || press.isDrag) return;
    const cell = cellUnder(event);
    if (!cell) press.player?.choice.click();
    else if (press.isTouch) read(cell, true);
    else place(chosenPlayer(), cell);
  });
}

function setUpPointing() {
  setUpKeys();
  setUpPointer();
  one("#put").addEventListener("click", () => place(chosenPlayer(), reading.cell));
}
