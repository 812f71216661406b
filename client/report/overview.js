// The first page: what ran and why, and what changed.
import { drawRefactoring, linkToItem } from "./detail.js";
import { code, html, section } from "./dom.js";
import { drawFiles } from "./files.js";
import { filterBox, pagedList, pagedTable } from "./list.js";
import { dropPackages, showDuration, showKind, showNumber } from "./words.js";

// Those that need a reviewer's eye come first.
const TAGS = {
  mixed: "with a change of behaviour",
  unproved: "not proved",
  pure: "proved to keep behaviour",
};

function drawCards({ summary, refactorings }) {
  const card = (figure, label) => html("li", {}, html("strong", {}, figure), " ", label);
  const tagged = (tag) => refactorings.filter((each) => each.tag === tag).length;
  return html(
    "ul",
    { class: "cards" },
    card(showNumber(summary.ran), "ran"),
    summary.failed > 0 && card(showNumber(summary.failed), "failed"),
    card(showNumber(summary.skipped), "skipped"),
    card(showDuration(summary.saved_seconds), "saved"),
    summary.shards > 0 && card(showNumber(summary.in_other_shards), "in other shards"),
    summary.shadow && card(showNumber(summary.would_skip), "would be skipped"),
    summary.shadow && card(showDuration(summary.would_save_seconds), "would be saved"),
    summary.audited > 0 && card(showNumber(summary.audited), "audited"),
    (summary.shadow || summary.audited > 0) && card(showNumber(summary.missed), "missed"),
    Object.keys(TAGS).map((tag) => card(showNumber(tagged(tag)), `${tag} refactorings`)),
  );
}

/** Gives a function that draws a change, as a link if the report has a page for it. */
function changeDrawer(report) {
  const keyOf = (change) => `${change.kind} ${change.subject}`;
  const links = new Map(
    report.files.flatMap((file, i) =>
      file.items.map((item, k) => [keyOf(item.change), linkToItem(i, k)]),
    ),
  );
  return (change) => {
    const name = code(dropPackages(change.subject));
    const href = links.get(keyOf(change));
    return html("span", {}, `${showKind(change)} `, href ? html("a", { href }, name) : name);
  };
}

function drawSuspects({ suspects }, drawChange) {
  const draw = (suspect) => [
    [
      suspect.change ? drawChange(suspect.change) : code(suspect.subject),
      suspect.refactorings.map((each) => html("div", {}, drawRefactoring(each))),
    ],
    showNumber(suspect.failed_tests.length),
    showNumber(suspect.passed_tests),
    suspect.ochiai.toFixed(2),
    suspect.tarantula.toFixed(2),
  ];
  const columns = ["Change", "Failed tests", "Passed tests", "Ochiai", "Tarantula"];
  return section("suspects", "Suspects", pagedTable(columns, suspects, draw, 5).node);
}

function drawReasons(reasons) {
  const draw = (reason) => [
    [
      dropPackages(reason.reason),
      reason === reasons[0] && html("div", { class: "quiet" }, `Remedy: ${reason.remedy}`),
    ],
    showNumber(reason.tests.length),
    showDuration(reason.duration_seconds),
  ];
  const table = pagedTable(["Reason", "Tests", "Time"], reasons, draw, 5);
  return section("reasons", "Why tests ran", table.node);
}

function drawRefactorings(refactorings) {
  const groups = Object.entries(TAGS).map(([tag, meaning]) => {
    const tagged = refactorings.filter((each) => each.tag === tag);
    const heading = html("h3", {}, `${showNumber(tagged.length)} ${meaning}`);
    return tagged.length > 0 && [heading, pagedList(tagged, drawRefactoring, 5)];
  });
  return section("refactorings", "Refactorings", groups);
}

function drawDecisions(report, drawChange) {
  const outcomeOf = (decision) => (decision.failed ? "failed" : decision.run ? "ran" : "spared");
  const labelOf = (decision) => {
    if (decision.run) {
      return decision.missed ? "missed" : outcomeOf(decision);
    }
    return decision.cause === "other_shard" ? "elsewhere" : "skipped";
  };
  const draw = (decision) => [
    html("span", { class: `badge ${outcomeOf(decision)}` }, labelOf(decision)),
    code(dropPackages(decision.test)),
    [
      html("div", {}, dropPackages(decision.reason)),
      decision.change?.subject && drawChange(decision.change),
      decision.path.length > 0 &&
        html(
          "details",
          { class: "quiet" },
          html("summary", {}, "call path"),
          decision.path.map((call) => html("div", {}, code(dropPackages(call)))),
        ),
    ],
  ];
  const decisions = [...report.decisions].sort(
    (one, other) => other.failed - one.failed || other.run - one.run,
  );
  const table = pagedTable(["Decision", "Test", "Why"], decisions, draw);
  const filter = filterBox("Filter by test or reason", (accepts) =>
    table.show(decisions.filter((each) => accepts(`${each.test} ${each.reason}`))),
  );
  return section("tests", "Tests", html("div", { class: "tools" }, filter), table.node);
}

export function drawOverview(report) {
  const drawChange = changeDrawer(report);
  const reasons = report.reasons.filter((reason) => reason.run);
  return html(
    "div",
    {},
    drawCards(report),
    report.notes.map((note) => html("p", { class: "note" }, note)),
    report.suspects?.suspects.length > 0 && drawSuspects(report.suspects, drawChange),
    report.files.length > 0 && drawFiles(report),
    reasons.length > 0 && drawReasons(reasons),
    report.refactorings.length > 0 && drawRefactorings(report.refactorings),
    drawDecisions(report, drawChange),
  );
}
