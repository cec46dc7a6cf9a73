// Everything here is an extra: the pages work without it.
import "./live.js";
import "./drafts.js";
import "./keyboard.js";
import "./selection.js";
import "./sending.js";
import { announce, byId } from "./page.js";

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy], [data-opens], dialog [data-closes]");
  if (!button) return;
  event.preventDefault();
  if ("copy" in button.dataset) copy(button);
  else if ("opens" in button.dataset) byId(button.dataset.opens).showModal();
  else button.closest("dialog").close();
});

async function copy(button) {
  try {
    await navigator.clipboard.writeText(button.dataset.copy);
  } catch {
    // Without HTTPS there is no clipboard, so leave the text ready for Ctrl+C.
    getSelection().selectAllChildren(button.previousElementSibling);
    return announce("Selected. Copy it with the keyboard.");
  }
  announce("Copied");
  button.classList.add("copied");
  setTimeout(() => button.classList.remove("copied"), 700);
}

// A link with `data-dialog` shows the `#form` of its page in a dialog.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-dialog]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  htmx.ajax("GET", link.href, { source: "#dialog", target: "#dialog", select: "#form" }).catch(() => {});
});

document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target.id === "dialog" && !detail.target.open) detail.target.showModal();
});

// htmx shows nothing for an error, so open the page that explains it. The poller and the queue's
// pane say so themselves.
document.addEventListener("htmx:responseError", ({ detail }) => {
  if (!detail.elt.matches("#poller, #pane") && detail.xhr.status !== 401) location.assign(detail.xhr.responseURL);
});

const result = document.querySelector("[data-announce]");
if (result) setTimeout(() => announce(result.textContent), 300);
