// Shows where the tokens stand and what each player's chance is.
/* exported chosenPlayer, place, setUpPosition, showPosition */

const chosenPlayer = () => players.find((player) => player.choice.checked);

/** Tells the page that a script has changed a control. */
const announceInput = () => one("#live").dispatchEvent(new Event("input"));

/**
 * Puts a token on any square but the goal.
 * @param {Player | undefined} player
 * @param {HTMLElement | undefined} cell
 */
function place(player, cell) {
  if (!player || !cell || cell === cellOf(data.goal) || player.field.value === cell.dataset.square) return;
  player.field.value = cell.dataset.square ?? "";
  announceInput();
}

function setUpPosition() {
  for (const { card, choice } of players) card.addEventListener("click", ({ target }) => {
    if (target instanceof Element && !target.closest(".choose")) choice.click();
  });
  one("#reset").addEventListener("click", () => {
    for (const { field } of players) field.value = field.defaultValue;
    input("#mover").value = "0";
    announceInput();
  });
}

function showPosition() {
  for (const { field } of players) field.setCustomValidity(field.valueAsNumber === data.goal ? "This is the goal." : "");
  const placed = players.filter((player) => player.field.validity.valid);
  for (const player of players) showPiece(player, placed);
  one("#on-jumps").replaceChildren(...placed.flatMap(jumpRemark));
  if (placed.length < players.length) {
    for (const player of players) showChance(player, undefined);
    const { min, max } = players[0].field;
    one("#verdict").textContent = `A token stands on a square from ${min} to ${max}${Number(max) > data.goal ? `, other than ${data.goal}` : ""}.`;
    return;
  }
  const mover = Number(input("#mover").value);
  const order = [...players.slice(mover), ...players.slice(0, mover)];
  const curves = order.map(({ curves, field }) => curves[field.valueAsNumber - data.start]);
  winOdds(curves).forEach((chance, index) => showChance(order[index], chance));
  const nobody = curves.reduce((all, curve) => all * curve.stuck, 1);
  one("#verdict").textContent = nobody > 0 ? `Nobody wins: ${percent(nobody)}` : "";
}

/**
 * @param {Player} player
 * @param {Player[]} placed
 */
function showPiece(player, placed) {
  const { piece, field, choice } = player;
  piece.hidden = !placed.includes(player);
  if (piece.hidden) return;
  const sharing = placed.filter((other) => other.field.valueAsNumber === field.valueAsNumber);
  const { x, y } = standingPlace(field.valueAsNumber, sharing.indexOf(player), sharing.length);
  piece.style.setProperty("--x", `${x}`);
  piece.style.setProperty("--y", `${y}`);
  piece.classList.toggle("chosen", choice.checked);
}

/**
 * Where one of `count` tokens on a square stands, in cells from the board's top left. Those on the
 * start wait in a row next to it, and the others stand below their square's number.
 * @param {number} square
 * @param {number} index
 * @param {number} count
 */
function standingPlace(square, index, count) {
  const { column, row } = placeOf(cellOf(square));
  if (square !== data.start) {
    return { x: column + (count > 1 ? 0.24 + (0.52 * index) / (count - 1) : 0.28), y: row + 0.68 };
  }
  const [first, y] = data.startIsBeside ? [1, row + 0.5] : [0, row + 1.5];
  return { x: first + (index + 0.5) * Math.min(1, Math.max(data.columns - first, 1) / count), y };
}

/**
 * Says that a token on a jump's start has not taken it, and offers to.
 * @param {Player} player
 */
function jumpRemark(player) {
  const square = player.field.valueAsNumber;
  const { jumpEnd } = cellOf(square).dataset;
  if (jumpEnd === undefined) return [];
  const [end, remark] = [Number(jumpEnd), document.createElement("p")];
  const jump = end > square ? "ladder" : "chute";
  remark.append(`${player.name} is placed on ${square} and does not take its ${jump}: the odds are from ${square}. `);
  if (end === data.goal) {
    remark.append("Landing there in play wins the game.");
  } else {
    const offer = Object.assign(document.createElement("button"), { textContent: `Take it to ${end}` });
    offer.addEventListener("click", () => {
      place(player, cellOf(end));
      cellOf(end).focus({ preventScroll: true });
    });
    remark.append(offer);
  }
  return [remark];
}

/**
 * @param {Player} player
 * @param {number | undefined} chance
 */
function showChance({ card }, chance) {
  const output = one("output", card);
  output.textContent = chance === undefined ? "–" : percent(chance);
  output.title = chance?.toFixed(6) ?? "";
  output.dataset.probability = `${chance ?? ""}`;
  card.style.setProperty("--share", `${100 * (chance ?? 0)}%`);
}

/** @param {number} chance */
function percent(chance) {
  if (chance === 0 || chance === 1) return `${100 * chance}%`;
  if (chance < 0.00005) return "<0.01%";
  return chance > 0.99995 ? ">99.99%" : `${(100 * chance).toFixed(2)}%`;
}
