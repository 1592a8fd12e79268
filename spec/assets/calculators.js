// Both calculators only look answers up, in tables that the Python kernel writes at build time.
(() => {
  const form = document.querySelector("form.calculator");
  const answer = document.getElementById("answer");
  const folder = new URL("../data/lookup/", document.currentScript.src);
  const tables = new Map();
  const field = (name) => form.elements[name].value.trim();

  // Resolves to null if there is no such table. A failed request is tried again next time.
  function table(name) {
    if (!tables.has(name)) {
      const loading = fetch(new URL(`${name}.json`, folder)).then((response) => {
        if (!response.ok && response.status !== 404) throw new Error(response.statusText);
        return response.ok ? response.json() : null;
      });
      loading.catch(() => tables.delete(name));
      tables.set(name, loading);
    }
    return tables.get(name);
  }

  function fill(id, rows) {
    const body = document.querySelector(`#${id} tbody`);
    body.replaceChildren();
    for (const cells of rows) {
      const row = body.insertRow();
      for (const cell of cells) row.insertCell().textContent = cell;
    }
  }

  async function yahtzee() {
    const loading = table("yahtzee");
    const typed = field("dice").replace(/[\s,;[\]()-]/g, "");
    if (!/^[1-6]*$/.test(typed) || typed.length > 5) {
      return { text: `Cannot read "${field("dice").slice(0, 30)}": type five dice, each 1 to 6.` };
    }
    if (typed.length < 5) return { text: `Type or tap ${5 - typed.length} more dice.` };
    const found = (await loading)[[...typed].sort().join("")][field("rerolls")];
    const best = found.moves.filter((move) => move[2] === "best").map((move) => move[0]);
    return { text: `On the first turn: ${best.join(" or ")}.`, found };
  }

  async function race() {
    const game = form.elements.game.selectedOptions[0].dataset;
    form.elements.seat.parentElement.hidden = !("seats" in game);
    form.elements.total.parentElement.hidden = !("holds" in game);
    const typed = [field("own"), field("other"), "holds" in game ? field("total") || "0" : "0"];
    if (!typed.every((text) => /^\d{1,4}$/.test(text))) {
      return { text: "Each score must be a whole number, such as 40." };
    }
    const [own, other, total] = typed.map(Number);
    const seat = "seats" in game ? field("seat") : 1;
    const found = (await table(`${field("game")}/${own}`))?.[`${seat} ${other}`]?.[total];
    if (!found) {
      return { text: "That is no position of this game: it is over, or the dice cannot add up so." };
    }
    const digits = String(found[1]).padStart(7, "0");
    return { text: `Best: ${found[0]}. Chance to win: ${digits[0]}.${digits.slice(1)}.` };
  }

  let latest = 0;
  async function update() {
    const mine = ++latest;
    const calculate = form.id === "yahtzee" ? yahtzee : race;
    const result = await calculate().catch(() => ({ text: "The table did not load. Try again." }));
    if (mine !== latest) return;
    answer.textContent = result.text;
    if (form.id !== "yahtzee") return;
    document.getElementById("results").hidden = !result.found;
    fill("moves", result.found?.moves ?? []);
    fill("boxes", result.found?.boxes ?? []);
  }

  function changed() {
    history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);
    update();
  }

  let complaint = "";
  for (const [name, value] of new URLSearchParams(location.search)) {
    const control = [...form.elements].find((each) => each.name && each.name === name);
    if (control?.options && ![...control.options].some((option) => option.value === value)) {
      const allowed = [...control.options].map((option) => option.value).join(", ");
      complaint = `The address has ${name}=${value.slice(0, 30)}. Choose one of: ${allowed}.`;
    } else if (control) control.value = value;
  }
  form.addEventListener("input", changed);
  form.addEventListener("submit", (event) => event.preventDefault());
  for (const button of form.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      const dice = form.elements.dice;
      const sofar = dice.value.replace(/[^1-6]/g, "");
      dice.value = button.value ? (sofar.length < 5 ? sofar : "") + button.value : sofar.slice(0, -1);
      changed();
    });
  }
  if (complaint) answer.textContent = complaint;
  else update();
})();
