// The old and new graphs of a change beside its diff, and what ties the three together.
import { DiffPane } from "./diff.js";
import { html, reveal } from "./dom.js";
import { findRuns, fuse } from "./fuse.js";
import { describeLines, drawGraph } from "./graph.js";
import { hasMoved } from "./simplify.js";
import { SIDES, STATUSES } from "./words.js";

const HINT = "Point at a step, or walk with the arrow keys, to light its partner.";
const LIGHTS = ["chosen", "exact", "group"];

function titledPane(name, title, content) {
  return html("div", { class: `pane ${name}` }, html("h3", {}, title), content);
}

class GraphPane {
  constructor(side, item, diff, actions) {
    const [flow, rival] = [item[`${side}_flow`], item[side === "old" ? "new_flow" : "old_flow"]];
    Object.assign(this, { side, flow, diff, actions });
    this.runs = findRuns(flow, (node) => this.isEdited(node) || hasMoved(node, flow, rival));
    this.opened = new Set();
    this.node = html("div", { class: "scroll", role: "group", "aria-label": `The ${side} flow` });
    this.draw();
  }

  /** Whether the node is in the diff's file, which an inlined callee need not be. */
  isOwn(node) {
    return this.flow.methods[node.method].file === this.flow.methods[0].file;
  }

  isEdited(node) {
    return this.isOwn(node) && this.diff.isEdited(this.side, node.line);
  }

  draw() {
    this.fused = fuse(
      this.flow,
      this.runs.filter((run) => !this.opened.has(run)),
    );
    this.node.replaceChildren(drawGraph(this.flow, this.fused));
    for (const box of this.fused.boxes) {
      for (const [event, act] of Object.entries(this.actions))
        box.element.addEventListener(event, (details) => act(this, box, details));
    }
  }

  /** Opens the runs that hold these nodes, and fuses the rest again if `alone`. */
  open(indexes, alone = false) {
    const wanted = new Set(indexes);
    const before = this.opened.size;
    if (alone) this.opened.clear();
    for (const run of this.runs) {
      if (run.some((index) => wanted.has(index))) this.opened.add(run);
    }
    if (alone || this.opened.size !== before) this.draw();
  }

  boxesOf(indexes) {
    return [...new Set(indexes.map((index) => this.fused.boxOf[index]))];
  }
}

export class Comparison {
  constructor(file, item) {
    this.diff = new DiffPane(file);
    this.caption = html("p", { id: "caption", role: "status" }, HINT);
    const actions = {
      mouseenter: (pane, box) => this.light(pane, box),
      focus: (pane, box) => this.light(pane, box),
      click: (pane, box) => this.unfuse(pane, box),
      keydown: (pane, box, event) => this.walk(pane, box, event),
    };
    this.panes = SIDES.filter((side) => item[`${side}_flow`]).map(
      (side) => new GraphPane(side, item, this.diff, actions),
    );
    const panes = this.panes.map((pane) => titledPane(pane.side, pane.side, pane.node));
    this.node = html(
      "div",
      {},
      panes.length > 0 && html("div", { class: "tools" }, this.caption, this.drawButtons()),
      html("div", { class: "panes" }, panes, titledPane("source", "source", this.diff.node)),
    );
    this.changedLine = [item.change.kind.startsWith("D") ? "old" : "new", item.change.line];
  }

  drawButtons() {
    const button = (label, isOpen) => {
      const click = () => {
        for (const pane of this.panes) pane.open(isOpen ? pane.flow.nodes.keys() : [], true);
        this.start();
      };
      return html("button", { click }, label);
    };
    const canFuse = this.panes.some((pane) => pane.runs.length);
    const widen = (event) => {
      const isWide = this.node.querySelector(".panes").classList.toggle("wide");
      event.target.setAttribute("aria-pressed", isWide);
      this.start();
    };
    return [
      html("button", { click: widen, "aria-pressed": "false" }, "Wide graphs"),
      ...(canFuse ? [button("Open all", true), button("Fuse again", false)] : []),
    ];
  }

  /** Scrolls to the first divergence, or else the first edit. Call it once this is on the page. */
  start() {
    this.diff.light([this.changedLine]);
    for (const pane of this.panes) {
      const { boxes } = pane.fused;
      const box =
        boxes.find((each) => each.status === "unmatched") ??
        boxes.find((each) => each.nodes.some((node) => pane.isEdited(node))) ??
        boxes[0];
      reveal(pane.node, box.element);
      if (pane.isOwn(box.nodes[0])) this.diff.light([[pane.side, box.nodes[0].line]]);
    }
  }

  showDivergence(divergence) {
    const pane = this.panes.find((each) => divergence[`${each.side}_nodes`].length);
    if (!pane) return;
    const [box] = pane.boxesOf(divergence[`${pane.side}_nodes`]);
    this.moveTo(pane, box);
    this.node.scrollIntoView({ block: "nearest" });
  }

  otherThan(pane) {
    return this.panes.find((each) => each !== pane);
  }

  light(pane, box) {
    const other = this.otherThan(pane);
    const partners = [...new Set(box.nodes.flatMap((node) => node.partners))];
    const nodes = partners.map((index) => other.flow.nodes[index]);
    const isExact = !box.isFused && nodes.length === 1 && nodes[0].partners.length === 1;
    const kind = isExact ? "exact" : "group";
    for (const lit of this.node.querySelectorAll(".chosen, .exact, .group"))
      lit.classList.remove(...LIGHTS);

    const boxes = other?.boxesOf(partners) ?? [];
    const fellows = box.isFused ? [] : pane.boxesOf(nodes.flatMap((node) => node.partners));
    for (const each of [...boxes, ...fellows]) {
      each.element.classList.add(each === box ? "chosen" : kind);
    }
    box.element.classList.add("chosen");
    if (boxes.length) reveal(other.node, boxes[0].element);

    const places = (where, some) =>
      some.filter((node) => where.isOwn(node)).map((node) => [where.side, node.line]);
    this.diff.light([...places(pane, box.nodes), ...places(other, nodes)]);
    const here = `${pane.side} ${describeLines(box.nodes)}`;
    const relation =
      box.status === "unmatched" ? "Divergence" : isExact ? "Exact match" : "Group match";
    this.caption.textContent = nodes.length
      ? `${relation}: ${here} and ${other.side} ${describeLines(nodes)}.`
      : `No partner for ${here}: ${other ? STATUSES[box.status].meaning : "there is no other version"}.`;
  }

  unfuse(pane, box) {
    if (!box.isFused) return;
    this.otherThan(pane)?.open(box.nodes.flatMap((node) => node.partners));
    pane.open(box.members);
    this.moveTo(pane, pane.fused.boxOf[box.members[0]]);
  }

  // One box of each graph is a tab stop: the last that had the focus.
  moveTo(pane, box) {
    pane.node.querySelector("[tabindex='0']").setAttribute("tabindex", "-1");
    box.element.setAttribute("tabindex", "0");
    box.element.focus({ preventScroll: true });
    reveal(pane.node, box.element);
  }

  walk(pane, box, event) {
    const { boxes } = pane.fused;
    const step = (by) => this.moveTo(pane, boxes[Number(box.id) + by] ?? box);
    const cross = () => {
      const other = this.otherThan(pane);
      const [partner] = other?.boxesOf(box.nodes.flatMap((node) => node.partners)) ?? [];
      if (partner) this.moveTo(other, partner);
    };
    const unfuse = () => this.unfuse(pane, box);
    const act = {
      ArrowDown: () => step(1),
      ArrowUp: () => step(-1),
      ArrowLeft: cross,
      ArrowRight: cross,
      Enter: unfuse,
      " ": unfuse,
    }[event.key];
    if (!act || event.altKey || event.metaKey) return;
    event.preventDefault();
    act();
  }
}
