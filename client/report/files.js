// The table of changed files, with how much of each was matched.
import { linkToItem } from "./detail.js";
import { html, section } from "./dom.js";
import { drawLegend } from "./legend.js";
import { filterBox, pagedTable } from "./list.js";
import { lastPart, STATUSES, showNumber, showShare } from "./words.js";

const FILES_PER_PAGE = 100;

// An added or deleted method has nothing to be matched with, so its edges do not count.
// A method of one step has no edge: the way into it stands in.
function countEdges(file) {
  const counts = { matched: 0, skipped: 0, unmatched: 0, unexplored: 0 };
  for (const { old_flow, new_flow } of file.items) {
    if (!old_flow || !new_flow) continue;
    for (const flow of [old_flow, new_flow]) {
      counts[flow.nodes[0].status]++;
      for (const edge of flow.edges) counts[edge.status]++;
    }
  }
  return counts;
}

function mostTelling(items) {
  const weights = items.map(
    (item) => 2 * item.tests.length + Boolean(item.old_flow && item.new_flow),
  );
  return weights.indexOf(weights.reduce((one, other) => Math.max(one, other)));
}

function summariseFile(file, index) {
  const counts = countEdges(file);
  const total = Object.values(counts).reduce((sum, count) => sum + count);
  return {
    file,
    counts,
    share: total ? (counts.matched + counts.skipped) / total : null,
    tests: new Set(file.items.flatMap((item) => item.tests)).size,
    link: linkToItem(index, mostTelling(file.items)),
    text: [file.path, ...file.items.map((item) => item.change.subject)].join(" "),
  };
}

function drawBar(counts) {
  const parts = Object.entries(counts).filter(([, count]) => count);
  const label = parts.map(([status, count]) => `${count} ${STATUSES[status].name}`).join(", ");
  return html(
    "div",
    { class: "bar", role: "img", title: label, "aria-label": label },
    parts.map(([status, count]) => html("span", { class: status, style: `flex: ${count}` })),
  );
}

function drawFile({ file, counts, share, tests, link }) {
  const name = lastPart(file.path);
  const folder = html("span", { class: "quiet" }, file.path.slice(0, -name.length));
  return [
    html("a", { href: link }, folder, name),
    showNumber(file.items.length),
    showNumber(tests),
    share === null ? html("span", { class: "quiet" }, "no method to compare") : drawBar(counts),
    share !== null && showShare(share),
  ];
}

const byPath = (one, other) =>
  (one.file.path > other.file.path) - (one.file.path < other.file.path);

// Files with no share come last in both directions.
const FILE_ORDERS = {
  File: (sign) => (one, other) => sign * byPath(one, other),
  Matched: (sign) => (one, other) =>
    (one.share === null) - (other.share === null) ||
    sign * (one.share - other.share) ||
    byPath(one, other),
};

export function drawFiles(report) {
  const rows = report.files.map(summariseFile);
  const state = { column: "Matched", sign: 1, accepts: () => true };
  const update = (change) => {
    Object.assign(state, change);
    const shown = rows.filter((row) => state.accepts(row.text));
    table.show(shown.sort(FILE_ORDERS[state.column](state.sign)));
    count.textContent = `${showNumber(shown.length)} of ${showNumber(rows.length)}`;
    for (const heading of [name, share]) {
      const order = state.sign > 0 ? "ascending" : "descending";
      heading.setAttribute("aria-sort", heading.textContent === state.column ? order : "none");
    }
  };
  const sortable = (column) => {
    const click = () => update({ column, sign: state.column === column ? -state.sign : 1 });
    return html("th", { scope: "col" }, html("button", { class: "sort", click }, column));
  };
  const [name, share] = Object.keys(FILE_ORDERS).map(sortable);
  const count = html("span", { class: "quiet", role: "status" });
  const columns = [name, "Changes", "Tests", "Edges", share];
  const table = pagedTable(columns, [], drawFile, FILES_PER_PAGE);
  const filter = filterBox("Filter by file or member", (accepts) => update({ accepts }));
  update({});
  const tools = html("div", { class: "tools" }, filter, count);
  return section("files", "Changed files", tools, table.node, drawLegend(false));
}
