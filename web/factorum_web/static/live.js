// Keeps #live up to date, over a WebSocket or else by plain requests, and says when it cannot. Pages read and post without it.
// A television runs this, so it uses nothing newer than Chromium 53.
"use strict";
(() => {
  const ENDED = 4404;
  const GONE = 410;
  const TOO_FAST = 429;
  const PING_MS = 10000;
  const PATIENCE_MS = 5000;
  const POLL_MS = 2000;
  const POLL_PATIENCE_MS = 15000;
  const RETRY_MS = [200, 500, 1000, 2000, 5000, 15000];
  const live = document.getElementById("live");
  const notice = document.getElementById("connection");
  let socket, deadline, retry, request, nextPoll;
  let failures = 0;

  // Change only what differs, so that focus, scrolling, unfolded details and transitions carry on.
  function morph(old, fresh) {
    const wanted = Array.from(fresh.childNodes);
    while (old.childNodes.length > wanted.length) old.lastChild.remove();
    wanted.forEach((node, at) => {
      const present = old.childNodes[at];
      if (!present) old.appendChild(node);
      else if (present.isEqualNode(node)) return;
      else if (present.nodeName !== node.nodeName || node.nodeType !== Node.ELEMENT_NODE) old.replaceChild(node, present);
      else {
        for (const { name } of Array.from(present.attributes)) if (!node.hasAttribute(name) && name !== "open") present.removeAttribute(name);
        for (const { name, value } of Array.from(node.attributes)) present.setAttribute(name, value);
        morph(present, node);
      }
    });
  }

  window.morph = morph; // a seat's form is redrawn in the same way

  function report(connected, words) {
    if (live.dataset.connected === connected) return;
    live.dataset.connected = connected;
    notice.textContent = words;
  }

  // An update is a version and the content, or empty if nothing has changed.
  function show(update) {
    report("yes", "");
    if (!update) return;
    const fresh = document.createElement("template");
    const end = update.indexOf("\n");
    fresh.innerHTML = update.slice(end + 1);
    morph(live, fresh.content);
    live.dataset.version = update.slice(0, end);
    live.dispatchEvent(new Event("updated"));
  }

  function address() {
    const { page, number, version } = live.dataset;
    return new URL(`live?page=${page}&n=${number}&version=${version}`, location.href).href;
  }

  function leave() {
    document.body.textContent = "";
    location.replace("./");
  }

  function stopPolling() {
    clearTimeout(nextPoll);
    if (request) {
      request.onloadend = null;
      request.abort();
    }
    request = null;
  }

  function poll() {
    stopPolling();
    if (document.hidden) return;
    request = new XMLHttpRequest();
    request.open("GET", address());
    request.timeout = POLL_PATIENCE_MS;
    request.onloadend = () => {
      const { status, responseText } = request;
      if (status === GONE) return leave();
      nextPoll = setTimeout(poll, POLL_MS);
      if (status === TOO_FAST) return report("busy", "Out of date: too many pages are open. Trying again…");
      if (status !== 200) return report("no", "Out of date: no connection. Trying again…");
      show(responseText);
      if (responseText && socket) connect(); // the one that is still opening gave an older version
    };
    request.send();
  }

  function hangUp() {
    clearTimeout(deadline);
    clearTimeout(retry);
    deadline = null;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = socket.onerror = null;
    socket.close();
    socket = null;
  }

  function lose({ code } = {}) {
    hangUp();
    if (code === ENDED) return leave();
    if (!request) poll();
    retry = setTimeout(connect, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
  }

  function hear({ data }) {
    clearTimeout(deadline);
    deadline = null;
    failures = 0;
    stopPolling();
    show(data);
  }

  // After a sleep a socket can look open and be dead, so silence counts as losing it.
  function ping() {
    if (!socket || socket.readyState !== WebSocket.OPEN) return;
    socket.send("");
    deadline = deadline || setTimeout(lose, PATIENCE_MS);
  }

  function connect() {
    hangUp();
    try {
      socket = new WebSocket(address().replace(/^http/, "ws"));
    } catch (forbidden) {
      return lose();
    }
    socket.onopen = ping;
    socket.onmessage = hear;
    socket.onclose = socket.onerror = lose;
    deadline = setTimeout(lose, PATIENCE_MS);
  }

  function wake() {
    if (failures) poll(); // without waiting for another socket to fail
    connect();
  }

  document.addEventListener("visibilitychange", () => document.hidden || wake());
  addEventListener("online", wake);
  addEventListener("offline", () => lose());
  addEventListener("pagehide", () => {
    hangUp();
    stopPolling();
  });
  addEventListener("pageshow", wake);
  setInterval(ping, PING_MS);
})();
