// A file's source diff, whose lines can be lit.
import { html, reveal } from "./dom.js";
import { SIDES } from "./words.js";

const MARKS = { removed: "−", added: "+", kept: "" };

function drawDiffLine(line) {
  const kind = !line.new_line ? "removed" : !line.old_line ? "added" : "kept";
  // The pane is narrow, so indentation is halved.
  const text = line.text?.replace(/^ +/, (indent) => indent.slice(indent.length / 2));
  const cells = [line.old_line, line.new_line, MARKS[kind], text];
  return html(
    "tr",
    { class: kind },
    cells.map((cell) => html("td", {}, String(cell ?? ""))),
  );
}

export class DiffPane {
  constructor(file) {
    this.rows = { old: new Map(), new: new Map() };
    const body = html("tbody");
    const reached = { old: 0, new: 0 };
    for (const line of file.diff) {
      const row = drawDiffLine(line);
      const sides = SIDES.filter((side) => line[`${side}_line`]);
      if (body.firstChild && sides.some((side) => line[`${side}_line`] > reached[side] + 1))
        body.append(html("tr", { class: "gap" }, html("td", { colspan: 4 }, "⋯")));
      for (const side of sides) {
        reached[side] = line[`${side}_line`];
        this.rows[side].set(reached[side], row);
      }
      body.append(row);
    }
    const content = file.diff.length
      ? html("table", { class: "diff" }, body)
      : html("p", { class: "empty" }, "The source is the same, or is not known.");
    this.node = html("div", { class: "scroll", tabindex: "0", "aria-label": "Diff" }, content);
  }

  isEdited(side, line) {
    const row = this.rows[side].get(line);
    return row !== undefined && !row.classList.contains("kept");
  }

  /** Lights these `[side, line]` pairs alone, and shows the first. */
  light(places) {
    for (const row of this.node.querySelectorAll(".lit")) row.classList.remove("lit");
    const rows = places.map(([side, line]) => this.rows[side].get(line)).filter(Boolean);
    for (const row of rows) row.classList.add("lit");
    if (rows.length) reveal(this.node, rows[0]);
  }
}
