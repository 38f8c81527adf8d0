// Keeps #live up to date over a WebSocket, and says when it cannot. Pages read and post without it.
"use strict";
(() => {
  const ENDED = 4404;
  const BUSY = 4429;
  const PING_MS = 10000;
  const PATIENCE_MS = 5000;
  const RETRY_MS = [200, 500, 1000, 2000, 3000];
  const live = document.getElementById("live");
  const notice = document.getElementById("connection");
  let socket, deadline, retry;
  let failures = 0;

  // Change only what differs, so that focus, scrolling and transitions carry on.
  function morph(old, fresh) {
    const wanted = Array.from(fresh.childNodes);
    while (old.childNodes.length > wanted.length) old.lastChild.remove();
    wanted.forEach((node, at) => {
      const present = old.childNodes[at];
      if (!present) old.appendChild(node);
      else if (present.isEqualNode(node)) return;
      else if (present.nodeName !== node.nodeName || node.nodeType !== Node.ELEMENT_NODE) present.replaceWith(node);
      else {
        for (const { name } of Array.from(present.attributes)) if (!node.hasAttribute(name)) present.removeAttribute(name);
        for (const { name, value } of Array.from(node.attributes)) present.setAttribute(name, value);
        morph(present, node);
      }
    });
  }

  function hear({ data }) {
    clearTimeout(deadline);
    deadline = null;
    failures = 0;
    notice.textContent = "";
    live.dataset.connected = "yes";
    if (!data) return;
    const fresh = document.createElement("template");
    const end = data.indexOf("\n");
    fresh.innerHTML = data.slice(end + 1);
    morph(live, fresh.content);
    live.dataset.version = data.slice(0, end);
    live.dispatchEvent(new Event("updated"));
  }

  function hangUp() {
    clearTimeout(deadline);
    clearTimeout(retry);
    deadline = null;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function lose({ code } = {}) {
    hangUp();
    if (code === ENDED) {
      document.body.textContent = "";
      location.replace("./");
      return;
    }
    live.dataset.connected = "no";
    notice.textContent =
      code === BUSY ? "Out of date: too many pages are open. Trying again…" : "Out of date: no connection. Trying again…";
    retry = setTimeout(connect, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
  }

  // After a sleep a socket can look open and be dead, so silence counts as losing it.
  function ping() {
    if (!socket || socket.readyState !== WebSocket.OPEN) return;
    socket.send("");
    deadline = deadline || setTimeout(lose, PATIENCE_MS);
  }

  function connect() {
    hangUp();
    const { page, number, version } = live.dataset;
    const address = new URL(`live?page=${page}&n=${number}&version=${version}`, location.href);
    socket = new WebSocket(address.href.replace(/^http/, "ws"));
    socket.onopen = ping;
    socket.onmessage = hear;
    socket.onclose = lose;
    deadline = setTimeout(lose, PATIENCE_MS);
  }

  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  addEventListener("offline", () => lose());
  addEventListener("pagehide", hangUp);
  addEventListener("pageshow", connect);
  setInterval(ping, PING_MS);
})();
