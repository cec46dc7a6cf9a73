// `j` and `k` move between `data-row` links. Any other key acts on the element with that `data-key`:
// it follows a link, and only ever focuses anything else.
import { all, byId, isShown } from "./page.js";

const OFF = "shortcuts off";
const toggle = byId("shortcuts-on");
toggle.checked = !localStorage.getItem(OFF);
toggle.addEventListener("change", () => localStorage.setItem(OFF, toggle.checked ? "" : "yes"));

export function currentRow() {
  const rows = all("[data-row]").filter(isShown);
  return rows.find((row) => row === document.activeElement) ?? rows.find((row) => row.ariaCurrent);
}

function move(by) {
  const rows = all("[data-row]").filter(isShown);
  const row = rows[Math.max(0, rows.indexOf(currentRow()) + by)];
  row?.focus();
  row?.dispatchEvent(new Event("row:reached", { bubbles: true }));
}

function press(key) {
  const target = all("[data-key]").find((one) => one.dataset.key === key && isShown(one));
  if (target?.matches("a")) target.click();
  else target?.focus();
  if (target?.type === "search") target.select();
}

export function isShortcut(event) {
  const typing = event.target.matches("textarea, select, input:not([type=checkbox])");
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  return toggle.checked && !(typing || modified || event.repeat || document.querySelector("dialog[open]"));
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  // A held Enter must not carry over from one request to the next.
  if (key === "Enter" && event.repeat && !target.matches("textarea")) event.preventDefault();
  if (key === "Escape" && target.matches("input, textarea") && !target.closest("dialog")) target.blur();
  if (!isShortcut(event) || !/^[a-z/?]$/.test(key)) return;
  event.preventDefault();
  if (key === "j" || key === "k") move(key === "j" ? 1 : -1);
  else if (key === "?") byId("shortcuts").showModal();
  else press(key);
});
