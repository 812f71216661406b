// Long lists, of which only a page is in the document until more is asked for.
import { html } from "./dom.js";
import { showNumber } from "./words.js";

/** Fills `holder` with `draw` of each item. `show` replaces the items; `more` goes after it. */
export function pager(holder, draw, pageSize) {
  let items = [];
  const extend = (size) => {
    const start = holder.childElementCount;
    holder.append(...items.slice(start, start + size).map(draw));
    const rest = items.length - holder.childElementCount;
    more.hidden = rest === 0;
    more.textContent = `Show more (${showNumber(rest)} left)`;
  };
  const more = html("button", { class: "more", click: () => extend(pageSize * 10) });
  const show = (all) => {
    items = all;
    holder.replaceChildren();
    extend(pageSize);
  };
  return { more, show };
}

export function pagedList(items, draw, pageSize = 10) {
  const list = html("ul", { class: "plain" });
  const pages = pager(list, (item) => html("li", {}, draw(item)), pageSize);
  pages.show(items);
  return html("div", {}, list, pages.more);
}

/** `columns` are headings; `draw` gives the cells of an item. */
export function pagedTable(columns, items, draw, pageSize = 10) {
  const body = html("tbody");
  const row = (item) => html("tr", {}, draw(item).map(tableCell));
  const pages = pager(body, row, pageSize);
  const head = html("thead", {}, html("tr", {}, columns.map(tableHeading)));
  pages.show(items);
  return { node: html("div", {}, html("table", {}, head, body), pages.more), show: pages.show };
}

function tableCell(content) {
  return html("td", {}, content);
}

function tableHeading(column) {
  return column instanceof Node ? column : html("th", { scope: "col" }, column);
}

/** A search box, which calls `apply` with a test for texts that hold all its words. */
export function filterBox(label, apply) {
  const input = (event) => {
    const words = event.target.value.toLowerCase().split(/\s+/);
    apply((text) => words.every((word) => text.toLowerCase().includes(word)));
  };
  return html("input", { type: "search", placeholder: label, "aria-label": label, input });
}
