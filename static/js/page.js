export const byId = (id) => document.getElementById(id);

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

export const isShown = (element) => Boolean(element?.getClientRects().length);

// Its answer will replace the page, and whatever the person has moved on to.
export const isDeciding = () => Boolean(document.querySelector("#decision[data-sending]"));

export function announce(text) {
  byId("announcer").textContent = text.replace(/\s+/g, " ").trim();
}
