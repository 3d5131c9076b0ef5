// why.js: the panel that says why an instruction went or stayed, and what became of a variable.

const paragraph = (...children) => make("p", {}, ...children);
const code = (text) => make("code", {}, text);
const heading = (text) => make("h3", {}, text);

function stageLink(stage) {
  return make("button", { onclick: () => go({ stage }) }, data.stages[stage].name);
}

function explainRemoval(inst, stage) {
  const remark = changeRemark(stage, inst);
  const home = sectionsOf(stage - 1).find((section) => rowsByInst(section).has(inst));
  const cause = remark?.cause && (findRow(stage, remark.cause) ?? findRow(stage - 1, remark.cause));
  let reason = [" along with the code that the pass rewrote."];
  if (remark) reason = [", by the rule ", code(remark.rule), "."];
  else if (!home.name) reason = [": nothing uses it any more."];
  else if (data.stages[stage].name === "prune") reason = [": no branch reaches its block."];
  else if (!sectionsOf(stage).some((section) => section.name === home.name)) reason = [" with its function."];
  return [
    paragraph("Removed by ", stageLink(stage), ...reason),
    cause && paragraph("Because of ", code(assembly(cause.text))),
  ];
}

function explainSurvival(inst) {
  const chain = livenessChain(state.stage, inst);
  if (!chain.length) return [];
  if (chain.length === 1 && chain[0].rule === "side-effect") return [paragraph("Kept: it is a side effect.")];
  const links = chain.slice(1).map(({ row, rule }) =>
    make("li", {}, code(assembly(row.text)), rule === "side-effect" && make("b", {}, " \u2190 a side effect")));
  const list = make("ol");
  for (const link of links) list.append(link);
  return [paragraph("Dead-code elimination kept it, because it is needed by"), list];
}

function explainInstruction(inst) {
  const { born, died } = lifeOf(inst);
  if (born < 0) return null;
  const isGone = died >= 0 && died <= state.stage;
  const row = findRow(isGone ? died - 1 : Math.max(state.stage, born), inst);
  const others = remarksOn(inst).filter(
    (remark) => remark.stage === state.stage && remark.stage !== died && !isLivenessRemark(remark));
  return [
    paragraph(code(assembly(row.text))),
    born > 0 && paragraph("Made by ", stageLink(born), "."),
    ...others.map((remark) => paragraph(remark.isKept ? "Left alone by " : "Changed by ", remark.pass, ": ", code(remark.rule), ".")),
    ...(died >= 0 ? explainRemoval(inst, died) : []),
    ...(isGone ? [] : explainSurvival(inst)),
  ];
}

function explainVariable(variable) {
  const name = data.variables[variable][0];
  const history = data.stages.map((_, stage) => whereabouts(stage, variable));
  return history.map((text, stage) =>
    text !== history[stage - 1] && paragraph("After ", stageLink(stage), ": ", code(`${name} ${text}`)));
}

function showWhy() {
  const answer = data.variables[state.variable] ? explainVariable(state.variable) : explainInstruction(state.inst);
  const hint = [
    paragraph("Click an instruction to see which pass removed it, or what keeps it alive."),
    paragraph("Point at a source line to light its instructions; the stages on the left count them."),
    paragraph("The keys j and k step through the stages."),
  ];
  byId("why").replaceChildren(heading("Why"), ...(answer ?? hint).filter(Boolean));
}
