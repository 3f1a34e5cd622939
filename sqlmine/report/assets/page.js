for (const holder of document.querySelectorAll(".chart")) {
  vegaEmbed(holder, JSON.parse(holder.firstElementChild.textContent), { actions: false, renderer: "svg" });
}

for (const table of document.querySelectorAll("table")) {
  const rows = [...table.tBodies[0].rows];
  const headings = [...table.tHead.rows[0].cells];

  headings.forEach((heading, column) => heading.addEventListener("click", () => {
    const isNumber = heading.classList.contains("number");
    const isRising = heading.ariaSort ? heading.ariaSort === "descending" : !isNumber;
    const number = (row) => Number(row.cells[column].dataset.n ?? -Number.MAX_VALUE);
    const compare = isNumber
      ? (a, b) => number(a) - number(b)
      : (a, b) => a.cells[column].textContent.localeCompare(b.cells[column].textContent);
    headings.forEach((other) => (other.ariaSort = null));
    heading.ariaSort = isRising ? "ascending" : "descending";
    table.tBodies[0].append(...rows.sort((a, b) => (isRising ? compare(a, b) : compare(b, a))));
  }));

  const search = table.closest("section").querySelector("input");
  search?.addEventListener("input", () => {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const row of rows) {
      const text = [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase();
      row.hidden = !words.every((word) => text.includes(word));
    }
    search.nextElementSibling.value = search.value ? `${rows.filter((row) => !row.hidden).length} of ${rows.length}` : "";
  });
}
