// widgets.js: the pieces that the views are made of. A shader's text only ever enters the page as text nodes.

const ROW_HEIGHT = 22; // as --row in page.css

const byId = (id) => document.getElementById(id);

/** Children that are strings become text; null and false are left out. */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child || child === 0));
  return element;
}

const span = (className, ...children) => make("span", { className }, ...children);

/** Wraps each match in a span whose class is the name of the group that matched. */
function coloured(text, pattern) {
  const whole = span("");
  let done = 0;
  for (const match of text.slice(0, 500).matchAll(pattern)) {
    const className = Object.keys(match.groups).find((name) => match.groups[name]);
    whole.append(text.slice(done, match.index), span(className, match[0]));
    done = match.index + match[0].length;
  }
  whole.append(text.slice(done));
  return whole;
}

const KEYWORDS = "break case const continue default discard do else for if in inout layout out return struct switch " +
  "uniform buffer shared while void bool int uint float double [biud]?vec[234] mat[234] (?:float|int|uint)[234]";
const SOURCE_COLOURS = new RegExp(
  `(?<comment>//.*|^\\s*#\\w+)|\\b(?<keyword>${KEYWORDS.replaceAll(" ", "|")})\\b|(?<literal>\\b\\d[\\w.]*)`, "g");
const ASSEMBLY_COLOURS = /(?<type>(?<=^%\w+ = Op(?!Type)\w+ )%\w+)|(?<opcode>(?<![%\w])Op\w+)|(?<literal>(?<= )-?\d[\w.+-]*)/g;

const assembly = (text) => coloured(text, ASSEMBLY_COLOURS);

/** A scrolling list that makes elements only for the rows in sight, so its length costs nothing. */
class RowList {
  constructor(element) {
    this.element = element;
    this.sheet = make("div");
    this.items = [];
    element.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(element);
  }

  /** `makeRow` gives an item's element, and `classesOf` those of its classes that follow the pointer. */
  show(items, makeRow, classesOf) {
    Object.assign(this, { items, makeRow, classesOf, drawn: new Map() });
    this.sheet.style.height = `${items.length * ROW_HEIGHT}px`;
    this.sheet.replaceChildren();
    this.element.replaceChildren(this.sheet);
    this.element.scrollTop = 0;
    this.draw();
  }

  draw() {
    if (!this.sheet.isConnected) return;
    const first = Math.floor(this.element.scrollTop / ROW_HEIGHT);
    const end = Math.min(first + Math.ceil(this.element.clientHeight / ROW_HEIGHT) + 1, this.items.length);
    for (const [index, row] of this.drawn) {
      if ((index < first || index >= end) && this.drawn.delete(index)) row.remove();
    }
    for (let index = first; index < end; index++) {
      if (!this.drawn.has(index)) {
        this.drawn.set(index, this.sheet.appendChild(this.makeRow(this.items[index])));
        this.drawn.get(index).style.top = `${index * ROW_HEIGHT}px`;
      }
      for (const [name, isOn] of Object.entries(this.classesOf(this.items[index]))) {
        this.drawn.get(index).classList.toggle(name, isOn);
      }
    }
  }

  /** Scrolls to the first item that passes the test, unless it is in sight. */
  reveal(test) {
    const index = this.sheet.isConnected ? this.items.findIndex(test) : -1;
    const offset = index * ROW_HEIGHT - this.element.scrollTop;
    if (index >= 0 && (offset < 0 || offset > this.element.clientHeight - 2 * ROW_HEIGHT)) {
      this.element.scrollTop = index * ROW_HEIGHT - this.element.clientHeight / 4;
    }
    this.draw();
  }
}
