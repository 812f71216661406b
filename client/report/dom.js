// Makes elements. Strings become text nodes, so nothing from a project is ever read as markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  for (const child of children.flat(2)) {
    if (child) node.append(child);
  }
  return node;
}

/** An attribute that is a function listens for that event. Falsy children are left out. */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function code(text) {
  return html("code", {}, text);
}

export function badge(word) {
  return html("span", { class: `badge ${word}` }, word);
}

export function section(id, title, ...children) {
  return html("section", { id }, html("h2", {}, title), ...children);
}

/** Brings `node` to the middle of `pane` unless it is in sight, and leaves the page as it is. */
export function reveal(pane, node) {
  const [outer, inner] = [pane.getBoundingClientRect(), node.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom)
    pane.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
  if (inner.width < outer.width && (inner.left < outer.left || inner.right > outer.right))
    pane.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
}
