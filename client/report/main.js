// Reads the report, and shows the page that the address names: `#FILE/ITEM`, or the overview.
import { showDetail } from "./detail.js";
import { html } from "./dom.js";
import { drawOverview } from "./overview.js";
import { lastPart } from "./words.js";

const pageData = JSON.parse(document.getElementById("data").textContent);
const overviewPage = document.getElementById("overview");
const detailPage = document.getElementById("detail");
let lastLink = null;

function drawThemeSwitch() {
  const root = document.documentElement;
  root.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const click = () => {
    root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
  };
  return html("button", { click }, "Light or dark");
}

function route() {
  const [file, item] = location.hash.slice(1).split("/").map(Number);
  const isDetail = pageData.files[file]?.items[item] !== undefined;
  const focused = document.activeElement;
  if (overviewPage.contains(focused)) lastLink = focused;
  overviewPage.hidden = isDetail;
  detailPage.hidden = !isDetail;
  if (!isDetail) {
    lastLink?.focus();
    return;
  }
  showDetail(detailPage, pageData, file, item);
  detailPage.querySelector(focused.id === "picker" ? "#picker" : "h2").focus();
  scrollTo(0, 0);
}

document.title = `winnow: ${lastPart(pageData.project)}`;
document
  .getElementById("masthead")
  .append(
    html("h1", {}, document.title),
    html("span", { class: "quiet" }, `the run of ${new Date(pageData.time).toLocaleString()}`),
    drawThemeSwitch(),
  );
overviewPage.append(drawOverview(pageData));
addEventListener("hashchange", route);
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !detailPage.hidden) location.hash = "";
});
route();
