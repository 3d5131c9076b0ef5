// model.js: questions about the trace, whose form docs/explain.md describes. Nothing here touches the page.

const data = JSON.parse(document.getElementById("data").textContent);
const pictures = JSON.parse(document.getElementById("pictures").textContent);

const [INSTRUCTION, MERGE, LABEL, RECORD] = [0, 1, 2, 3];

/** Remembers a function's result for each first argument. */
function remembered(compute) {
  const results = new Map();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key);
  };
}

function addTo(map, key, item) {
  if (!map.has(key)) map.set(key, []);
  map.get(key).push(item);
}

/** One number for a line of a file; zero for nowhere. */
const placeOf = (file, line) => (line ? line * data.files.length + file : 0);
const fileOf = (place) => place % data.files.length;
const lineOf = (place) => Math.floor(place / data.files.length);

const rowAt = remembered((index) => {
  const [kind, inst, text, file, line, variable] = data.rows[index];
  // The rows of one instruction share a key from stage to stage, even if its text changes.
  const key = kind === RECORD || !inst ? -1 - index : inst * 2 + (kind === MERGE);
  return { kind, inst, text, variable, key, place: placeOf(file, line) };
});

const sectionAt = remembered((index) => {
  const { rows: runs, ...section } = data.sections[index];
  const rows = [];
  for (let i = 0; i < runs.length; i += 2) {
    for (let j = 0; j < runs[i + 1]; j++) rows.push(rowAt(runs[i] + j));
  }
  return { ...section, rows };
});

const sectionsOf = (stage) => (data.stages[stage]?.sections ?? []).map(sectionAt);

const rowsByInst = remembered((section) => {
  const own = section.rows.filter((row) => row.inst && (row.kind === INSTRUCTION || row.kind === LABEL));
  return new Map(own.map((row) => [row.inst, row]));
});

const rowsByPlace = remembered((section) => {
  const rows = new Map();
  for (const row of section.rows) addTo(rows, row.place, row);
  return rows;
});

function findRow(stage, inst) {
  for (const section of sectionsOf(stage)) {
    if (rowsByInst(section).has(inst)) return rowsByInst(section).get(inst);
  }
  return null;
}

function countFromPlace(stage, place) {
  return sectionsOf(stage).reduce((sum, section) => sum + (rowsByPlace(section).get(place)?.length ?? 0), 0);
}

/** The rows of `after`, with each row that only `before` has following the last one that stayed. */
function diffRows(before, after) {
  const oldTexts = new Map(before.map((row) => [row.key, row.text]));
  const newKeys = new Set(after.map((row) => row.key));
  const goneAfter = new Map();
  let anchor = null;
  for (const row of before) {
    if (newKeys.has(row.key)) anchor = row.key;
    else addTo(goneAfter, anchor, { row, change: "removed" });
  }
  const lines = goneAfter.get(null) ?? [];
  for (const row of after) {
    const oldText = oldTexts.get(row.key);
    if (oldText !== undefined && oldText !== row.text) {
      lines.push({ row: { ...row, text: oldText }, change: "removed", isRewritten: true });
    }
    lines.push({ row, change: oldText === row.text ? "" : "added" });
    for (const gone of goneAfter.get(row.key) ?? []) lines.push(gone);
    goneAfter.delete(row.key);
  }
  return lines;
}

/** Each section of the stage or of the one before, as both have it. The first stage is its own past. */
function sectionPairs(stage) {
  const pairs = new Map();
  for (const before of sectionsOf(Math.max(stage - 1, 0))) pairs.set(before.name, { name: before.name, before });
  for (const after of sectionsOf(stage)) pairs.set(after.name, { ...pairs.get(after.name), name: after.name, after });
  return [...pairs.values()];
}

// ---- Remarks ----

const remarksByInst = remembered(() => {
  const remarks = new Map();
  for (const [stage, isKept, pass, rule, inst, cause] of data.remarks) {
    addTo(remarks, inst, { stage, isKept, cause, pass: data.words[pass], rule: data.words[rule] });
  }
  return remarks;
});

const remarksOn = (inst) => remarksByInst().get(inst) ?? [];

/** Why the pass of this stage changed or removed the instruction, if it said. */
const changeRemark = (stage, inst) =>
  remarksOn(inst).findLast((remark) => remark.stage === stage && !remark.isKept);

const isLivenessRemark = (remark) => remark.isKept && remark.pass === "eliminate-dead-code";

/** From the instruction through its users to a side effect, by the nearest run of dead-code elimination. */
function livenessChain(stage, inst) {
  const runs = remarksOn(inst).filter(isLivenessRemark);
  const run = (runs.find((remark) => remark.stage > stage) ?? runs.at(-1))?.stage;
  const chain = [];
  for (const seen = new Set(); run && inst && !seen.has(inst); ) {
    const remark = remarksOn(inst).findLast((other) => other.stage === run && isLivenessRemark(other));
    seen.add(inst);
    chain.push({ row: findRow(run - 1, inst) ?? findRow(run, inst), rule: remark?.rule });
    inst = remark?.cause;
  }
  return chain.filter((link) => link.row);
}

/** The stage that made the instruction, and the one that removed it, or -1. */
function lifeOf(inst) {
  const born = data.stages.findIndex((_, stage) => findRow(stage, inst));
  return { born, died: data.stages.findIndex((_, stage) => stage > born && !findRow(stage, inst)) };
}

// ---- Source variables ----

const recordsByVariable = remembered((section) => {
  const records = new Map();
  for (const row of section.rows) {
    if (row.kind === RECORD) addTo(records, row.variable, row.text);
  }
  return records;
});

/** Where the variable's value is after the stage, such as "lives in %x" or "= %7, %12". */
function whereabouts(stage, variable) {
  const texts = sectionsOf(stage).flatMap((section) => recordsByVariable(section).get(variable) ?? []);
  return [...new Set(texts.map((text) => text.trim()))].join(", ").replaceAll(", = ", ", ") || "is optimized out";
}
