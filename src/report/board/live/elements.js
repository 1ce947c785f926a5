// The live board's data and elements, which its other scripts share.
/* exported data, cells, cellOf, placeOf, players */

/**
 * @typedef {object} BoardMap
 * @property {string} meaning
 * @property {string} [caption]
 * @property {[number, string][]} ticks Each label of the scale, after its share of the way along.
 * @property {{shades: number[], labels: string[]}[]} frames
 *
 * @typedef {object} LiveData
 * @property {string} subject
 * @property {number} start
 * @property {number} goal
 * @property {number} band The share of a square's height that shows its tags.
 * @property {number} columns
 * @property {number} rows
 * @property {boolean} startIsBeside
 * @property {{fill: string, text: string, kind: string}[]} palette
 * @property {Record<string, BoardMap>} maps
 * @property {number[]} dice For each seat, its place in `curves`.
 * @property {Curve[][]} curves For each set of dice, a curve for each square.
 *
 * @typedef {(typeof players)[number]} Player
 */

/** @type {LiveData} */
const data = JSON.parse(one("#live-data").textContent);

const cells = all("[data-square]");

/** @param {number} square */
const cellOf = (square) => cells[square - data.start];

/** @param {HTMLElement} cell */
const placeOf = ({ dataset }) => ({ column: Number(dataset.column), row: Number(dataset.row) });

const players = all(".player").map((card, seat) => ({
  card,
  name: one(".name", card).textContent,
  choice: input("[type=radio]", card),
  field: input("[type=number]", card),
  piece: all(".piece")[seat],
  curves: data.curves[data.dice[seat]],
}));
