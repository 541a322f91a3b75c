// The checking screen's keys and clicks, and the browser's own copy of the table. tabs/check.py is the server's half.
//   <button data-do="x" data-with='{...}'>   calls the desk's do_x with these values, after the question in data-confirm

window.desk = (() => {
  const { read, write } = sciread;
  const RETRY_MS = 15_000, STAY_MS = 300_000;
  const KEYS = {
    n: ["next"], d: ["down"], v: ["part"], "[": ["turn", { by: -1 }], "]": ["turn", { by: 1 }], escape: ["search", { text: "" }],
    a: ["verdict", { verdict: "accept" }], r: ["verdict", { verdict: "reject" }], x: ["verdict", { verdict: "none" }], u: ["undo"],
    arrowup: ["step", { down: -1 }], arrowdown: ["step", { down: 1 }], arrowleft: ["step", { right: -1 }], arrowright: ["step", { right: 1 }],
  };
  const $ = (id) => document.getElementById(`check-${id}`);
  const random = () => crypto.getRandomValues(new BigUint64Array(2)).join("");

  // All of a browser's tabs work on one table. Each has its own view of it, its own outbox, and what it is typing.
  const table = read("localStorage", "table").id ?? random();
  write("localStorage", "table", { id: table });
  const tab = { view: {}, outbox: [], typing: null, ...read("sessionStorage", "desk") };
  let trigger, reply = {}, turn = 0, timer, rows = new Map(), kept = null, settled = [], selected = null;

  function look() {
    write("sessionStorage", "desk", tab);
    const settings = sciread.valuesOf("setup");
    if (!trigger || !settings) return;
    const view = { ...tab.view, ...settings };
    trigger("act", sciread.sendable({ table, turn: ++turn, view, actions: tab.outbox, digests: [...rows.keys()], kept }));
    clearTimeout(timer);
    timer = setTimeout(look, RETRY_MS);
  }

  function act(name, values = {}) {
    if (name !== "draft") keepDraft();
    tab.outbox.push({ id: random(), do: name, with: values });
    if (name !== "draft") $("correction").value = ""; // it is not yet known which cell's text belongs there
    $("screen").ariaBusy = "true";
    look();
  }

  function keepDraft() {
    const text = tab.typing;
    tab.typing = null;
    if (text !== null) act("draft", { text });
  }

  async function drawn(value) {
    if (value.turn < reply.turn) return look(); // an old one came late
    if (value.lost) {
      kept = await stored((tables) => tables.get("table")).catch(() => null) ?? {};
      // The first release kept the rows of the table's web page.
      if (kept instanceof ArrayBuffer) kept = { rows: new TextDecoder().decode(kept).match(/(?<==")[^"]*/g) };
      return look();
    }
    const before = reply, done = tab.outbox.filter((action) => action.id in value.done);
    const did = (...names) => done.some((action) => names.includes(action.do));
    [reply, kept] = [value, null];
    Object.assign(tab, { view: value.view, outbox: tab.outbox.filter((action) => !done.includes(action)) });
    write("sessionStorage", "desk", tab);
    clearTimeout(timer);
    timer = setTimeout(look, tab.outbox.length ? RETRY_MS : STAY_MS);
    keepCopy(value.copy);
    if (value.filling) trigger("work", { table });
    if (value.picture !== before.picture) trigger("picture", { table, view: value.view, of: value.picture });
    showPicture();

    const effects = done.map((action) => value.done[action.id]), choose = effects.findLast((effect) => effect.choose)?.choose;
    for (const { download } of effects.filter((effect) => effect.download)) {
      sciread.download(`gradio_api/file=${encodeURIComponent(download)}`, download.split(/[/\\]/).pop());
    }
    // Once there is a table, the choice of papers and questions folds away to give it the room.
    const folds = (value.cells || value.filling) && (!before.turn || (did("fill", "open") && !value.view.notices.length));
    if (choose || folds) {
      settled = [choose ?? { __type__: "update" }, { __type__: "update", ...(folds && { open: false }) }];
      trigger("settle");
    }
    if (tab.outbox.length) return;

    $("screen").ariaBusy = null;
    if (tab.typing === null && $("correction").value !== value.text) {
      $("correction").value = value.text;
      if (document.activeElement === $("correction")) $("correction").select();
    }
    if (value.paper !== before.paper) {
      selected = getSelection().containsNode($("text"), true) ? getSelection().empty() : null;
      $("text").scrollTop = 0;
      showMark();
    }
    const cell = $("table").querySelector("[aria-current]"), isStacked = $("paper").offsetTop > $("cell").offsetTop;
    if (cell && (did("select", "step", "next", "open") || !before.turn)) {
      $("cell").scrollTop = 0;
      if (!document.activeElement.matches("input, textarea")) cell.focus({ preventScroll: true });
      cell.scrollIntoView({ block: "nearest", inline: "nearest" });
      (isStacked ? $("cell") : $("bar")).scrollIntoView();
    } else if (value.view.notices.length && done.length) $("status").scrollIntoView({ block: "nearest" });
    else if (isStacked && did("quote", "take")) $("cell").scrollIntoView();
  }

  function showMark() {
    const mark = $("text").querySelector("mark[data-chosen]") ?? $("text").querySelector("mark"), box = $("text").getBoundingClientRect();
    CSS.highlights?.set("found", new Highlight(...foundWords()));
    if (!mark || tab.view.query) return;
    const { top, height } = mark.getBoundingClientRect();
    $("text").scrollTop = top - box.top - Math.max(20, (box.height - height) / 2);
    sciread.showMarks($("text").querySelectorAll(".sr-grid"));
  }

  function* foundWords() {
    const texts = document.createTreeWalker($("text"), NodeFilter.SHOW_TEXT), words = tab.view.query.toLowerCase().match(/\S+/g);
    while (words && texts.nextNode()) {
      const node = texts.currentNode, text = node.parentElement.closest("[data-at]") ? node.data.toLowerCase() : "";
      for (const word of words) {
        for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
          yield new StaticRange({ startContainer: node, startOffset: at, endContainer: node, endOffset: at + word.length });
        }
      }
    }
  }

  // A picture is out of sight from the moment that it is of another place.
  function showPicture() {
    $("picture").ariaBusy = String(($("picture").querySelector("[data-of]")?.dataset.of ?? "") !== reply.picture);
    $("screen").dataset.pages = !!reply.picture;
  }

  // The server may be restarted, or may forget a closed page. The browser's copy then brings the verdicts back.
  function stored(use) {
    return new Promise((resolve, reject) => {
      const opening = indexedDB.open("sciread");
      opening.onupgradeneeded = () => opening.result.createObjectStore("tables");
      opening.onerror = () => reject(opening.error);
      opening.onsuccess = () => {
        const transaction = opening.result.transaction("tables", "readwrite"), request = use(transaction.objectStore("tables"));
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = () => reject(transaction.error);
        opening.result.close();
      };
    });
  }

  let copied = null;
  function keepCopy({ digests, sent, ...rest }) {
    const now = JSON.stringify([digests, rest]), [screen, known] = [$("screen"), rows];
    if (now === copied || !(copied || digests.length)) return;
    rows = new Map(digests.map((digest) => [digest, sent[digest] ?? known.get(digest)]));
    if ([...rows.values()].includes(undefined)) return rows.clear(), look(); // the request was older than our rows
    [copied, screen.dataset.kept] = [now, "behind"];
    const copy = { rows: digests.map((digest) => rows.get(digest)), ...rest };
    stored((tables) => tables.put(copy, "table")).then(() => copied === now && (screen.dataset.kept = "current"), () => {});
  }

  // Each passage or cell that the range touches, with the offsets in it as Python counts them.
  function wordsIn(range) {
    const words = [...$("text").querySelectorAll("[data-at]")].filter((part) => range.intersectsNode(part)).map((part) => {
      const offset = (node, at, otherwise) => {
        const before = new Range();
        before.selectNodeContents(part);
        if (part.contains(node)) before.setEnd(node, at);
        else before[otherwise]?.(true);
        return [...before.toString()].length;
      };
      const at = part.dataset.at.split(" ").map(Number);
      return { at, start: offset(range.startContainer, range.startOffset, "collapse"), end: offset(range.endContainer, range.endOffset) };
    }).filter(({ start, end }) => start < end);
    return words.length ? { words, source: $("text").firstElementChild.dataset.source } : null;
  }

  function quote() {
    if (selected) act("quote", selected);
    getSelection().empty();
  }

  function onKey(event) {
    const { target } = event, key = event.key?.toLowerCase(), isAltGr = event.getModifierState?.("AltGraph");
    if (!$("cell")?.checkVisibility() || event.isComposing || event.metaKey || ((event.ctrlKey || event.altKey) && !isAltGr)) return;
    if (target.matches("input:not([type=file], [type=checkbox]), select, textarea")) {
      if (!$("screen").contains(target)) return;
      if (key === "enter" && !event.shiftKey) target.form.requestSubmit();
      else if (key === "escape") leave();
      else return;
    } else if (key === "c" || key === "/") {
      const field = $(key === "c" ? "correction" : "search");
      field.focus();
      field.select();
    } else if (key.startsWith("arrow") && (event.shiftKey || target.closest("#check-text, [role=tablist], .sr-picture"))) return;
    else if (key === "s") quote();
    else if (key.startsWith("page") && reply.paper) $("text").scrollTop += (key === "pageup" ? -0.8 : 0.8) * $("text").clientHeight;
    else if (/^[1-9]$/.test(key)) act("take", { number: Number(key) });
    else if (!(key in KEYS)) return;
    else if (!event.repeat || (key.startsWith("arrow") && !tab.outbox.length)) act(...KEYS[key]);
    event.preventDefault();
  }

  function leave() {
    document.activeElement.blur();
    $("table").querySelector("[aria-current]")?.focus({ preventScroll: true });
  }

  function onClick({ target }) {
    const button = target.closest("button[data-do]"), number = target.closest("[data-number]"), cell = target.closest("td[data-at], th[data-at]");
    if (button) {
      if (!button.dataset.confirm || confirm(button.dataset.confirm)) act(button.dataset.do, JSON.parse(button.dataset.with ?? "{}"));
    } else if (target.closest("[data-choose]")) $("files").querySelector("input[type=file]").click();
    else if (target.closest("#check-quote")) quote();
    else if ((number || cell) && getSelection().isCollapsed) {
      const numbers = number ? [number] : cell.querySelectorAll("[data-number]"), range = new Range();
      if (numbers.length !== 1) return getSelection().selectAllChildren(cell);
      range.selectNodeContents(numbers[0]);
      act("quote", wordsIn(range));
    }
  }

  function start(element, props, watch, triggerEvent) {
    trigger = triggerEvent;
    watch("value", () => drawn(props.value));
    element.addEventListener("click", onClick);
    element.addEventListener("submit", (event) => {
      event.preventDefault();
      const text = event.target.elements[0].value, name = event.target.dataset.send;
      if (name === "correct") tab.typing = text.trim() ? null : tab.typing;
      if (name === "search" || text.trim()) act(name, { text });
      leave();
    });
    $("correction").addEventListener("input", ({ target }) => write("sessionStorage", "desk", Object.assign(tab, { typing: target.value })));
    $("correction").addEventListener("blur", keepDraft);
    $("quote").addEventListener("pointerdown", (event) => event.preventDefault()); // or the selection would go first
    keepDraft();
    look();
  }

  document.addEventListener("keydown", onKey);
  document.addEventListener("selectionchange", () => {
    if (!trigger) return;
    selected = getSelection().isCollapsed ? null : wordsIn(getSelection().getRangeAt(0));
    $("screen").toggleAttribute("data-selected", !!selected);
  });
  addEventListener("focus", () => look()); // another tab may have changed the table
  sciread.listen("setup", look);

  const mayClose = () => !reply.cells || confirm(reply.copy.unsaved || Object.keys(reply.copy.drafts).length
    ? "This table has entries that you have not downloaded. Discard them?"
    : "Close the present table? Only what you have downloaded will remain.");
  return {
    start, look, showPicture,
    settle: () => settled,
    papers: (files) => (files.forEach(({ path }) => act("paper", { path })), null),
    press: (name) => void ((name !== "clear" || mayClose()) && act(name)),
    file(name, path) {
      if (name === "second") act("open", { path, second: true });
      else if (name === "form" || mayClose()) act(name, { path });
    },
  };
})();
