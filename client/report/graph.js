// Draws a fused flow. dagre, which the page holds, lays it out.
import { svg } from "./dom.js";
import { dropPackages, STATUSES, shorten, showCount } from "./words.js";

const CHARACTER_WIDTH = 7.25; // Of the font of `.graph text`.
const LINE_HEIGHT = 16;
const PADDING = 6;
const LINE_LENGTH = 30;
const MOST_LINES = 3;

export function describeLines(nodes) {
  const lines = [...new Set(nodes.map((node) => node.line))].filter(Boolean).sort((a, b) => a - b);
  if (lines.length <= 1) return lines.length ? `line ${lines[0]}` : "no line";
  return `lines ${lines[0]}${lines.length > 2 ? "–" : ", "}${lines.at(-1)}`;
}

function describeBox(box) {
  if (!box.isFused) return box.nodes[0].text?.trim() || "(no source)";
  const exits = box.nodes.filter((node) => node.is_exit).length;
  const ends = exits ? `, ${showCount(exits, "exit")}` : "";
  return `${showCount(box.nodes.length, "step")}, ${describeLines(box.nodes)}${ends}`;
}

// Breaks after a space or a bracket, or before a dot, if one is near the end of the line.
function wrap(text) {
  const lines = [];
  let rest = text;
  while (rest.length > LINE_LENGTH && lines.length < MOST_LINES - 1) {
    const head = rest.slice(0, LINE_LENGTH + 1).match(/^.{7,}(?: |\((?!\))|(?=\.))/);
    const end = head?.[0].length ?? LINE_LENGTH;
    lines.push(rest.slice(0, end).trimEnd());
    rest = `  ${rest.slice(end).trimStart()}`;
  }
  return [...lines, shorten(rest, LINE_LENGTH)];
}

// The lines of text in a box. A method's first box also has its name.
function labelBox(flow, box) {
  const [node] = box.nodes;
  const parts = [STATUSES[box.status].sign, !box.isFused && node.line, describeBox(box)];
  const isEntry = flow.nodes[box.members[0] - 1]?.method !== node.method;
  const name = isEntry ? wrap(dropPackages(flow.methods[node.method].text)) : [];
  const text = parts.filter(Boolean).join(" ");
  const lines = box.isFused ? text.replace(", ", "\n  ").split("\n") : wrap(text);
  return { nameLines: name.length, lines: [...name, ...lines] };
}

function measure(lines, padding) {
  const longest = Math.max(...lines.map((line) => [...line].length));
  return {
    width: longest * CHARACTER_WIDTH + 3 * padding,
    height: lines.length * LINE_HEIGHT + 2 * padding,
  };
}

function layOut(flow, { boxes, arrows }) {
  const layout = new dagre.graphlib.Graph();
  layout.setGraph({ nodesep: 14, edgesep: 10, ranksep: 22, marginx: 10, marginy: 10 });
  for (const box of boxes) {
    const label = labelBox(flow, box);
    layout.setNode(box.id, { ...label, ...measure(label.lines, PADDING) });
  }
  for (const arrow of arrows) {
    const text = shorten([...arrow.labels].map(dropPackages).join(", "), LINE_LENGTH - 10);
    const size = text ? measure([text], 0) : {};
    layout.setEdge(arrow.from.id, arrow.to.id, { text, labelpos: "r", labeloffset: 4, ...size });
  }
  dagre.layout(layout);
  return layout;
}

// Straight at both ends, and rounded at each bend.
function curveThrough(points) {
  const at = ({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`;
  const between = (one, other) => ({ x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 });
  const bends = points
    .slice(1, -1)
    .map((point, i) => `Q${at(point)} ${at(between(point, points[i + 2]))}`);
  return `M${at(points[0])} L${at(between(points[0], points[1]))} ${bends.join(" ")} L${at(points.at(-1))}`;
}

function drawArrow(arrow, { points, text, x, y }) {
  const [before, tip] = points.slice(-2);
  const angle = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI;
  const turn = `translate(${tip.x} ${tip.y}) rotate(${angle})`;
  return svg(
    "g",
    { class: `arrow ${arrow.status}` },
    svg("path", { class: "shaft", d: curveThrough(points) }),
    svg("path", { class: "tip", d: "M0,0 L-7,-3.5 L-7,3.5 Z", transform: turn }),
    text && svg("text", { x, y }, text),
  );
}

function drawBox(box, { lines, nameLines, x, y, width, height }) {
  const isExit = !box.isFused && box.nodes[0].is_exit;
  const facts = [STATUSES[box.status].name, !box.isFused && describeLines(box.nodes)];
  const name = `${[...facts, isExit && "exit"].filter(Boolean).join(", ")}: ${describeBox(box)}`;
  const drawLine = (line, i) => {
    const place = { x: 1.5 * PADDING, y: PADDING + (i + 0.5) * LINE_HEIGHT };
    return svg("text", { ...place, class: i < nameLines && "name" }, line);
  };
  return svg(
    "g",
    {
      class: ["box", box.status, box.isFused && "fused", isExit && "exit"]
        .filter(Boolean)
        .join(" "),
      transform: `translate(${x - width / 2} ${y - height / 2})`,
      role: "button",
      tabindex: box.members[0] === 0 ? "0" : "-1",
      "aria-label": name,
    },
    svg("title", {}, name),
    svg("rect", { class: "halo", x: -4, y: -4, width: width + 8, height: height + 8, rx: 7 }),
    box.isFused && svg("rect", { class: "face", x: 3, y: 3, width, height, rx: 4 }),
    svg("rect", { class: "face", width, height, rx: 4 }),
    isExit && svg("rect", { class: "end", y: height - 4, width, height: 4, rx: 2 }),
    lines.map(drawLine),
  );
}

// The size that dagre gives leaves out edges that have no label.
function findBounds(layout) {
  let [left, top, right, bottom] = [0, 0, layout.graph().width, layout.graph().height];
  for (const { x, y } of layout.edges().flatMap((edge) => layout.edge(edge).points)) {
    [left, right] = [Math.min(left, x - PADDING), Math.max(right, x + PADDING)];
    [top, bottom] = [Math.min(top, y - PADDING), Math.max(bottom, y + PADDING)];
  }
  return { left, top, width: right - left, height: bottom - top };
}

/** Returns the drawing, and leaves each box's part of it in the box's `element`. */
export function drawGraph(flow, fused) {
  const layout = layOut(flow, fused);
  const { left, top, width, height } = findBounds(layout);
  for (const box of fused.boxes) box.element = drawBox(box, layout.node(box.id));
  return svg(
    "svg",
    {
      class: "graph",
      viewBox: `${left} ${top} ${width} ${height}`,
      style: `--width: ${width}px`,
    },
    fused.arrows.map((arrow) => drawArrow(arrow, layout.edge(arrow.from.id, arrow.to.id))),
    fused.boxes.map((box) => box.element),
  );
}
