// Text typed into a `data-draft` form outlasts a reload, a sign-in and a look at another request.
import { all, announce, byId } from "./page.js";

const SENT = "drafts sent";
const keyOf = (field) => `draft ${field.form.dataset.draft} ${field.name}`;
const draftFields = (within) => all("textarea, input[type=text]", within);

export function restoreDrafts() {
  for (const field of all("form[data-draft]").flatMap(draftFields)) {
    if (!field.value) field.value = sessionStorage.getItem(keyOf(field)) ?? "";
    // On a slow line, typing begins before this script has arrived.
    else if (field === document.activeElement) sessionStorage.setItem(keyOf(field), field.value);
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.form?.dataset.draft && draftFields(target.form).includes(target)) {
    sessionStorage.setItem(keyOf(target), target.value);
  }
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post" || event.defaultPrevented) return;
  if (!byId("offline").hidden) {
    event.preventDefault();
    byId("offline").querySelector("strong").textContent = "Connection lost. Nothing was sent.";
    return announce("Not sent: the connection is lost.");
  }
  // A sign-in in another tab has replaced the token that this page was made with.
  const token = document.cookie.match(/(?:^|; )oversight_csrf=(\w+)/);
  if (token) form.elements.csrfmiddlewaretoken.value = token[1];
  if (form.matches(".person")) sessionStorage.clear();
  if (form.dataset.draft) sessionStorage.setItem(SENT, JSON.stringify(draftFields(form).map(keyOf)));
  // Back to a page that answered a post would end on the browser's own error page.
  history.replaceState(null, "", location.href);
});

// Once the console answers, it has taken the text or handed it back. A person who comes back
// without an answer, from a proxy's error page for example, still needs it.
function forgetSent(isAnswered) {
  if (isAnswered) for (const key of JSON.parse(sessionStorage.getItem(SENT)) ?? []) sessionStorage.removeItem(key);
  sessionStorage.removeItem(SENT);
}
forgetSent(performance.getEntriesByType("navigation")[0]?.type !== "back_forward");
addEventListener("pageshow", ({ persisted }) => persisted && forgetSent(false));
document.addEventListener("form:unanswered", () => forgetSent(false));

document.addEventListener("htmx:afterSwap", restoreDrafts);
restoreDrafts();

// The server takes a double click calmly, but a password or a code works only once.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")?.form?.method === "post") event.preventDefault();
});
