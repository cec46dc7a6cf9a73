// A posted form is `data-sending` until its page goes. If that is stopped, nobody knows whether it
// arrived: the form says so, and gets the event `form:unanswered`.
import { all, byId } from "./page.js";

let last;

function giveUp() {
  if (!last?.hasAttribute("data-sending")) return;
  delete last.dataset.sending;
  last.querySelector(".form-actions, .meanwhile")?.before(byId("unanswered").content.cloneNode(true));
  last.dispatchEvent(new Event("form:unanswered", { bubbles: true }));
}

export function stopWaiting() {
  stop();
  giveUp();
}

// On the window, so that every other script has had its say.
addEventListener("submit", ({ target, defaultPrevented }) => {
  if (target.method !== "post" || defaultPrevented) return;
  for (const notice of all(".unanswered")) notice.remove();
  delete last?.dataset.sending;
  last = target;
  last.dataset.sending = "";
});

window.navigation?.addEventListener("navigate", ({ formData, signal }) => {
  if (formData) signal.addEventListener("abort", giveUp);
});
addEventListener("pageshow", () => delete last?.dataset.sending);
