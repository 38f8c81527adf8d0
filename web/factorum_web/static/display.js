// Gives each new roll and piece of news the whole screen for a while, and turns the pages of lists that do not fit.
// It uses nothing newer than Chromium 53.
"use strict";
(() => {
  const PAGE_MS = 8000;
  const STALE_MS = 10000;
  const HURRIED_MS = 3000;
  const live = document.getElementById("live");
  const arrival = document.getElementById("arrival");
  const serial = (element) => Number(element.dataset.serial);
  let seen = serial(document.querySelector("main"));
  let rolls = []; // which share the screen, ahead of all other news
  let queue = [];
  let timer;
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

  // Show the rolls, or else the head of the queue. News that a roll interrupts keeps the time that it has left.
  function present() {
    clearTimeout(timer);
    const now = Date.now();
    for (const card of rolls.concat(queue)) {
      if (card.shown) card.left -= now - card.shown;
      card.shown = 0;
    }
    rolls = rolls.filter((card) => card.left > 0);
    queue = queue.filter((card) => card.left > 0);
    const cards = rolls.length ? rolls : queue.slice(0, 1);
    for (const stage of Array.from(arrival.children)) if (!cards.some((card) => card.stage === stage)) stage.remove();
    if (!cards.length) return;
    const columns = Math.ceil(Math.sqrt(cards.length / 2));
    for (const card of cards) {
      // Stale news hurries when the table has moved on, or the display would fall ever further behind.
      const isStale = card.sort === "news" && now - card.since > STALE_MS && queue.some((other) => other.since > card.since);
      if (!card.stage.parentNode) card.left = isStale ? HURRIED_MS : Math.max(card.left, HURRIED_MS);
      card.shown = now;
      card.stage.style.width = `${100 / columns}%`;
      card.stage.style.height = `${100 / Math.ceil(cards.length / columns)}%`;
      if (!card.stage.parentNode) arrival.appendChild(card.stage);
    }
    for (const card of cards) fit(card.stage);
    timer = setTimeout(present, Math.min(...cards.map((card) => card.left)));
  }

  // News is what a step has written or corrected since the last update. An undo or a redo brings back only old serials.
  function announce() {
    const bulletins = Array.from(document.getElementById("bulletins").children);
    const stands = (card) => bulletins.some((bulletin) => serial(bulletin) === serial(card.stage) && bulletin.dataset.about === card.about);
    rolls = rolls.filter(stands);
    queue = queue.filter(stands);
    const since = Date.now();
    for (const bulletin of bulletins.filter((bulletin) => serial(bulletin) > seen)) {
      const { sort, about, seconds } = bulletin.dataset;
      (sort === "roll" ? rolls : queue).push({ stage: bulletin.cloneNode(true), sort, about, since, left: seconds * 1000 });
    }
    seen = serial(document.querySelector("main"));
    present();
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
    // The last page is topped up from the one before, so that it is never a lone row in an empty panel.
    const last = pages[pages.length - 1];
    for (const row of rows.slice(0, -last.length).reverse()) {
      used += row.getBoundingClientRect().height;
      if (used <= list.clientHeight + 1) last.push(row);
    }
    const page = turn % pages.length;
    for (const row of rows) row.style.display = pages[page].includes(row) ? "" : "none";
    list.parentNode.dataset.page = pages.length > 1 ? `${page + 1}/${pages.length}` : "";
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
