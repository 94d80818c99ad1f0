// Chooses a saved game, and sends it in parts. table/upload.py is the other end.
const PART = 1_000_000; // bytes

async function send(model, file) {
  const { name, size } = file;
  const most = model.get("most_bytes");
  const refuse = (refusal) => model.send({ name, refusal });
  if (!/\.json$/i.test(name)) return refuse("The name of a saved game ends in .json.");
  if (size > most) return refuse(`A saved game has at most ${most / 1e6} MB, and this is larger.`);
  const content = await file.arrayBuffer().catch(() => null);
  if (!content) return refuse("The browser could not read it.");
  for (let start = 0; start < Math.max(size, 1); start += PART) {
    model.send({ name, size, start }, undefined, [content.slice(start, start + PART)]);
  }
}

export default {
  render({ model, el }) {
    el.innerHTML = `<button class="pw-button">Open a saved game</button>
      <input type="file" accept=".json" hidden>`;
    const [button, input] = el.children;
    button.addEventListener("click", () => input.click());
    input.addEventListener("change", async () => {
      if (input.files.length) await send(model, input.files[0]);
      input.value = ""; // or the same file could not be chosen twice
    });
  },
};
