// `j` and `k` move between `data-row` links. Any other key acts on the element with that `data-key`:
// it follows a link, and only ever focuses anything else. Other scripts add keys with `onKey`.
import { all, byId, isDeciding, isShown } from "./page.js";

const OFF = "shortcuts off";
const toggle = byId("shortcuts-on");
toggle.checked = !localStorage.getItem(OFF);
toggle.addEventListener("change", () => localStorage.setItem(OFF, toggle.checked ? "" : "yes"));

// The letters of a sentence are no shortcuts, even when its field or its page has gone meanwhile.
const TYPED_AT = "typed at";
const PAUSE_MS = 1000;
const isMidSentence = () => Date.now() - sessionStorage.getItem(TYPED_AT) < PAUSE_MS;
const endSentence = () => sessionStorage.removeItem(TYPED_AT);

const actions = new Map();
export const onKey = (key, action) => actions.set(key, action);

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

function actionOf(key) {
  const target = all("[data-key]").find((one) => one.dataset.key === key && isShown(one));
  if (!target) return actions.get(key);
  return () => {
    if (target.matches("a")) target.click();
    else target.focus();
    if (target.type === "search") target.select();
  };
}

onKey("j", () => move(1));
onKey("k", () => move(-1));
onKey("?", () => byId("shortcuts").showModal());

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  // A held Enter must not carry over from one request to the next.
  if (key === "Enter" && event.repeat && !target.matches("textarea")) event.preventDefault();
  if (key === "Escape" && target.matches("input, textarea, select") && !target.closest("dialog")) target.blur();
  if (key === "Escape" || key === "Tab") endSentence();
  if (key.length > 1 || event.ctrlKey || event.metaKey || event.altKey) return;
  // The next space would press it.
  if (key !== " " && target.matches("button[value=approve]")) target.blur();
  const inField = target.matches("textarea, select, input:not([type=checkbox])");
  const action = toggle.checked && !inField && !document.querySelector("dialog[open]") && actionOf(key);
  if (action && !isMidSentence()) {
    event.preventDefault();
    if (!event.repeat && !isDeciding()) action();
  } else if (key !== " " || isMidSentence()) {
    sessionStorage.setItem(TYPED_AT, Date.now());
  }
});
document.addEventListener("pointerdown", endSentence);
document.addEventListener("submit", endSentence);
