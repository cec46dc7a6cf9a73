export const byId = (id) => document.getElementById(id);

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

export const isShown = (element) => Boolean(element?.getClientRects().length);

export function announce(text) {
  byId("announcer").textContent = text.replace(/\s+/g, " ").trim();
}
