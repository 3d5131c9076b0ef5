// views.js: the source, and each way of looking at a stage.

const CONTEXT_ROWS = 3;

const sourceList = new RowList(byId("source"));
const viewList = new RowList(byId("view"));

const isLit = (place) => place !== 0 && place === litPlace();

function showSource(file) {
  const lines = (data.files[file]?.[1] ?? "").replace(/\n$/, "").split("\n");
  byId("files").value = sourceList.file = file;
  sourceList.show(
    lines.map((text, index) => ({ text, place: placeOf(file, index + 1) })),
    ({ text, place }) => make("div", {
      className: "row",
      onmouseenter: () => point(place),
      onclick: () => go({ place: state.place === place ? 0 : place }),
    }, span("number", lineOf(place)), coloured(text, SOURCE_COLOURS)),
    ({ place }) => ({ lit: isLit(place), chosen: place === state.place }));
}

function makeViewRow(className, place, onclick, ...children) {
  const number = span("number", place !== 0 && lineOf(place));
  return make("div", { className: `row ${className}`, onclick, onmouseenter: () => point(place, true) }, number, ...children);
}

function showOutline(rows) {
  viewList.show(
    rows.map(([depth, kind, text, file, line]) => ({ depth, kind, text, place: placeOf(file, line) })),
    ({ depth, kind, text, place }) => makeViewRow("", place, () => go({ place }),
      span("comment", "\u2502 ".repeat(Math.min(depth, 40))), span("keyword", data.words[kind]), ` ${text}`),
    ({ place }) => ({ lit: isLit(place) }));
}

// ---- Code, as a diff from the stage before ----

function withoutFarRows(lines) {
  const isNear = (index) => lines.slice(Math.max(index - CONTEXT_ROWS, 0), index + CONTEXT_ROWS + 1).some((line) => line.change);
  return lines.flatMap((line, index) => (isNear(index) ? line : index > 0 && isNear(index - 1) ? { gap: "\u22ef" } : []));
}

function codeLines() {
  const rowsOf = (section) => (section?.rows ?? []).filter((row) => state.records || row.kind !== RECORD);
  const lines = sectionPairs(state.stage)
    .filter(({ name }) => name || state.declarations)
    .flatMap(({ before, after }) => [...diffRows(rowsOf(before), rowsOf(after)), { gap: "" }]);
  return (state.changes && lines.some((line) => line.change) ? withoutFarRows(lines) : lines)
    .map((line) => ({ ...line, place: line.row?.place ?? 0 }));
}

function makeCodeRow({ row, change, gap }) {
  if (!row) return make("div", { className: "row gap" }, span("number"), span("sign"), gap);
  const sign = span("sign", { added: "+", removed: "\u2212" }[change]);
  if (row.kind === RECORD) {
    return makeViewRow(`record ${change}`, 0, () => go({ variable: row.variable, inst: 0 }), sign,
      `  ; ${data.variables[row.variable][0]}${row.text}`);
  }
  const rule = change === "removed" && changeRemark(state.stage, row.inst)?.rule;
  const isIndented = row.kind !== LABEL && !/^(%\w+ = OpFunction |OpFunctionEnd)/.test(row.text);
  return makeViewRow(`${change} ${row.kind === LABEL ? "label" : ""}`, row.place,
    () => go({ inst: row.inst, variable: -1 }), sign, isIndented && span("", "  "), assembly(row.text), rule && span("note", rule));
}

function makeSwitch(key, words) {
  const box = make("input", { type: "checkbox", checked: state[key], onchange: () => go({ [key]: +box.checked }) });
  return make("label", {}, box, words);
}

function showCode() {
  viewList.show(codeLines(), makeCodeRow, ({ row, place }) => ({
    lit: isLit(place),
    chosen: Boolean(row?.inst) && row.inst === state.inst && row.kind !== RECORD,
  }));
  viewList.reveal((line) => line.change);
  return [
    makeSwitch("changes", "only changes"),
    makeSwitch("declarations", "types, constants and globals"),
    makeSwitch("records", "source variables"),
  ];
}

// ---- Graphs ----

/** The lines of source that each block's instructions come from, by the id of its node. */
function placesByBlock(section) {
  const places = new Map();
  let block = "";
  for (const row of section.rows) {
    if (row.kind === LABEL) block = `n${row.inst}`;
    else if (row.place) addTo(places, block, row.place);
  }
  return places;
}

function makeFigure(caption, section, kind) {
  const graph = pictures[section[kind]];
  const figure = make("figure", {}, make("figcaption", {}, caption));
  if (!graph) {
    figure.append(paragraph("Not drawn: it is too large, or Graphviz is missing. See ", code("sprig --dump=cfg"), "."));
    return figure;
  }
  const picture = new DOMParser().parseFromString(graph, "image/svg+xml").documentElement;
  const places = placesByBlock(section);
  for (const title of picture.querySelectorAll("title")) title.remove();
  for (const node of picture.querySelectorAll(".node")) {
    node.places = places.get(node.id) ?? [];
    node.onmouseenter = () => point(node.places[0] ?? 0, true);
    node.onclick = () => go({ view: "code", inst: Number(node.id.slice(1)), variable: -1 });
  }
  figure.append(picture);
  return figure;
}

/** One scale for all the pictures, at which they fit the pane if their words stay legible. */
function fitPictures() {
  const [SMALLEST, LARGEST, MARGIN] = [0.8, 1.7, 56];
  const view = byId("view");
  const pictures = [...view.querySelectorAll("svg")];
  const boxes = pictures.map((picture) => picture.viewBox.baseVal);
  const fitting = Math.min(
    (view.clientWidth - MARGIN) / boxes.reduce((sum, box) => sum + box.width, 0),
    (view.clientHeight - MARGIN) / Math.max(0, ...boxes.map((box) => box.height)));
  const scale = Math.min(Math.max(fitting, SMALLEST), LARGEST);
  pictures.forEach((picture, i) =>
    Object.assign(picture.style, { width: `${boxes[i].width * scale}px`, height: `${boxes[i].height * scale}px` }));
}

new ResizeObserver(fitPictures).observe(byId("view"));

function showGraphs(kind) {
  const pairs = sectionPairs(state.stage).filter(({ name, after }) => name && after);
  const differs = ({ before, after }) => before && before[kind] !== after[kind];
  const pair = pairs.find(({ name }) => name === (state.function || data.stages[state.stage].function)) ??
    pairs.find(differs) ?? pairs[0];
  const figures = differs(pair)
    ? [makeFigure("before", pair.before, kind), makeFigure("after", pair.after, kind)]
    : [makeFigure("", pair.after, kind)];
  byId("view").replaceChildren(make("div", { className: "pictures" }, ...figures));
  fitPictures();

  const choice = make("select", { onchange: () => go({ function: choice.value }) });
  for (const { name } of pairs) choice.append(make("option", { value: name, selected: name === pair.name }, `%${name}`));
  const legend = kind === "flow"
    ? "Dotted lines lead from a header to its merge block (green) and continue target (violet)."
    : "Every path to a block passes through the blocks above it.";
  return [choice, span("", legend)];
}

// ---- Source variables ----

function showVariables() {
  const width = data.variables.reduce((most, [name]) => Math.max(most, Math.min(name.length, 32)), 0);
  viewList.show([...data.variables.keys()], (variable) => {
    const [name, line] = data.variables[variable];
    const now = whereabouts(state.stage, variable);
    const before = whereabouts(Math.max(state.stage - 1, 0), variable);
    return make("div", { className: `row ${now === before ? "" : "added"}`, onclick: () => go({ variable, inst: 0 }) },
      span("number", line), make("b", {}, name.padEnd(width + 1)), now, now !== before && span("note", `before: ${before}`));
  }, (variable) => ({ chosen: variable === state.variable }));
  return [span("", data.variables.length
    ? "A variable lives in memory, or equals one value after each assignment. Click one for its history."
    : "The module has no debug information about variables.")];
}

const VIEWS = {
  code: { title: "Code", show: showCode },
  flow: { title: "Control flow", show: () => showGraphs("flow") },
  dominators: { title: "Dominators", show: () => showGraphs("dominators") },
  variables: { title: "Variables", show: showVariables },
  tokens: { title: "Tokens", show: () => showOutline(data.tokens), isSyntax: true },
  tree: { title: "Syntax tree", show: () => showOutline(data.tree), isSyntax: true },
};
