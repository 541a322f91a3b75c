// The browser's half of live.py. For each result it remembers the controls' values and what was picked in the result's
// own HTML, and asks for a new drawing when either changes:
//   <button data-pick='{"name": value}'>   picks these values, for the result around it or the one in data-result
//   <select data-pick name="name">         picks its own value; so does an <input>

window.sciread = (() => {
  const TYPING_MS = 150, RETRY_MS = 5000, STAY_MS = 600_000, QUESTIONS_KEPT = 20;
  const groups = {}, results = {}, listeners = {};

  // Storage may be full, or barred in a frame. The page then works, but forgets.
  function read(storage, name) {
    try { return JSON.parse(window[storage].getItem(`sciread:${name}`)) ?? {}; } catch { return {}; }
  }
  function write(storage, name, value) {
    try { window[storage].setItem(`sciread:${name}`, JSON.stringify(value)); } catch {}
  }
  // Half of a surrogate pair cannot be written as UTF-8.
  const sendable = (data) => JSON.parse(JSON.stringify(data), (_, value) => value?.toWellFormed?.() ?? value);

  // A private Space in a frame may need its signature. Gradio passes it on with each event, and we with downloads.
  function signed(address) {
    const url = new URL(address, `${gradio_config.root}/`), sign = new URLSearchParams(location.search).get("__sign");
    if (sign) url.searchParams.set("__sign", sign);
    return url;
  }

  // Whether the server still had the file.
  async function download(address, name) {
    const response = await fetch(signed(address)).catch(() => null);
    if (!response?.ok) return false;
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return true;
  }

  // A long passage or a wide table scrolls inside its box, and starts at the marked words.
  function showMarks(boxes) {
    for (const box of boxes) {
      const mark = box.querySelector("mark")?.getBoundingClientRect(), frame = box.getBoundingClientRect();
      if (mark?.bottom > frame.bottom) box.scrollTop += mark.top - frame.top - Math.max(0, frame.height - mark.height) / 2;
      if (mark?.right > frame.right) box.scrollLeft += mark.right - frame.right + 24;
    }
  }

  function restore(name, defaults, lasting) {
    const storage = lasting ? "localStorage" : "sessionStorage", kept = read(storage, name);
    const values = Object.fromEntries(Object.entries(defaults).map(([key, value]) => [key, kept.values?.[key] ?? value]));
    groups[name] = { storage, values, picks: kept.picks ?? {} };
    draw(name);
    const list = Object.values(values);
    return list.length > 1 || Array.isArray(list[0]) ? list : list[0];
  }

  function update(name, change) {
    const group = groups[name], before = JSON.stringify(group);
    if (!group) return;
    change(group);
    if (JSON.stringify(group) === before) return;
    write(group.storage, name, group);
    draw(name, TYPING_MS);
  }
  const changed = (name, list) => update(name, ({ values }) => Object.keys(values).forEach((key, at) => (values[key] = list[at])));
  const pick = (name, picks) => update(name, (group) => Object.assign(group.picks, picks));

  // A result fades, and cannot be downloaded, until the drawing for its latest turn has come.
  function draw(name, delay = 0) {
    const result = results[name], group = groups[name];
    listeners[name]?.();
    if (!result || !group) return;
    const turn = ++result.turn;
    result.area.ariaBusy = "true";
    clearTimeout(result.timer);
    result.timer = setTimeout(() => result.send(sendable({ turn, values: { ...group.values, ...group.picks } })), delay);
  }

  function live(name, element, props, watch, send) {
    const result = (results[name] = { element, area: element.closest(".sr-columns"), send, turn: results[name]?.turn ?? 0 });
    watch("value", () => {
      if (props.value.turn !== result.turn) return result.area.ariaBusy || draw(name); // an old one came late
      result.area.ariaBusy = null;
      showMarks(element.querySelectorAll("blockquote, .sr-grid"));
      if (result.wanted && element.getBoundingClientRect().top > 0.6 * innerHeight) element.scrollIntoView();
      result.wanted &&= !!element.querySelector(".sr-waiting, .sr-hint");
    });
    draw(name);
  }
  const reveal = (name) => void (results[name].wanted = true);

  function ask(question, choices = "") {
    if (!question?.trim()) return [question, choices];
    const { picks } = groups.answer, { perspective, model } = groups.question.values;
    const listed = choices.split(choices.includes(";") ? ";" : /,(?!\d)/).map((choice) => choice.trim()).filter(Boolean);
    const asked = { paper: picks.paper ?? "the sample paper", question: question.trim(), perspective, model, choices: listed };
    const others = (picks.asked ?? []).filter((other) => JSON.stringify(other) !== JSON.stringify(asked));
    pick("answer", { asked: [asked, ...others].slice(0, QUESTIONS_KEPT) });
    reveal("answer");
    return ["", ""];
  }

  function openPaper(path) {
    pick("answer", { paper: path, files: [...new Set([...(groups.answer.picks.files ?? []), path])].slice(-5) });
    draw("answer"); // the server may have lost this very file
    return null;
  }
  document.addEventListener("input", ({ target }) => {
    if (target.closest("#paper-text")) pick("answer", { paper: target.value.trim() ? "the pasted text" : groups.answer?.picks.files?.at(-1) });
  });

  // Some of Gradio's upload buttons pass over a file that is too large without a word.
  function checkSizes(event) {
    const files = [...(event.dataTransfer?.files ?? event.target.files ?? [])], limit = gradio_config.max_file_size;
    if (!files.length) return;
    document.getElementById("too-large")?.remove();
    const names = files.filter((file) => file.size > limit).map((file) => file.name).join(", ");
    if (!names) return;
    event.stopPropagation();
    event.preventDefault();
    const textContent = `${names}: the limit for a file is ${limit / 2 ** 20} MB, so nothing was sent`;
    event.target.closest(".column")?.append(Object.assign(document.createElement("p"), { id: "too-large", className: "sr-notice", role: "alert", textContent }));
    if (event.target.files) event.target.value = "";
  }
  for (const type of ["change", "drop"]) addEventListener(type, checkSizes, true);

  const resultOf = (control) => control.dataset.result ?? control.closest(".block.sr-result").id;
  document.addEventListener("click", async (event) => {
    const control = event.target.closest?.("button[data-pick], button[data-ask], .sr-result a[download]");
    if (!control) return;
    event.preventDefault();
    if ("ask" in control.dataset) ask(control.textContent);
    else if (control.dataset.pick) pick(resultOf(control), JSON.parse(control.dataset.pick));
    else if (!(await download(control.getAttribute("href"), control.download))) draw(resultOf(control));
  });
  document.addEventListener("change", ({ target }) => target.matches("[data-pick]") && pick(resultOf(target), { [target.name]: target.value }));
  document.addEventListener("toggle", ({ target }) => showMarks(target.querySelectorAll("blockquote, .sr-grid")), true);
  // A file that misses its drop zone must not take the page's place.
  for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  // The server keeps files for as long as they are used.
  setInterval(() => Object.keys(results).forEach((name) => draw(name)), STAY_MS);

  const wanted = location.hash.slice(1);
  return {
    read, write, sendable, download, showMarks, restore, changed, live, reveal, ask, openPaper,
    retry: (name) => draw(name, RETRY_MS),
    valuesOf: (name) => groups[name]?.values,
    listen: (name, listener) => (listeners[name] = listener),
    opened: (tab) => history.replaceState(null, "", `${location.pathname}${location.search}#${tab}`),
    firstTab(tabs) {
      document.body.dataset.restored = "";
      return { __type__: "update", selected: tabs.includes(wanted) ? wanted : tabs[0] };
    },
  };
})();
