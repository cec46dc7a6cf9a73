// Opens rows in the pane, and counts the selection. Rows never move until the person asks.
import { currentRow, isShortcut } from "./keyboard.js";
import { all, byId, isShown } from "./page.js";

const pane = byId("pane");
const boxes = () => all("#selection [name=items]:enabled");
const focusHeading = () => pane.querySelector("h1")?.focus({ preventScroll: true });
let wanted;

async function open(row, thenFocus) {
  wanted = row;
  // Until the new request is there, no key or click may decide the old one.
  pane.inert = true;
  const before = byId("step");
  await htmx.ajax("GET", row.href, { source: pane, target: pane, select: "#step" }).catch(() => {});
  if (wanted !== row) return;
  pane.inert = false;
  if (byId("step") === before) return;
  for (const other of all("[data-row]")) other.ariaCurrent = other === row ? "true" : null;
  history.replaceState(null, "", row.href);
  pane.scrollTop = 0;
  if (thenFocus) focusHeading();
}

document.addEventListener("click", (event) => {
  const row = event.target.closest("[data-row]");
  if (!row || !isShown(pane) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  open(row, true);
});

document.addEventListener("row:reached", ({ target }) => isShown(pane) && open(target, false));

document.addEventListener("keydown", (event) => {
  if (isShortcut(event) && event.key === "x") currentRow()?.parentElement.querySelector("input")?.click();
});

function countSelection() {
  if (!byId("select-all")) return;
  const count = boxes().filter((box) => box.checked).length;
  byId("selected").textContent = count ? `${count} selected` : "Select all";
  byId("select-all").checked = count > 0 && count === boxes().length;
  byId("select-all").indeterminate = count > 0 && count < boxes().length;
  for (const button of all(".queue-footer button")) button.disabled = !count;
}

byId("selection")?.addEventListener("change", ({ target }) => {
  if (target.id === "select-all") {
    for (const box of boxes()) box.checked = target.checked && !box.closest("li").querySelector(".gone");
  }
  countSelection();
});

// On a phone the first request is loaded, but nobody has it open.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.id === "poller" && !isShown(pane)) detail.parameters.unseen = "yes";
});

addEventListener("pageshow", countSelection);
if (isShown(pane)) {
  currentRow()?.scrollIntoView({ block: "nearest" });
  if (byId("outcome")) focusHeading();
}
