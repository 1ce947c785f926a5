// The live board. Every curve and colour comes ready-made; this only combines and shows them.
"use strict";
(() => {
  const data = JSON.parse(document.getElementById("live-data").textContent);
  const live = document.getElementById("live");
  const one = (selector) => live.querySelector(selector);
  const all = (selector) => [...live.querySelectorAll(selector)];
  const board = one(".board");
  const cells = all("[data-square]");
  const cellOf = (square) => cells[square - data.start];

  // Each token's chance of winning, given their curves in the order of play.
  //
  // A curve has the chance of ever finishing, of never finishing, and for each turn the hazard:
  // the share of the tokens still to finish that do so then. Its last hazard holds for ever.
  function winOdds(curves) {
    const tokens = curves.map((curve) => ({ ...curve, running: curve.finishes, wins: 0 }));
    const turns = Math.max(...curves.map((curve) => curve.hazards.length));
    for (let turn = 0; turn < turns; turn++) {
      for (const token of tokens) {
        token.hazard = token.hazards[Math.min(turn, token.hazards.length - 1)];
        const others = tokens.filter((other) => other !== token);
        const unbeaten = others.reduce((all, other) => all * (other.running + other.stuck), 1);
        token.wins += token.running * token.hazard * unbeaten;
        token.running *= 1 - token.hazard;
      }
    }
    return tokens.map((token, seat) => token.wins + winsLater(tokens, seat));
  }

  // Once no hazard changes, each choice of which rivals are stuck gives a geometric series.
  function winsLater(tokens, seat) {
    const { running, hazard } = tokens[seat];
    if (running * hazard === 0) return 0;
    let terms = [{ first: running * hazard, logRatio: Math.log1p(-hazard) }];
    tokens.forEach((rival, place) => {
      if (place === seat) return;
      const stillRunning = rival.running * (place < seat ? 1 - rival.hazard : 1);
      terms = terms.flatMap(({ first, logRatio }) => [
        { first: first * rival.stuck, logRatio },
        { first: first * stillRunning, logRatio: logRatio + Math.log1p(-rival.hazard) },
      ]).filter((term) => term.first > 0);
    });
    return terms.reduce((sum, term) => sum - term.first / Math.expm1(term.logRatio), 0);
  }

  function percent(chance) {
    if (chance === 0 || chance === 1) return `${100 * chance}%`;
    if (chance < 0.00005) return "<0.01%";
    return chance > 0.99995 ? ">99.99%" : `${(100 * chance).toFixed(2)}%`;
  }

  function showLayer() {
    const name = one("[name=layer]:checked").value;
    const round = one("#round").valueAsNumber;
    const { meaning, ticks, frames } = data.layers[name];
    const { shades, labels } = frames[name === "rounds" ? round : 0];
    cells.forEach((cell, index) => {
      const { fill, text, kind } = data.palette[shades[index]];
      cell.style.setProperty("--fill", fill);
      cell.style.setProperty("--text", text);
      cell.className = kind;
      const foot = cell.querySelector("i");
      foot.textContent = labels[index] || foot.dataset.jump;
    });
    one("#round-name").textContent = `Round ${round}`;
    one("#meaning").textContent = meaning;
    one("#ticks").replaceChildren(...ticks.map(([share, label]) => {
      const tick = document.createElement("span");
      tick.textContent = label;
      tick.style.left = `${100 * share}%`;
      return tick;
    }));
  }

  function setUpLayers() {
    const fills = data.palette.filter((shade) => shade.kind === "").map((shade) => shade.fill);
    one("#shades").style.background = `linear-gradient(90deg, ${fills})`;
    one(".layers").addEventListener("change", showLayer);
    one("#round").addEventListener("input", () => {
      one("[name=layer][value=rounds]").checked = true;
      showLayer();
    });
    showLayer();
  }

  // The board is one stop for the Tab key, and the arrow keys move within it.
  function setUpPointing() {
    const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
    for (const cell of cells) {
      const describe = () => { one("#figures").textContent = cell.getAttribute("aria-label"); };
      cell.addEventListener("pointerenter", describe);
      cell.addEventListener("focus", () => {
        for (const other of cells) other.tabIndex = other === cell ? 0 : -1;
        describe();
      });
      cell.addEventListener("keydown", (event) => {
        if (!(event.key in steps)) return;
        event.preventDefault();
        const [across, down] = steps[event.key];
        const [column, row] = [Number(cell.dataset.column), Number(cell.dataset.row)];
        one(`[data-column="${column + across}"][data-row="${row + down}"]`)?.focus();
      });
    }
  }

  function setUpPlayers() {
    const players = all(".player").map((card, seat) => {
      const token = board.appendChild(card.querySelector(".token").cloneNode(true));
      token.style.cssText = card.style.cssText;
      const [choice, field] = card.querySelectorAll("input");
      return { card, token, choice, field, curves: data.curves[data.dice[seat]] };
    });
    const placed = () => players.filter((player) => player.field.validity.valid);

    function showTokens() {
      for (const player of players) player.token.hidden = !player.field.validity.valid;
      for (const player of placed()) {
        const square = player.field.valueAsNumber;
        const sharing = placed().filter((other) => other.field.valueAsNumber === square);
        // Tokens that share a square stand in a ring.
        const angle = 2 * Math.PI * (sharing.indexOf(player) / sharing.length - 0.375);
        const radius = sharing.length > 1 ? 0.27 : 0;
        const { column, row } = cellOf(square).dataset;
        const x = (Number(column) + 0.5 + radius * Math.cos(angle)) / data.columns;
        const y = (Number(row) + 0.5 + radius * Math.sin(angle)) / data.rows;
        Object.assign(player.token.style, { left: `${100 * x}%`, top: `${100 * y}%` });
        player.token.classList.toggle("chosen", player.choice.checked);
      }
    }

    function showChance({ card }, chance) {
      const output = card.querySelector("output");
      output.textContent = chance === undefined ? "–" : percent(chance);
      output.title = chance === undefined ? "" : chance.toFixed(6);
      output.dataset.probability = chance ?? "";
      card.style.setProperty("--share", `${100 * (chance ?? 0)}%`);
    }

    function update() {
      showTokens();
      if (placed().length < players.length) {
        players.forEach((player) => showChance(player, undefined));
        const { min, max } = players[0].field;
        one("#verdict").textContent = `A token stands on a square from ${min} to ${max}.`;
        return;
      }
      const mover = Number(one("#mover").value);
      const order = [...players.slice(mover), ...players.slice(0, mover)];
      const curves = order.map(({ curves, field }) => curves[field.valueAsNumber - data.start]);
      winOdds(curves).forEach((chance, place) => showChance(order[place], chance));
      const nobody = curves.reduce((all, curve) => all * curve.stuck, 1);
      one("#verdict").textContent = nobody > 0 ? `Nobody wins: ${percent(nobody)}` : "";
    }

    function place(player, cell) {
      if (!cell || cell === cells.at(-1)) return;
      player.field.value = cell.dataset.square;
      update();
    }

    for (const player of players) {
      const choose = () => { player.choice.checked = true; showTokens(); };
      player.card.addEventListener("click", choose);
      player.field.addEventListener("focus", choose);
      player.field.addEventListener("input", update);
      player.token.addEventListener("pointerdown", (event) => {
        player.token.setPointerCapture(event.pointerId);
        choose();
      });
      player.token.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
        if (!player.token.hasPointerCapture(pointerId)) return;
        place(player, document.elementsFromPoint(clientX, clientY).find((e) => cells.includes(e)));
      });
    }
    for (const cell of cells) {
      cell.addEventListener("click", () => place(players.find((p) => p.choice.checked), cell));
    }
    one("#mover").addEventListener("change", update);
    one("#reset").addEventListener("click", () => {
      for (const { field } of players) field.value = field.defaultValue;
      one("#mover").selectedIndex = 0;
      update();
    });
    update();
  }

  setUpLayers();
  setUpPointing();
  if (data.curves) setUpPlayers();
  live.hidden = false;
})();
