// explain.js: follows the page of `sprig explain`, uses it through its elements alone, and notes what it shows.
// explain.c says what that must be.
{
  const seen = [];
  const errors = [];
  window.onerror = (message) => errors.push(message);

  const all = (selector) => [...document.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map((element) => element.textContent);
  const find = (selector, text) => all(selector).find((element) => element.textContent.includes(text));
  const pointAt = (element) => element.dispatchEvent(new MouseEvent("mouseenter"));
  const why = (start) => texts("#why p, #why li").join(" | ").replace(new RegExp(`^.*?(?=${start})`), "");

  function note(subject, look) {
    try {
      seen.push(`seen ${subject}: ${look()}`);
    } catch (error) {
      errors.push(`${subject}: ${error}`);
    }
  }

  function open(stage, tab) {
    find("#stages button", stage).click();
    if (tab) find("#tabs button", tab).click();
  }

  note("title", () => texts("h1"));
  note("broken", () => "isBroken" in window);
  note("line 2", () => texts("#source .row")[1]);
  note("tokens", () => (open("Tokens"), texts("#view .row").join(" | ")));
  note("tree", () => (open("Syntax tree"), texts("#view .row").join(" | ")));
  note("lit by line 7", () => {
    open("build", "Code");
    pointAt(all("#source .row")[6]);
    return texts("#view .lit .opcode").filter((opcode) => opcode !== "OpVariable").join(" ");
  });
  note("lit by the sine", () => (pointAt(find("#view .row", " Sin ")), texts("#source .lit .number")));
  note("the sine", () => (find("#view .row", " Sin ").click(), why("Removed")));
  note("the sum", () => (find("#view .row", "%float_3").click(), why("Dead-code")));
  note("pruned", () => (open("prune"), find("#view .removed", "%float_4").click(), why("Removed")));
  note("flow", () => {
    open("prune", "Control flow");
    const roles = ["loop header", "continue target", "merge block", "unreachable"];
    return roles.filter((role) => texts("#view svg text").includes(role)).join(", ");
  });
  note("dominators", () => (open("build", "Dominators"), all("#view .node").length === all("#view .edge").length + 1));
  note("half_x", () => (open("prune", "Variables"), find("#view .row", "half_x").click(), why("After")));
  for (const tab of ["Code", "Control flow", "Dominators", "Variables"]) {
    for (const button of all("#chart button")) (button.click(), find("#tabs button", tab).click());
  }
  note("errors", () => errors.join("; ") || "none");
  document.body.append(Object.assign(document.createElement("pre"), { textContent: `\n\n${seen.join("\n")}\n` }));
}
