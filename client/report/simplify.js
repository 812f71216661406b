// Makes a proof's flows fit for reading: one node for each stretch of a source line, and no callee
// that the proof went through on both sides without finding anything.
import { heavier } from "./fuse.js";
import { SIDES } from "./words.js";

/** Whether the node's partners are in another method, as after an extraction. */
export function hasMoved(node, flow, rival) {
  const nameIn = (where, { method }) => method && where.methods[method].text;
  return node.partners.some((index) => nameIn(rival, rival.nodes[index]) !== nameIn(flow, node));
}

// The method itself, the callees with something to show, and those that lead to them.
function findShownMethods(flow, rival) {
  const shown = new Set([0]);
  for (const node of flow.nodes) {
    if (node.status === "unmatched" || hasMoved(node, flow, rival)) shown.add(node.method);
  }
  const calls = flow.edges.filter((edge) => edge.label === "call");
  for (const method of shown) {
    for (const { from, to } of calls) {
      if (flow.nodes[to].method === method) shown.add(flow.nodes[from].method);
    }
  }
  return shown;
}

// The new number of each node; undefined for one that is dropped.
function renumber(flow, rival) {
  const shown = findShownMethods(flow, rival);
  let last = -1;
  return flow.nodes.map((node, index) => {
    if (!shown.has(node.method)) return undefined;
    const before = flow.nodes[index - 1];
    const goesOn = node.line && before?.line === node.line && before.method === node.method;
    return goesOn ? last : ++last;
  });
}

function translate(indexes, numbers) {
  return [...new Set(indexes.map((index) => numbers[index]))].filter((each) => each !== undefined);
}

function mergeFlow(flow, numbers, rivalNumbers) {
  const nodes = [];
  flow.nodes.forEach((node, index) => {
    if (numbers[index] === undefined) return;
    nodes[numbers[index]] ??= { ...node, partners: [] };
    const merged = nodes[numbers[index]];
    merged.status = heavier(merged.status, node.status);
    merged.is_exit ||= node.is_exit;
    merged.partners = [...new Set([...merged.partners, ...translate(node.partners, rivalNumbers)])];
  });
  const isWithinLine = ({ from, to }) => numbers[from] === numbers[to] && from < to;
  const edges = flow.edges
    .filter((edge) => !isWithinLine(edge))
    .map((edge) => ({ ...edge, from: numbers[edge.from], to: numbers[edge.to] }))
    .filter(({ from, to }) => from !== undefined && to !== undefined);
  return { methods: flow.methods, nodes, edges };
}

/** A copy of a report's item. */
export function simplify(item) {
  const flows = SIDES.map((side) => item[`${side}_flow`]);
  const numbers = flows.map((flow, i) => (flow ? renumber(flow, flows[1 - i]) : []));
  const [old_flow, new_flow] = flows.map(
    (flow, i) => flow && mergeFlow(flow, numbers[i], numbers[1 - i]),
  );
  const divergences = item.divergences.map((divergence) => ({
    ...divergence,
    old_nodes: translate(divergence.old_nodes, numbers[0]),
    new_nodes: translate(divergence.new_nodes, numbers[1]),
  }));
  return { ...item, old_flow, new_flow, divergences };
}
