// Notes what the screen showed whenever something was sent. It reads text, as a person does, and
// trusts no id or hidden field. The notes are in localStorage, which outlasts the page.
(() => {
  const text = (selector, within = document) => within.querySelector(selector)?.innerText.trim();
  const all = (selector) => [...document.querySelectorAll(selector)];
  const note = (kind, facts) =>
    localStorage.setItem(`witness ${crypto.randomUUID()}`, JSON.stringify({ kind, ...facts }));
  const on = (name, listener) => addEventListener(name, listener, true);
  const markedRow = () => text("[data-row][aria-current] strong");
  const titleOf = (box) => text("strong", box.closest("li"));
  let gesture;

  on("keydown", ({ key, ctrlKey, altKey }) => {
    gesture = `${ctrlKey ? "Control+" : ""}${altKey ? "Alt+" : ""}${key}`;
  });
  on("click", ({ target, detail }) => {
    if (detail) gesture = `click ${target.innerText?.split(" ")[0]}`;
    const link = target.closest("a");
    if (link?.innerText.trim() === "Edit") note("edit", { row: markedRow(), href: link.href });
  });
  on("input", ({ target }) => {
    if (target.name === "note") note("typed", { title: text("#step h1"), note: target.value.trim() });
  });
  on("change", ({ target }) => {
    const boxes = all("[name=items]").filter((box) => box === target || target.id === "select-all");
    for (const box of boxes) localStorage.setItem(`ticked ${titleOf(box)}`, "yes");
  });
  on("submit", ({ target, submitter }) => {
    if (target.id === "decision") {
      const shown = { title: text("#step h1"), amount: text("#step .amount"), row: markedRow() };
      note("sent", { ...shown, gesture, note: target.elements.note.value.trim() });
    } else if (target.method === "post" && submitter?.name === "decision") {
      for (const item of all("li.card-row").filter((one) => !one.innerText.includes("Left out"))) {
        const shown = { title: text("strong", item), amount: text(".number", item) };
        const ticked = localStorage.getItem(`ticked ${shown.title}`) !== null;
        note("sent", { ...shown, gesture, ticked });
      }
    }
  });
  for (const name of ["keydown", "pointerdown", "pagehide"]) {
    on(name, () => {
      for (const title of all("[name=items]:checked").map(titleOf)) {
        if (!localStorage.getItem(`ticked ${title}`)) note("stray tick", { title });
      }
    });
  }
})();
