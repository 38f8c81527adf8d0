// Redraws a form as it is filled in, keeps its answers in its address, and says so when it could not be sent.
"use strict";
(() => {
  const PAUSE_MS = 250;
  const PATIENCE_MS = 20000;
  const UNSENT = "Not sent, as far as this phone can tell: no connection. Press again; it cannot count twice.";
  const step = document.getElementById("step");
  const isBox = (input) => input.matches("[type=text], [type=number]");
  let pause;
  let sending = false;

  function answers() {
    const form = step.querySelector("form");
    return form ? new URLSearchParams(new FormData(form)).toString() : "";
  }

  // A reload, the browser's Back and a phone that wakes all come back to the address.
  function remember() {
    const query = answers();
    if (query && location.search !== `?${query}`) history.replaceState(null, "", `propose?${query}`);
  }

  function draw(fresh) {
    morph(step, fresh);
    for (const input of step.querySelectorAll("input")) {
      if (!isBox(input)) input.checked = input.defaultChecked;
      else if (input !== document.activeElement) input.value = input.defaultValue;
    }
    remember();
  }

  function parsed(html) {
    const template = document.createElement("template");
    template.innerHTML = html;
    return template.content;
  }

  async function redraw() {
    const query = answers();
    if (!query || sending) return;
    remember();
    const response = await fetch(`preview?${query}`).catch(() => null);
    const html = response && response.ok && (await response.text());
    if (html && query === answers() && !sending) draw(parsed(html));
  }

  async function send() {
    const request = new AbortController();
    const deadline = setTimeout(() => request.abort(), PATIENCE_MS);
    let words = UNSENT;
    try {
      const response = await fetch("send", { method: "POST", body: new URLSearchParams(answers()), signal: request.signal });
      if (response.redirected) return location.assign(response.url);
      const page = parsed(await response.text());
      const [fresh, refusal] = ["#step", ".refused p"].map((part) => page.querySelector(part));
      if (fresh) draw(fresh);
      words = fresh ? "" : refusal ? `Not sent. ${refusal.textContent}` : UNSENT;
    } catch (offline) {
      // it is said below
    } finally {
      clearTimeout(deadline);
    }
    setSending(false);
    if (words) document.getElementById("unsent").textContent = words;
    const last = Array.from(step.querySelectorAll(".error:not(:empty)")).pop();
    if (last) last.scrollIntoView({ block: "center" });
  }

  function setSending(now) {
    sending = now;
    step.setAttribute("aria-busy", now);
  }

  // A choice and the box beside it are two ways to give one answer, unless the box is a search or a list.
  step.addEventListener("input", ({ target }) => {
    const field = target.closest("fieldset");
    if (isBox(target)) field.querySelectorAll("[type=radio]").forEach((radio) => (radio.checked = false));
    else if (target.type === "radio") field.querySelectorAll(".write:last-child input").forEach((box) => (box.value = ""));
    clearTimeout(pause);
    pause = setTimeout(redraw, isBox(target) ? PAUSE_MS : 0);
  });

  step.addEventListener("focusout", remember);

  step.addEventListener("submit", (event) => {
    const button = event.submitter;
    clearTimeout(pause);
    remember();
    if (!button || button.name === "next") return;
    event.preventDefault();
    if (button.id === "redraw") {
      document.activeElement.blur();
      redraw();
    } else if (!sending) {
      setSending(true);
      send();
    }
  });

  addEventListener("pageshow", ({ persisted }) => {
    setSending(false);
    if (persisted) redraw();
  });
  document.getElementById("live").addEventListener("updated", redraw);
  remember();
})();
