for (const list of document.querySelectorAll(".errors:has(.filters)")) {
  const search = list.querySelector("input");
  const kind = list.querySelector("select");
  const rows = [...list.querySelectorAll("tbody tr")];
  list.addEventListener("input", () => {
    const query = search.value.toLowerCase();
    for (const row of rows) {
      const texts = [...row.cells].map((cell) => cell.textContent);
      const category = texts.pop();
      const found = texts.some((text) => text.toLowerCase().includes(query));
      row.hidden = !found || (kind.value !== "" && kind.value !== category);
    }
    const shown = rows.filter((row) => !row.hidden).length;
    list.querySelector("output").textContent = `${shown} of ${rows.length}`;
  });
}
