// What the colours and shapes mean.
import { html } from "./dom.js";
import { STATUSES } from "./words.js";

const SHAPES = [
  ["fused", "fused steps: click or Enter opens them"],
  ["exit", "exit: a return or a throw"],
  ["exact", "exact match: one step with one"],
  ["group", "group match: several steps"],
];

function legendEntry(look, sign, text) {
  return html("li", {}, html("span", { class: `swatch ${look}` }, sign), text);
}

export function drawLegend(withShapes) {
  const statuses = Object.entries(STATUSES).map(([status, { name, sign, meaning }]) =>
    legendEntry(status, sign, `${name}: ${meaning}`),
  );
  const shapes = withShapes && SHAPES.map(([look, text]) => legendEntry(`is-${look}`, "", text));
  return html("ul", { class: "legend", "aria-label": "Legend" }, statuses, shapes);
}
