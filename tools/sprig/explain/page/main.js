// main.js: what is selected, and the stage list and chart that select it.
// The selection is in the address, as in page.html#stage=prune&view=flow, so a link can show any of it.

const DEFAULTS = {
  stage: 0, view: "code", function: "", place: 0, inst: 0, variable: -1, changes: 0, declarations: 0, records: 0,
};
const LIGHT_KEYS = ["place", "inst", "variable"]; // changing only these leaves the view where it is

const state = { ...DEFAULTS };
let pointedPlace = 0;

const litPlace = () => pointedPlace || state.place;

/** A stage may be given by its name, and a place as a line of the first file. */
function readAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const wanted = { ...DEFAULTS };
  for (const [key, value] of address) {
    if (Object.hasOwn(DEFAULTS, key)) wanted[key] = typeof DEFAULTS[key] === "number" ? Number(value) || 0 : value;
  }
  const named = data.stages.findIndex(({ name }) => name === address.get("stage"));
  wanted.stage = named >= 0 ? named : data.stages[wanted.stage] ? wanted.stage : 0;
  if (address.has("line")) wanted.place = placeOf(0, Number(address.get("line")) || 0);
  if (!Object.hasOwn(VIEWS, wanted.view)) wanted.view = DEFAULTS.view;
  return wanted;
}

function writeAddress() {
  const changed = Object.entries(state).filter(([key, value]) => value !== DEFAULTS[key]);
  history.replaceState(null, "", `#${new URLSearchParams(changed)}`);
}

const stageButtons = [];
const syntaxButtons = new Map();

function light() {
  sourceList.draw();
  viewList.draw();
  for (const node of byId("view").querySelectorAll(".node")) node.classList.toggle("lit", node.places.some(isLit));
  stageButtons.forEach((button, stage) => {
    button.querySelector(".count").textContent = (litPlace() && countFromPlace(stage, litPlace())) || "";
  });
}

function revealInSource(place) {
  if (fileOf(place) !== sourceList.file) showSource(fileOf(place));
  sourceList.reveal((line) => line.place === place);
}

function point(place, isInView) {
  pointedPlace = place;
  if (place && isInView) revealInSource(place);
  light();
}

function showStage() {
  const view = VIEWS[state.view];
  const { name } = data.stages[state.stage];
  byId("stage-title").textContent = view.isSyntax ? view.title : `After ${name}`;
  const tabs = Object.entries(VIEWS).filter(([, other]) => !view.isSyntax && !other.isSyntax);
  byId("tabs").replaceChildren(...tabs.map(([key, { title }]) =>
    make("button", { className: key === state.view ? "current" : "", onclick: () => go({ view: key }) }, title)));
  byId("switches").replaceChildren(...(view.show() ?? []));

  for (const button of document.querySelectorAll("#stages .current, #chart .current")) button.classList.remove("current");
  const current = syntaxButtons.get(state.view) ?? stageButtons[state.stage];
  current.classList.add("current");
  current.scrollIntoView({ block: "nearest" });
  if (!view.isSyntax) byId("chart").children[state.stage].classList.add("current");
}

function go(changes) {
  const movesView = Object.keys(changes).some((key) => !LIGHT_KEYS.includes(key));
  if ("stage" in changes && !("view" in changes) && VIEWS[state.view].isSyntax) state.view = "code";
  Object.assign(state, changes);
  if (movesView) showStage();
  if (changes.place) revealInSource(changes.place);
  if (changes.place && !viewList.element.matches(":hover")) viewList.reveal((item) => item.place === changes.place);
  if (movesView && state.inst) viewList.reveal((item) => item.row?.inst === state.inst);
  showWhy();
  light();
  writeAddress();
}

function buildStageList() {
  const list = byId("stages");
  for (const view of ["tokens", "tree"].filter((key) => data[key].length)) {
    if (!syntaxButtons.size) list.append(heading("Front end"));
    syntaxButtons.set(view, list.appendChild(make("button", { onclick: () => go({ view }) },
      span("name", VIEWS[view].title), span("size", data[view].length))));
  }
  data.stages.forEach(({ name, size, function: owner }, stage) => {
    if (owner !== data.stages[stage - 1]?.function) list.append(make("h3", {}, owner ? "In " : "Whole module", owner && code(`%${owner}`)));
    stageButtons.push(list.appendChild(make("button", { title: name, onclick: () => go({ stage }) },
      span("name", name), span("count"), span("size", size))));
  });
}

function buildChart() {
  const largest = data.stages.reduce((most, { size }) => Math.max(most, size), 1);
  data.stages.forEach(({ name, size }, stage) => {
    const bar = make("i");
    bar.style.height = `${(100 * size) / largest}%`;
    byId("chart").append(make("button", { title: `${name}: ${size} instructions`, tabIndex: -1, onclick: () => go({ stage }) }, bar));
  });
}

function start() {
  document.title = `${data.path} \u2013 sprig explain`;
  byId("title").textContent = data.path.split("/").at(-1);
  byId("summary").textContent =
    `${data.stages[0].size} instructions become ${data.stages.at(-1).size}, in ${data.stages.length} stages`;
  data.files.forEach(([path], value) => byId("files").append(make("option", { value }, path)));
  byId("files").hidden = data.files.length < 2;
  byId("files").onchange = (event) => showSource(Number(event.target.value));
  for (const id of ["source", "view"]) byId(id).onmouseleave = () => point(0);
  document.onkeydown = ({ key, ctrlKey, metaKey }) => {
    const stage = state.stage + ({ j: 1, k: -1 }[key] ?? NaN);
    if (data.stages[stage] && !ctrlKey && !metaKey) go({ stage });
  };
  window.onhashchange = () => go(readAddress());

  buildStageList();
  buildChart();
  // For assembly, the first file is what was typed; positions are in its disassembly.
  const firstPlace = sectionsOf(0).flatMap(({ rows }) => rows).find((row) => row.place)?.place ?? 0;
  showSource(data.tokens.length || !firstPlace ? 0 : fileOf(firstPlace));
  go(readAddress());
}

start();
