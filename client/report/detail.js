// The page of one change.
import { Comparison } from "./comparison.js";
import { badge, code, html, section } from "./dom.js";
import { drawLegend } from "./legend.js";
import { pagedList } from "./list.js";
import { simplify } from "./simplify.js";
import { dropPackages, showCount, showKind } from "./words.js";

export function linkToItem(fileIndex, itemIndex) {
  return `#${fileIndex}/${itemIndex}`;
}

export function drawRefactoring(refactoring) {
  return [badge(refactoring.tag), " ", dropPackages(refactoring.description)];
}

function drawTestList(report, tests) {
  return pagedList(tests, (index) => {
    const decision = report.decisions[index];
    return [code(decision.test), " ", decision.failed && badge("failed")];
  });
}

function drawReachers(report, tests) {
  if (!tests.length) return html("span", { class: "quiet" }, " No test reaches it.");
  const summary = html("summary", {}, `Reached by ${showCount(tests.length, "test")}`);
  return html("details", { open: tests.length <= 3 }, summary, drawTestList(report, tests));
}

function drawPicker(file, fileIndex, chosen) {
  const option = ({ change }, index) =>
    html(
      "option",
      { value: index, selected: index === chosen },
      `${dropPackages(change.subject)}: ${showKind(change)}, ${change.verdict}`,
    );
  const change = (event) => {
    location.hash = linkToItem(fileIndex, event.target.value);
  };
  return html(
    "label",
    {},
    `${showCount(file.items.length, "change")} `,
    html("select", { id: "picker", change }, file.items.map(option)),
  );
}

function drawDivergences(report, item, comparison) {
  const draw = (divergence) => [
    html(
      "button",
      { class: "link", click: () => comparison.showDivergence(divergence) },
      divergence.text,
    ),
    drawReachers(report, divergence.tests),
  ];
  const ranked = [...item.divergences].sort((one, other) => other.tests.length - one.tests.length);
  return section("divergences", "Divergences", pagedList(ranked, draw));
}

/** Fills `holder`, which must be on the page. */
export function showDetail(holder, report, fileIndex, itemIndex) {
  const file = report.files[fileIndex];
  const item = simplify(file.items[itemIndex]);
  const { change } = item;
  const comparison = new Comparison(file, item);
  const listed = new Set(item.divergences.flatMap((divergence) => divergence.tests));
  const others = item.tests.filter((test) => !listed.has(test));
  const effect = item.tests.length ? showCount(item.tests.length, "test") : "no test";
  const remarks = [change.detail, change.cause].filter(Boolean).join("; ");
  const content = html(
    "div",
    {},
    html(
      "nav",
      {},
      html("a", { href: "#" }, "← Overview"),
      code(file.path),
      drawPicker(file, fileIndex, itemIndex),
    ),
    html("h2", { tabindex: "-1" }, code(dropPackages(change.subject)), " ", badge(change.verdict)),
    html("p", {}, `This ${showKind(change)} makes ${effect} run${remarks ? `: ${remarks}` : ""}.`),
    pagedList(item.refactorings, drawRefactoring, 3),
    comparison.node,
    comparison.panes.length > 0 && drawLegend(true),
    item.divergences.length > 0 && drawDivergences(report, item, comparison),
    others.length > 0 &&
      section("affected", "Tests that it makes run", drawTestList(report, others)),
  );
  holder.replaceChildren(content);
  comparison.start();
}
