// The list, the chosen word and the keys. The user's text only ever becomes text nodes.
const ROW_HEIGHT = 32; // pixels, as in page.css; only the rows in view exist
const NUMBERED = 9; // suggestions that have a key
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const decisions = new Decisions(data);
const list = byId("list");
const number = new Intl.NumberFormat("en").format;
let shown = [];
let at = 0;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function isWanted(row, query, kind, state) {
  const decided = decisions.made.get(row.word);
  const isChange = row.kind !== data.unknown;
  const texts = () => [row.word, decided?.standard ?? "", ...row.suggestions.map(([text]) => text)];
  return (
    (!state || (state === "decided") === Boolean(decided)) &&
    (!kind || ({ doubtful: row.doubtful, change: isChange }[kind] ?? row.kind === kind)) &&
    (!query || texts().some((text) => text.toLowerCase().includes(query)))
  );
}

function filter() {
  const query = byId("search").value.trim().toLowerCase();
  shown = data.rows.filter((row) => isWanted(row, query, byId("kind").value, byId("state").value));
  byId("rows").style.height = `${shown.length * ROW_HEIGHT}px`;
}

function startOver() {
  filter();
  const query = byId("search").value.trim().toLowerCase();
  const exact = shown.findIndex((row) => row.word === query);
  moveTo(exact >= 0 ? exact : nextOpen(0) ?? 0);
}

function nextOpen(from) {
  for (let step = 0; step < shown.length; step++) {
    const index = (from + step) % shown.length;
    if (!decisions.made.has(shown[index].word)) return index;
  }
}

function moveTo(index) {
  at = Math.max(0, Math.min(index, shown.length - 1));
  const lowest = (at + 3) * ROW_HEIGHT - list.clientHeight; // two more rows stay in view
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), (at - 1) * ROW_HEIGHT);
  drawList();
  drawDetail();
  drawProgress();
}

function outcomeOf(row) {
  const decided = decisions.made.get(row.word);
  if (decided?.decision === "keep") return "stays";
  const form = decided?.standard ?? row.accepted;
  if (form === data.inContext) return `→ ${row.suggestions[0]?.[0] ?? ""} ${form}`;
  return form && `→ ${form}${decided || row.kind !== data.unknown ? "" : "?"}`;
}

function drawList() {
  const first = Math.floor(list.scrollTop / ROW_HEIGHT);
  const visible = shown.slice(first, first + Math.ceil(list.clientHeight / ROW_HEIGHT) + 1);
  byId("rows").replaceChildren(...visible.map((row, offset) => listRow(row, first + offset)));
  list.setAttribute("aria-activedescendant", `row-${at}`);
}

function listRow(row, index) {
  const isDecided = decisions.made.has(row.word);
  const line = element(
    "div",
    isDecided ? "row decided" : "row",
    element("span", "tick", isDecided ? "✓" : ""),
    element("bdi", "word", row.word),
    element("bdi", "outcome", outcomeOf(row)),
    element("span", row.doubtful ? "kind doubtful" : "kind", row.kind + (row.doubtful ? " ?" : "")),
    element("span", "count", number(row.count)),
  );
  line.id = `row-${index}`;
  line.style.top = `${index * ROW_HEIGHT}px`;
  line.setAttribute("role", "option");
  line.setAttribute("aria-selected", index === at);
  line.setAttribute("aria-posinset", index + 1);
  line.setAttribute("aria-setsize", shown.length);
  line.onclick = () => moveTo(index);
  return line;
}

function drawDetail() {
  const row = shown[at];
  byId("detail").hidden = !row;
  byId("empty").hidden = Boolean(row);
  if (!row) return;
  const isDecided = decisions.made.has(row.word);
  const facts = [`${number(row.count)}×`, row.kind, row.doubtful && "doubtful"];
  byId("word").textContent = row.word;
  byId("facts").textContent = [...facts, isDecided && `decided: ${outcomeOf(row)}`]
    .filter(Boolean)
    .join(" · ");
  byId("notes").textContent = row.notes;
  byId("examples").replaceChildren(...row.examples.map(exampleItem));
  byId("accept").hidden = !row.accepted;
  byId("accept-label").textContent =
    row.accepted === data.inContext ? "Accept the model's choices" : `Accept “${row.accepted}”`;
  byId("reopen").hidden = !isDecided;
  byId("suggestions").replaceChildren(...row.suggestions.slice(0, NUMBERED).map(suggestionButton));
  byId("correction").value = "";
}

function exampleItem([before, word, after, replacement]) {
  const changed = replacement === null ? [] : [element("ins", "", replacement || "(dropped)")];
  const item = element("li", "", before, element("mark", "", word), ...changed, after);
  item.dir = "auto";
  return item;
}

function suggestionButton([text, inText], index) {
  const always = shown[at].accepted === data.inContext ? " always " : " ";
  const seen = element("small", "", inText ? ` ${number(inText)}× in this text` : "");
  const label = [element("kbd", "", `${index + 1}`), always, element("bdi", "", text), seen];
  const button = element("button", "", ...label);
  button.onclick = () => decide("correct", text);
  return button;
}

function drawProgress() {
  const decided = data.rows.filter((row) => decisions.made.has(row.word));
  const settled = decided.reduce((sum, row) => sum + row.count, 0);
  const open = data.openWords - settled;
  // Rounded down, so that 100% means all.
  const share = data.words ? Math.floor((1000 * (data.words - open)) / data.words) / 10 : 100;
  byId("progress").value = data.openWords ? settled / data.openWords : 1;
  byId("settled").textContent =
    `${Math.max(share, 0).toFixed(1)}% of the text is settled · ` +
    `${number(decided.length)} of ${number(data.rows.length)} words decided, ` +
    `${number(open)} occurrences open`;
  byId("shown").textContent = `${number(shown.length)} shown`;
  byId("undo").disabled = !decisions.history.length;
  byId("unsaved").hidden = decisions.isStored;
}

function decide(decision, standard) {
  const row = shown[at];
  if (!row || !standard) return;
  decisions.set(row.word, { decision: standard === row.word ? "keep" : decision, standard });
  byId("said").textContent = `${row.word} ${outcomeOf(row)}`;
  filter();
  moveTo(nextOpen(shown[at] === row ? at + 1 : at) ?? Math.min(at + 1, shown.length - 1));
  list.focus();
}

function reopen() {
  if (!decisions.made.has(shown[at]?.word)) return;
  byId("said").textContent = `${shown[at].word} is open again`;
  decisions.set(shown[at].word);
  filter();
  moveTo(at);
  list.focus();
}

function undo() {
  const word = decisions.undo();
  if (word === undefined) return;
  byId("said").textContent = `Undone: ${word}`;
  filter();
  const index = shown.findIndex((row) => row.word === word);
  moveTo(index >= 0 ? index : at);
  list.focus();
}

function download() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([decisions.csv()], { type: "text/csv" }));
  link.download = "decisions.csv";
  link.click();
  byId("said").textContent = "Next: lexnorm train --adapt MODEL --labelled decisions.csv --out DIR";
}

function choose(select, index) {
  select.selectedIndex = index % select.length;
  startOver();
}

const page = () => Math.floor(list.clientHeight / ROW_HEIGHT);
const KEYS = {
  a: () => decide("accept", shown[at]?.accepted || shown[at]?.word),
  k: () => decide("keep", shown[at]?.word),
  c: () => byId("correction").focus(),
  x: reopen,
  u: undo,
  d: download,
  n: () => moveTo(nextOpen(at + 1) ?? at),
  f: () => choose(byId("kind"), byId("kind").selectedIndex + 1),
  o: () => choose(byId("state"), byId("state").value === "open" ? 0 : 1),
  "/": () => (byId("search").focus(), byId("search").select()),
  arrowdown: () => moveTo(at + 1),
  arrowup: () => moveTo(at - 1),
  pagedown: () => moveTo(at + page()),
  pageup: () => moveTo(at - page()),
  home: () => moveTo(0),
  end: () => moveTo(shown.length - 1),
};
for (let key = 1; key <= NUMBERED; key++) {
  KEYS[key] = () => decide("correct", shown[at]?.suggestions[key - 1]?.[0]);
}

function actionFor(event) {
  const { target } = event;
  const key = event.key.toLowerCase();
  if (event.isComposing) return;
  const leavesSearch = target === byId("search") && ["enter", "arrowdown"].includes(key);
  if (key === "escape" || leavesSearch) return () => list.focus();
  if (target.matches("input") || (target.matches("select") && key.length > 1)) return;
  if (event.ctrlKey || event.metaKey) return key === "z" ? undo : undefined;
  return event.altKey ? undefined : KEYS[key];
}

document.addEventListener("keydown", (event) => {
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});
byId("form").onsubmit = (event) => {
  event.preventDefault();
  decide("correct", byId("correction").value.trim().replace(/\s+/g, " "));
};
Object.entries({ accept: KEYS.a, keep: KEYS.k, reopen, undo, download }).forEach(
  ([id, action]) => (byId(id).onclick = action),
);
["search", "kind", "state"].forEach((id) => (byId(id).oninput = startOver));
list.onscroll = window.onresize = drawList;
// The same page in another tab has decided something.
window.onstorage = () => (decisions.load(), filter(), moveTo(at));
startOver();
list.focus();
