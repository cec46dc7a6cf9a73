// The work list's selection, which outlasts a live update.
import { all, byId } from "./page.js";

const boxes = () => all('[type="checkbox"][name="items"]');
let selected = new Set();

function show() {
  for (const box of boxes()) box.checked = selected.has(box.value);
  if (byId("select-all")) byId("select-all").checked = boxes().every((box) => box.checked);
}

byId("work").addEventListener("change", ({ target }) => {
  const chosen = boxes().filter((box) => (target.id === "select-all" ? target : box).checked);
  selected = new Set(chosen.map((box) => box.value));
  show();
});
byId("work").addEventListener("live:patched", show);
