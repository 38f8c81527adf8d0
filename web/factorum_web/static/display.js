// Gives each new roll and piece of news the whole screen for a moment, and turns the pages of lists that do not fit.
"use strict";
(() => {
  const PAGE_MS = 8000;
  const LEAST_MS = 3500;
  const LETTER_MS = 45;
  const STALE_MS = 10000;
  const HURRIED_MS = 2000;
  const live = document.getElementById("live");
  const arrival = document.getElementById("arrival");
  const events = () => Array.from(document.getElementById("events").children);
  const serial = (element) => Number(element.dataset.serial);
  let seen = serial(document.getElementById("events"));
  let queue = [];
  let showing;
  let turn = 0;

  // Long news is set smaller. Once it has had the whole screen, its words are cut before its large type shrinks.
  function fit(stage) {
    stage.style.fontSize = "";
    stage.classList.remove("clamped");
    const height = () => stage.lastElementChild.getBoundingClientRect().bottom - stage.firstElementChild.getBoundingClientRect().top;
    const { fontSize, paddingTop, paddingLeft } = getComputedStyle(stage);
    const room = stage.clientHeight - 2 * parseFloat(paddingTop);
    if (height() > room && stage.parentNode !== arrival) stage.classList.add("clamped");
    const overflows = () => height() > room || stage.firstElementChild.offsetWidth > stage.clientWidth - 2 * parseFloat(paddingLeft);
    for (let size = parseFloat(fontSize); size > 8 && overflows(); size *= 0.93) stage.style.fontSize = `${size}px`;
  }

  function showNext() {
    clearTimeout(showing);
    arrival.textContent = "";
    if (!queue.length) return;
    const { event, since } = queue.shift();
    fit(arrival.appendChild(event));
    const letters = event.querySelector(".die") ? 0 : event.textContent.length;
    // Stale news hurries when the table has moved on, or the display would fall ever further behind.
    const hurried = Date.now() - since > STALE_MS && queue.some((each) => each.since > since);
    showing = setTimeout(showNext, hurried ? HURRIED_MS : LEAST_MS + letters * LETTER_MS);
  }

  // News is what a step has written or corrected since the last update. An undo or a redo brings back only old serials.
  function announce() {
    const now = events().map((event) => event.dataset.key);
    const since = Date.now();
    queue = queue.filter(({ event }) => now.includes(event.dataset.key));
    queue.push(...events().filter((event) => serial(event) > seen).map((event) => ({ event: event.cloneNode(true), since })));
    seen = serial(document.getElementById("events"));
    if (!arrival.firstChild || !now.includes(arrival.firstChild.dataset.key)) showNext();
  }

  function paginate(list) {
    const rows = Array.from(list.children);
    for (const row of rows) row.style.display = "";
    const pages = [[]];
    let used = 0;
    for (const row of rows) {
      const { height } = row.getBoundingClientRect();
      if (used && used + height > list.clientHeight + 1) {
        pages.push([]);
        used = 0;
      }
      pages[pages.length - 1].push(row);
      used += height;
    }
    const page = turn % pages.length;
    for (const row of rows) row.style.display = pages[page].includes(row) ? "" : "none";
    list.parentNode.dataset.page = pages.length > 1 ? `${page + 1} of ${pages.length}` : "";
  }

  function layOut() {
    fit(document.querySelector("main .stage"));
    document.querySelectorAll(".paged").forEach(paginate);
  }

  // Browsers offer this only over HTTPS, and drop it whenever the page is hidden.
  function stayAwake() {
    if (navigator.wakeLock && !document.hidden) navigator.wakeLock.request("screen").catch(() => {});
  }

  live.addEventListener("updated", announce);
  live.addEventListener("updated", layOut);
  addEventListener("resize", layOut);
  document.addEventListener("visibilitychange", stayAwake);
  setInterval(() => {
    turn += 1;
    layOut();
  }, PAGE_MS);
  layOut();
  stayAwake();
})();
