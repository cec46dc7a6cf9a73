// The decision form. A letter only gets a decision ready; Ctrl or ⌘ with Enter sends it.
import { isShortcut } from "./keyboard.js";
import { all, announce, byId } from "./page.js";

const KEYS = { a: "approve", r: "reject" };
// Long enough that the second half of a double click cannot decide the next request.
const SETTLING_MS = 500;

const buttons = () => all("#decision button[name=decision]");
const buttonFor = (decision) => buttons().find((button) => button.value === decision);
let settling;

function enableButtons() {
  const outdated = document.querySelector("#decision .outdated");
  for (const button of buttons()) button.disabled = Boolean(settling || outdated);
}

function settle() {
  clearTimeout(settling);
  settling = setTimeout(() => {
    settling = null;
    enableButtons();
  }, SETTLING_MS);
  enableButtons();
}

function intend(decision) {
  for (const button of buttons()) button.classList.toggle("intended", button.value === decision);
}

document.addEventListener("keydown", (event) => {
  const form = byId("decision");
  if (isShortcut(event) && buttonFor(KEYS[event.key])) {
    intend(KEYS[event.key]);
    form.elements.note.focus();
    announce(`Control and Enter will ${KEYS[event.key]}.`);
  }
  const isSend = event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.repeat;
  if (isSend && form?.contains(event.target)) {
    event.preventDefault();
    (buttons().find((button) => button === event.target) ?? form.querySelector(".intended"))?.click();
  }
});

document.addEventListener("input", ({ target }) => {
  if (target.form?.id !== "decision") return;
  target.form.elements.note.setCustomValidity("");
  if (target.name === "reason" && target.value) intend("reject");
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("#decision button[name=decision]");
  if (!button) return;
  const { note, reason } = button.form.elements;
  const lacksReason = button.value === "reject" && !note.value.trim() && !reason.value;
  note.setCustomValidity(lacksReason ? "Choose or write a reason. The agent is told." : "");
});

document.addEventListener("live:patched", enableButtons);
if (new URLSearchParams(location.search).has("decided")) settle();
