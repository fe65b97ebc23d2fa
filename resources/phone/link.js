// The socket to the laptop. It keeps what the laptop last sent, and sends a tap until it is answered.

const MOST_KEYS = 40;
const PING_MS = 3000;
const DOUBLE_TAP_MS = 350;
const SILENCE_MS = 8000;

export const page = { online: false, busy: false, history: [] };

let socket;
let heard = 0;
let retry;
let nextRef = 1;
let looking = { t: "look" };
let unanswered = null;
let lastTap = {};
let changed = () => {};
const waiting = new Map();

function storedKeys() {
  try {
    return JSON.parse(localStorage.getItem("keys")) ?? [];
  } catch {
    return []; // storage is switched off, so the seat lasts until the page is closed
  }
}

let keys = storedKeys();

function putFirst(first) {
  keys = [...new Set([...first, ...keys])].slice(0, MOST_KEYS);
  try {
    localStorage.setItem("keys", JSON.stringify(keys));
  } catch {
    // as above
  }
}

function takeKeyFromAddress() {
  if (location.hash.length > 1) {
    putFirst([location.hash.slice(1, 80)]);
    history.replaceState(null, "", "/");
  }
}

function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function receive(event) {
  const { answer, ...parts } = JSON.parse(event.data);
  heard = Date.now();
  if (parts.lobby) {
    putFirst(parts.lobby.keys);
    if (parts.lobby.mine[0] !== page.seat?.owner) page.seat = page.plans = undefined;
  }
  Object.assign(page, parts, { online: true });
  if (answer) {
    waiting.get(answer.ref)?.(answer);
    waiting.delete(answer.ref);
  }
  changed();
}

function greet() {
  send({ t: "hello", keys });
  send(looking);
}

function drop() {
  clearTimeout(retry);
  if (socket) {
    socket.onclose = socket.onmessage = socket.onopen = null;
    socket.close();
  }
}

function connect() {
  drop();
  heard = Date.now();
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onmessage = receive;
  socket.onopen = () => {
    greet();
    if (unanswered) send(unanswered);
  };
  socket.onclose = () => {
    page.online = false;
    retry = setTimeout(connect, 700);
    changed();
  };
}

function keepAlive() {
  if (Date.now() - heard < SILENCE_MS) return send({ t: "ping" });
  page.online = false;
  changed();
  connect();
}

export function start(onChange) {
  changed = onChange;
  takeKeyFromAddress();
  connect();
  setInterval(keepAlive, PING_MS);
  // After a sleep, a socket can look open and be dead.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  window.addEventListener("online", connect);
  window.addEventListener("hashchange", () => {
    takeKeyFromAddress();
    greet();
  });
}

export function ask(message) {
  const ref = nextRef++;
  send({ ...message, ref });
  return new Promise((resolve) => waiting.set(ref, resolve));
}

// One at a time, so that a double tap is one entry. Its id makes a second sending count for nothing.
export async function enter(message) {
  const text = JSON.stringify({ ...message, moment: "", entry: 0 });
  const isDouble = text === lastTap.text && Date.now() - lastTap.time < DOUBLE_TAP_MS;
  if (page.busy || isDouble) return { ok: false, text: "" };
  lastTap = { text, time: Date.now() };
  if (!page.online) return { ok: false, text: "This phone is offline, so nothing was entered." };
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  unanswered = { ...message, id, seat: page.seat.owner, ref: nextRef };
  page.busy = true;
  changed();
  const answer = await ask(unanswered);
  unanswered = null;
  page.busy = false;
  changed();
  return answer;
}

export function look(board, player) {
  looking = { t: "look", board, player };
  send(looking);
}

export function switchTo(player) {
  putFirst([page.lobby.keys[page.lobby.mine.indexOf(player)]]);
  looking = { ...looking, player: "" };
  greet();
}
