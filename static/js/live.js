// Polls the page's address, and replaces the contents of each `data-live` element by id.
// `data-live="when-still"` waits while the pointer or the focus is in a `data-still` element.
import { all, byId } from "./page.js";

const ACTIVE_MS = 3000;
const IDLE_MS = 60000;
const IDLE_AFTER_MS = 5 * 60000;
const UNITS = [["d", 86400], ["h", 3600], ["min", 60], ["s", 1]];
const FOCUSABLE = "a, button, summary";

const poller = byId("poller");
const clockError = poller.dataset.now * 1000 - Date.now();
const MARK = "X-Oversight-Mark";
const applied = new WeakMap();
let timer;
let mark; // of the last answer that was applied in full. The server answers 204 while it holds.
let lastActive = Date.now();

const isIdle = () => document.hidden || Date.now() - lastActive > IDLE_AFTER_MS;
const isPaused = () => !byId("paused").hidden;

export function poll() {
  clearTimeout(timer);
  if (!isPaused()) htmx.trigger(poller, "poll");
  all("time[data-relative]").forEach(retell);
  timer = setTimeout(poll, isIdle() ? IDLE_MS : ACTIVE_MS);
}

function noteActivity() {
  const wasIdle = isIdle();
  lastActive = Date.now();
  if (wasIdle && !document.hidden) poll();
}

function retell(time) {
  const seconds = (Date.parse(time.dateTime) - Date.now() - clockError) / 1000;
  let text = "just now";
  if (seconds <= -60 || seconds >= 2) {
    const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size);
    const amount = `${Math.round(Math.abs(seconds) / size)} ${unit}`;
    text = seconds > 0 ? `in ${amount}` : `${amount} ago`;
  }
  if (time.textContent !== text) time.textContent = text;
}

function mustWait(region) {
  const selection = getSelection();
  if (!selection.isCollapsed && selection.containsNode(region, true)) return true;
  if (region.dataset.live !== "when-still") return false;
  return Boolean(document.querySelector("[data-still]:hover, [data-still] :focus-visible"));
}

// What differs between two renderings of the same facts.
const essence = (region) =>
  region.innerHTML.replace(/(name="(?:csrfmiddlewaretoken|shown_at)" value=)"[\w.]+"|(data-relative="">)[^<]*/g, "$1$2");

function patch(region, fresh) {
  const focused = region.contains(document.activeElement) && document.activeElement;
  const isSame = (one) => ["href", "textContent", "ariaLabel"].every((name) => one[name] === focused[name]);
  const folds = all("details[id]", region).map((fold) => [fold.id, fold.open]);
  region.replaceChildren(...fresh.childNodes);
  for (const [id, open] of folds) byId(id)?.toggleAttribute("open", open);
  if (focused) all(FOCUSABLE, region).find(isSame)?.focus({ preventScroll: true });
  htmx.process(region);
  region.dispatchEvent(new Event("live:patched", { bubbles: true }));
}

export function apply(html) {
  let complete = true;
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const fresh of all("[data-live]", page)) {
    const region = byId(fresh.id);
    const next = essence(fresh);
    if (!region || next === (applied.get(region) ?? essence(region))) continue;
    if (region.toggleAttribute("data-held", mustWait(region))) {
      complete = false;
      continue;
    }
    applied.set(region, next);
    patch(region, fresh);
  }
  // `#version` lets the server skip a page that has not changed, so it must not run ahead.
  const version = page.getElementById("version");
  if (version && complete) byId("version").value = version.value;
  return complete;
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt === poller && mark) detail.headers[MARK] = mark;
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target !== poller) return;
  detail.shouldSwap = false;
  if (detail.xhr.status !== 200 || isPaused()) return;
  mark = apply(detail.xhr.responseText) && detail.xhr.getResponseHeader(MARK);
});

document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  byId("signed-out").hidden = detail.xhr.status !== 401;
  byId("offline").hidden = detail.xhr.status < 500;
});
for (const name of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, () => (byId("offline").hidden = false));
}

const signIn = byId("signed-out").querySelector("a");
if (document.querySelector("form.form-page")) {
  // Such a form keeps no draft, so its page has to stay.
  signIn.target = "_blank";
  signIn.append(" in a new tab");
} else {
  signIn.addEventListener("click", () => {
    signIn.search = new URLSearchParams({ next: location.pathname + location.search });
  });
}

byId("live-switch").addEventListener("click", ({ currentTarget }) => {
  byId("paused").hidden = isPaused();
  currentTarget.ariaPressed = isPaused();
  poll();
});

for (const name of ["pointermove", "pointerdown", "keydown"]) {
  document.addEventListener(name, noteActivity, { passive: true });
}
document.addEventListener("visibilitychange", () => document.hidden || poll());
addEventListener("online", poll);
// The first look comes early, because what a person has just approved settles within moments.
timer = setTimeout(poll, 800);
