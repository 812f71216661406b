// Folds the dull stretches of a flow, so that what differs fits on a screen.

const SHORTEST_RUN = 3;
const WEIGHTS = { unexplored: 0, skipped: 1, matched: 2, unmatched: 3 };

export function heavier(one, other) {
  return WEIGHTS[one] >= WEIGHTS[other] ? one : other;
}

// Entries, divergences and what leads to them always show.
function findPinned(flow, isNotable) {
  const pinned = new Set();
  flow.nodes.forEach((node, index) => {
    const isEntry = flow.nodes[index - 1]?.method !== node.method;
    if (isEntry || node.status === "unmatched" || isNotable(node)) pinned.add(index);
  });
  for (const edge of flow.edges) {
    if (flow.nodes[edge.to].status === "unmatched") pinned.add(edge.from);
  }
  return pinned;
}

/** The runs that can be fused, as lists of node numbers. None holds a notable node. */
export function findRuns(flow, isNotable) {
  const pinned = findPinned(flow, isNotable);
  const isUnexplored = (index) => flow.nodes[index].status === "unexplored";
  const runs = [];
  for (const index of flow.nodes.keys()) {
    if (pinned.has(index)) continue;
    const last = runs.at(-1)?.at(-1);
    if (last === index - 1 && isUnexplored(last) === isUnexplored(index)) runs.at(-1).push(index);
    else runs.push([index]);
  }
  return runs.filter((run) => run.length >= SHORTEST_RUN);
}

/** The flow with one box for each of `runs` and for each other node. `boxOf` goes by node. */
export function fuse(flow, runs) {
  const runAt = new Map(runs.map((run) => [run[0], run]));
  const [boxes, boxOf] = [[], []];
  while (boxOf.length < flow.nodes.length) {
    const members = runAt.get(boxOf.length) ?? [boxOf.length];
    const nodes = members.map((index) => flow.nodes[index]);
    const status = nodes.map((node) => node.status).reduce(heavier);
    const box = { id: String(boxes.length), members, nodes, status, isFused: members.length > 1 };
    boxes.push(box);
    for (const index of members) boxOf[index] = box;
  }
  return { boxes, boxOf, arrows: joinBoxes(flow, boxOf) };
}

function joinBoxes(flow, boxOf) {
  const arrows = new Map();
  for (const edge of flow.edges) {
    const [from, to] = [boxOf[edge.from], boxOf[edge.to]];
    if (from === to && from.isFused) continue;
    const key = `${from.id} ${to.id}`;
    if (!arrows.has(key)) arrows.set(key, { from, to, status: edge.status, labels: new Set() });
    const arrow = arrows.get(key);
    arrow.status = heavier(arrow.status, edge.status);
    if (edge.label && !from.isFused) arrow.labels.add(edge.label);
  }
  return [...arrows.values()];
}
