const search = document.getElementById("search");
const hideDuplicates = document.getElementById("hide-duplicates");
const buttons = [...document.querySelectorAll("#moves button")];
const MARKED_RECORDS = 200;
const SENTENCES = "p > span:not(.sr-confidence)";

// One character for each character, so that a match's place in the folded text is its place on the page.
const fold = (text) =>
  text
    .replace(/[^\0-~]/g, (letter) => (/[‐-―]/.test(letter) ? "-" : letter.normalize("NFD")[0]))
    .replace(/\s/g, " ")
    .toLowerCase();
const textOf = (elements) => fold(elements.map((element) => element.textContent).join(" "));

let records;
function indexRecords() {
  return [...document.querySelectorAll("article")].map((article) => {
    const heads = [...article.querySelectorAll("h2, .about")];
    const blocks = [...article.querySelectorAll(".sr-move")].map((block) => {
      const sentences = [...block.querySelectorAll(SENTENCES)];
      return { block, sentences, move: block.firstChild.textContent, text: textOf(sentences) };
    });
    return { article, heads, blocks, text: textOf(heads) };
  });
}

function mark(elements, terms, highlight) {
  for (const element of elements) {
    const nodes = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (nodes.nextNode()) {
      const text = fold(nodes.currentNode.data);
      for (const term of terms) {
        for (let at = text.indexOf(term); at >= 0; at = text.indexOf(term, at + term.length)) {
          const range = new Range();
          range.setStart(nodes.currentNode, at);
          range.setEnd(nodes.currentNode, at + term.length);
          highlight.add(range);
        }
      }
    }
  }
}

function update() {
  records ??= indexRecords();
  const query = fold(search.value.replace(/[“”„]/g, '"'));
  const terms = [...query.matchAll(/"([^"]+)"?|[^\s"]+/g)].map((match) => match[1] ?? match[0]);
  const moves = buttons.filter((button) => button.getAttribute("aria-pressed") === "true").map((b) => b.textContent);
  const highlight = window.Highlight && new Highlight();
  let shown = 0;
  for (const record of records) {
    const blocks = record.blocks.filter(({ move }) => !moves.length || moves.includes(move));
    const texts = [moves.length ? "" : record.text, ...blocks.map(({ text }) => text)];
    const isShown =
      (blocks.length > 0 || !moves.length) &&
      !(hideDuplicates?.checked && record.article.classList.contains("duplicate")) &&
      terms.every((term) => texts.some((text) => text.includes(term)));
    record.article.hidden = !isShown;
    if (!isShown) continue;
    for (const one of record.blocks) one.block.hidden = !blocks.includes(one);
    if (++shown <= MARKED_RECORDS && highlight && terms.length) {
      mark([...(moves.length ? [] : record.heads), ...blocks.flatMap(({ sentences }) => sentences)], terms, highlight);
    }
  }
  if (highlight) CSS.highlights.set("found", highlight);
  const where = moves.length && terms.length ? `, searching ${moves.join(" and ")} only` : "";
  showCount(shown, records.length, where);
  // New results are read from their top.
  const top = document.getElementById("tools").previousElementSibling.getBoundingClientRect().bottom;
  if (top < 0) scrollBy(0, top);
}

function showCount(shown, all, where = "") {
  const total = `${all.toLocaleString("en")} record${all === 1 ? "" : "s"}`;
  document.getElementById("count").textContent = (shown < all ? `${shown.toLocaleString("en")} of ` : "") + total + where;
}

let timer;
search.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(update, 120);
});
hideDuplicates?.addEventListener("change", update);
for (const button of buttons) {
  button.addEventListener("click", () => {
    button.setAttribute("aria-pressed", button.getAttribute("aria-pressed") !== "true");
    update();
  });
}
// A duplicate's link must reach its record, even one that the search has hidden.
document.addEventListener("click", (event) => {
  const target = event.target.closest('a[href^="#"]')?.hash.slice(1);
  if (target) document.getElementById(target).hidden = false;
});
document.getElementById("tools").hidden = false;
const total = document.querySelectorAll("article").length;
showCount(total, total);
// A browser restores the form's values after a reload.
addEventListener("pageshow", () => (search.value || hideDuplicates?.checked) && update());
