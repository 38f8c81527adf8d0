// Folds away the results that this phone has shown on an earlier visit.
"use strict";
(() => {
  const KEY = "seen";
  const MOST_KEPT = 100;
  const READING_MS = 3000;
  const live = document.getElementById("live");
  const cards = () => Array.from(live.querySelectorAll("[data-news]"));
  let seen, reading;
  try {
    seen = JSON.parse(localStorage.getItem(KEY)) || [];
  } catch (forbidden) {
    return;
  }

  function mark() {
    for (const card of cards()) card.classList.toggle("seen", seen.includes(card.dataset.news));
    clearTimeout(reading);
    if (document.hidden) return;
    reading = setTimeout(() => {
      const shown = new Set([...seen, ...cards().map((card) => card.dataset.news)]);
      localStorage.setItem(KEY, JSON.stringify([...shown].slice(-MOST_KEPT)));
    }, READING_MS);
  }

  live.addEventListener("updated", mark);
  document.addEventListener("visibilitychange", mark);
  mark();
})();
