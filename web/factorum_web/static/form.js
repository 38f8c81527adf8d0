// Shows an answer's consequence as it is typed, and keeps what is typed through a reload or a lost connection.
"use strict";
(() => {
  const PAUSE_MS = 250;
  const live = document.getElementById("live");
  const form = document.getElementById("answer");
  let pause;
  let latest = "";

  // The browser's own error page would take the form's place.
  document.addEventListener("submit", (event) => {
    if (live.dataset.connected !== "no") return;
    event.preventDefault();
    document.getElementById("connection").textContent = "Not sent: no connection. Press again when this notice goes.";
  });

  function draft() {
    const query = new URLSearchParams(new FormData(form));
    const text = query.getAll("pick").concat(query.getAll("text")).filter(Boolean).join(", ");
    if ("aside" in form.dataset) query.set("extra", query.get("q"));
    for (const name of ["q", "pick", "text"]) query.delete(name);
    query.set("draft", text);
    return query.toString();
  }

  async function preview() {
    const query = (latest = draft());
    history.replaceState(null, "", `propose?${query}`);
    try {
      const response = await fetch(`preview?${query}`);
      const html = await response.text();
      if (query === latest) document.getElementById("preview").innerHTML = response.ok ? html : "";
    } catch (offline) {
      document.getElementById("preview").textContent = "";
    }
  }

  if (!form) return;
  form.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(preview, PAUSE_MS);
  });
  form.addEventListener("submit", () => clearTimeout(pause));
  live.addEventListener("updated", preview);
})();
