// Each token's chance of winning, from the distributions of their finishing times.
/* exported winOdds */

/**
 * @typedef {object} Curve
 * @property {number} finishes The chance of ever finishing.
 * @property {number} stuck The chance of never finishing.
 * @property {number[]} hazards For each turn, the share of the tokens still to finish that do so
 *   then. The last holds for ever.
 *
 * @typedef {Curve & {running: number, hazard: number, wins: number}} Runner
 */

/** @param {Curve[]} curves In the order of play. */
function winOdds(curves) {
  const runners = curves.map((curve) => ({ ...curve, running: curve.finishes, hazard: 0, wins: 0 }));
  const turns = Math.max(...curves.map((curve) => curve.hazards.length));
  for (let turn = 0; turn < turns; turn++) {
    for (const runner of runners) {
      runner.hazard = runner.hazards[Math.min(turn, runner.hazards.length - 1)];
      const others = runners.filter((other) => other !== runner);
      const unbeaten = others.reduce((all, other) => all * (other.running + other.stuck), 1);
      runner.wins += runner.running * runner.hazard * unbeaten;
      runner.running *= 1 - runner.hazard;
    }
  }
  return runners.map((runner, seat) => runner.wins + winsLater(runners, seat));
}

/**
 * Once no hazard changes, each choice of which rivals are stuck gives a geometric series.
 * @param {Runner[]} runners
 * @param {number} seat
 */
function winsLater(runners, seat) {
  const { running, hazard } = runners[seat];
  if (running * hazard === 0) return 0;
  let terms = [{ first: running * hazard, logRatio: Math.log1p(-hazard) }];
  runners.forEach((rival, place) => {
    if (place === seat) return;
    const stillRunning = rival.running * (place < seat ? 1 - rival.hazard : 1);
    terms = terms.flatMap(({ first, logRatio }) => [
      { first: first * rival.stuck, logRatio },
      { first: first * stillRunning, logRatio: logRatio + Math.log1p(-rival.hazard) },
    ]).filter((term) => term.first > 0);
  });
  return terms.reduce((sum, term) => sum - term.first / Math.expm1(term.logRatio), 0);
}
