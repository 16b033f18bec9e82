// The server draws every screen. This script keeps the page like it, and sends the taps.
"use strict";

const SILENCE_MS = 12000; // the server sends a beat every 5 seconds
const RETRY_MS = 1000;
const TAP_MS = 8000;
const SETTLE_MS = 350; // a button that has just appeared, moved or changed was not the one aimed at
const LIFT_MS = 120; // from a finger's lifting to its click
const LONGEST_PRESS_MS = 5000; // in case the lifting is never reported
const CALL_MS = 550;
const CLOSED = "The host has closed the room. This page comes back when it opens.";

const table = document.getElementById("table");
const link = document.getElementById("link");
const toast = document.getElementById("toast");
const spoken = document.getElementById("spoken");

const all = (selector, within = table) => Array.from(within.querySelectorAll(selector));
const openSheet = () => table.querySelector("dialog[open]");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Drawing

let newest = null; // the last view received
let pressed = null; // a timer, while a finger is on the screen
let drawingIsDue = false; // once the finger has lifted
let afresh = true; // the next view follows a gap, so its cards are not called one by one

function receive(view, first) {
  if (first || !newest || view.version > newest.version) {
    newest = view;
    draw();
  }
}

function parsed(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

function draw() {
  drawingIsDue = Boolean(pressed);
  if (!newest || pressed) return;
  const before = new Map(buttons().map((button) => [button, meaning(button)]));
  const called = new Set(all("[data-call]"));
  const wanted = parsed(newest.html);
  const [runs, wantedRuns] = [table, wanted].map((view) => view.querySelector("#runs"));
  const sameHand = runs && wantedRuns && runs.firstChild.id === wantedRuns.firstChild.id;
  if (sameHand) match(runs, wantedRuns.cloneNode(true));
  noteCalls(called);
  // The scores, the pots and the result would give away a run that is still being called.
  if (!(sameHand && uncalled.length)) {
    drawWhole(wanted);
    noteCalls(called);
  }
  showCalls();
  for (const button of buttons()) {
    if (before.get(button) !== meaning(button)) rest(button);
  }
  markButtons();
  afresh = false;
  if (stream && stream.heard) setLink("");
}

function drawWhole(wanted) {
  const hand = handShown();
  matchChildren(table, wanted);
  // What to pay is at the top, and the last count may have been tapped far below.
  if (handShown() !== hand) window.scrollTo(0, 0);
  all("form").forEach(restoreDraft);
}

// Elements are changed in place, so that focus, scrolling and half-filled forms stay as they are.
function matchChildren(old, wanted) {
  const alike = (one, other) => one.nodeName === other.nodeName && one.id === other.id;
  const nodes = Array.from(wanted.childNodes);
  const spare = Array.from(old.childNodes);
  const kept = nodes.map((node) => {
    const at = spare.findIndex((candidate) => alike(candidate, node));
    return at < 0 ? node : match(spare.splice(at, 1)[0], node);
  });
  spare.filter((node) => !isOpenSheet(node)).forEach((node) => node.remove());
  // Only what is new is inserted among the elements, since moving one would take its focus away.
  let next = old.firstChild;
  for (const node of kept) {
    if (node.nodeType === Node.ELEMENT_NODE && node.parentNode === old) next = passTo(node, next);
    if (node === next) next = next.nextSibling;
    else old.insertBefore(node, next);
  }
}

function passTo(element, from) {
  let node = from;
  while (node && node !== element && (node.nodeType === Node.TEXT_NODE || isOpenSheet(node))) {
    node = node.nextSibling;
  }
  return node;
}

function isOpenSheet(node) {
  return node.nodeName === "DIALOG" && node.open;
}

function match(old, wanted) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
  } else if (isOpenSheet(old)) {
    if ("live" in old.dataset) match(old.firstChild, wanted.firstChild);
  } else {
    for (const { name } of Array.from(old.attributes)) {
      if (!wanted.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of Array.from(wanted.attributes)) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    matchChildren(old, wanted);
  }
  return old;
}

function handShown() {
  return all("[data-hand]").map((main) => main.dataset.hand).join();
}

let lastSpoken = "";

function speak() {
  const text = all("[data-speak]").map((element) => element.textContent.trim()).join(" ");
  if (text !== lastSpoken) spoken.textContent = lastSpoken = text;
}

// Keeping a tap on the button that it was meant for

const resting = new Map();
const sending = new Set();

function buttons() {
  return all("main button[data-tap], main button[data-open], dialog[open] button[data-tap]");
}

function meaning(button) {
  const { left, top } = button.getBoundingClientRect();
  const { tap, open } = button.dataset;
  return [tap, open, tap && questionOf(button), Math.round(left / 8), Math.round(top / 8)].join();
}

function questionOf(element) {
  return element.closest("[data-question]").dataset.question;
}

function rest(button) {
  clearTimeout(resting.get(button));
  resting.set(button, setTimeout(() => resting.delete(button) && markButtons(), SETTLE_MS));
}

function markButtons() {
  for (const button of all("button")) {
    const form = button.type === "submit" && button.form;
    const early = uncalled.length > 0 && button.dataset.tap && button.closest("main");
    const off = resting.has(button) || sending.has(form || button) || early || (form && !tally(form));
    if (off) button.setAttribute("aria-disabled", "true");
    else button.removeAttribute("aria-disabled");
  }
}

function holdDrawing(ms) {
  clearTimeout(pressed);
  pressed = setTimeout(() => {
    pressed = null;
    if (drawingIsDue) draw();
  }, ms);
}

document.addEventListener("pointerdown", () => holdDrawing(LONGEST_PRESS_MS), true);
document.addEventListener("pointerup", () => holdDrawing(LIFT_MS), true);
document.addEventListener("pointercancel", () => holdDrawing(LIFT_MS), true);

// Calling a run card by card

let uncalled = [];
let caller = null;

function noteCalls(called) {
  const atOnce = afresh || matchMedia("(prefers-reduced-motion: reduce)").matches;
  uncalled = atOnce ? [] : all("[data-call]").filter((call) => uncalled.includes(call) || !called.has(call));
}

function showCalls() {
  for (const call of all("[data-call]")) {
    const waits = uncalled.includes(call);
    const held = document.getElementById(`card-${call.dataset.card}`);
    (call.matches(".play:first-child") ? call.parentNode : call).classList.toggle("uncalled", waits);
    if (held && uncalled.length) held.classList.toggle("played", !waits);
  }
  table.classList.toggle("calling", uncalled.length > 0);
  if (!uncalled.length) speak();
  else if (!caller) caller = setTimeout(callNext, 0);
}

function callNext() {
  const call = uncalled.shift();
  caller = uncalled.length ? setTimeout(callNext, CALL_MS) : null;
  if (call && call.dataset.call) spoken.textContent = lastSpoken = call.dataset.call;
  showCalls();
  if (!uncalled.length) draw();
}

// Forms

function fields(form) {
  const values = {};
  for (const input of all("input", form)) {
    const { into } = input.dataset;
    if (input.type === "checkbox") {
      values[input.name] = (values[input.name] || []).concat(input.checked ? [input.value] : []);
    } else if (into) {
      values[into] = Object.assign(values[into] || {}, { [input.name]: Number(input.value) });
    } else {
      values[input.name] = Number(input.value);
    }
  }
  return values;
}

// Whether the form has as many cards or chips as it needs.
function tally(form) {
  if (!form.dataset.need) return true;
  const amount = (input) => Number(input.type === "checkbox" ? input.checked : input.value);
  const total = String(all("input", form).reduce((sum, input) => sum + amount(input), 0));
  const shown = form.querySelector(".total");
  if (shown.textContent !== total) shown.textContent = total;
  return total === form.dataset.need;
}

// A phone may drop a page that is out of sight, and with it half a hand of cards.
const restored = new WeakSet();

function withDrafts(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // the browser keeps nothing for this page
  }
}

function saveDraft(form) {
  if (!("draft" in form.dataset)) return;
  const draft = JSON.stringify({ form: location.pathname + form.id, cards: fields(form).cards });
  withDrafts((drafts) => drafts.setItem("draft", draft));
}

function restoreDraft(form) {
  if (restored.has(form)) return;
  restored.add(form);
  const draft = withDrafts((drafts) => JSON.parse(drafts.getItem("draft")));
  if (!draft || draft.form !== location.pathname + form.id) return;
  for (const input of all("input", form)) input.checked = draft.cards.includes(input.value);
  if (!openSheet()) showSheet(form.closest("dialog").id);
}

// Taps

let queue = Promise.resolve();

function freshId() {
  // Plain HTTP has no crypto.randomUUID.
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("-");
}

function send(source) {
  const filled = source.nodeName === "FORM" ? fields(source) : {};
  const tap = Object.assign(JSON.parse(source.dataset.tap), filled);
  const body = JSON.stringify(Object.assign(tap, { id: freshId(), question: questionOf(source) }));
  sending.add(source);
  markButtons();
  queue = queue.then(async () => {
    const reply = await deliver(body);
    sending.delete(source);
    answered(source, reply);
  });
}

// The same tap goes again until it is answered. Its id makes it count once.
async function deliver(body) {
  for (;;) {
    const giveUp = new AbortController();
    const timer = setTimeout(() => giveUp.abort(), TAP_MS);
    try {
      const headers = { "Content-Type": "application/json" };
      const response = await fetch("tap", { method: "POST", headers, body, signal: giveUp.signal });
      const text = await response.text();
      const isView = response.headers.get("Content-Type") === "application/json";
      return Object.assign(isView ? JSON.parse(text) : { said: [text] }, { ok: response.ok });
    } catch {
      say(["Your tap has not reached the table yet. Still trying."], true);
      await pause(RETRY_MS);
    } finally {
      clearTimeout(timer);
    }
  }
}

function answered(source, reply) {
  const sheet = source.closest("dialog");
  if (reply.html) receive(reply);
  if (reply.ok && source.nodeName === "FORM") {
    source.reset();
    if ("draft" in source.dataset) withDrafts((drafts) => drafts.removeItem("draft"));
  }
  if (sheet) {
    // A refused form stays as it was filled in, for as long as it can still be sent.
    const fresh = !reply.ok && source.nodeName === "FORM" && parsed(newest.html).getElementById(sheet.id);
    if (fresh) sheet.dataset.question = fresh.dataset.question;
    else sheet.close();
  }
  say(reply.said, !reply.ok);
  markButtons();
}

let toastTimer = null;

function say(lines, refused) {
  const text = lines.join(" ");
  (openSheet() || document.body).append(toast);
  toast.textContent = text;
  toast.className = refused ? "refused" : "";
  clearTimeout(toastTimer);
  if (text) toastTimer = setTimeout(() => say([]), 4000 + 40 * text.length);
}

function showSheet(id) {
  if (openSheet()) openSheet().close();
  const sheet = document.getElementById(id);
  if (!sheet) {
    say(["The table has moved on."], true);
    return;
  }
  sheet.showModal();
  all("button", sheet).forEach(rest);
  markButtons();
}

table.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (event.target.closest("[data-close]") || event.target.nodeName === "DIALOG") {
    event.preventDefault();
    event.target.closest("dialog").close();
  } else if (event.target.closest("#runs")) {
    uncalled = [];
    showCalls();
    draw();
  } else if (button && button.hasAttribute("aria-disabled")) {
    event.preventDefault();
  } else if (button && button.dataset.tap) {
    send(button);
  } else if (button && button.dataset.open) {
    showSheet(button.dataset.open);
  } else if (button && button.dataset.step) {
    const input = button.parentNode.querySelector("input");
    input.value = Math.max(Number(input.min), Number(input.value) + Number(button.dataset.step));
    markButtons();
  }
});

table.addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.target);
});

table.addEventListener("input", (event) => {
  saveDraft(event.target.form);
  markButtons();
});

// A sheet's closing does not bubble.
table.addEventListener("close", () => {
  document.body.append(toast);
  draw();
}, true);

// The stream

let stream = null;
let watchdog = null;

function setLink(trouble) {
  link.textContent = trouble;
  table.disabled = Boolean(trouble);
}

function disconnect(why) {
  if (stream) stream.close();
  stream = null;
  clearTimeout(watchdog);
  setLink(why);
}

function reconnectIn(ms) {
  clearTimeout(watchdog);
  watchdog = setTimeout(connect, ms);
}

function connect() {
  disconnect(link.textContent || "Connecting…");
  if (document.hidden) return;
  const own = (stream = new EventSource(table.dataset.stream));
  // A phone can kill a stream without any error.
  reconnectIn(SILENCE_MS);
  own.addEventListener("beat", () => reconnectIn(SILENCE_MS));
  own.addEventListener("view", (event) => {
    const first = !own.heard;
    own.heard = true;
    afresh = afresh || first;
    reconnectIn(SILENCE_MS);
    receive(JSON.parse(event.data), first);
  });
  own.addEventListener("replaced", () => disconnect("The table is open in another tab. Tap here to use this one."));
  own.addEventListener("closed", () => {
    disconnect(CLOSED);
    reconnectIn(RETRY_MS);
  });
  own.addEventListener("error", explain);
}

// A stream's error does not say what went wrong.
async function explain() {
  disconnect(link.textContent === CLOSED ? CLOSED : "Lost the table. Trying again…");
  reconnectIn(SILENCE_MS);
  const { status } = await fetch(table.dataset.stream, { method: "HEAD" }).catch(() => ({}));
  if (stream) return;
  if (status === 404) setLink("This room has closed. Scan the code on the host's screen.");
  if (status === 503) setLink("The room is full. Trying again…");
  reconnectIn(status >= 400 ? 5 * RETRY_MS : RETRY_MS);
}

link.addEventListener("click", connect);
document.addEventListener("visibilitychange", connect);
window.addEventListener("online", connect);
window.addEventListener("offline", connect);
// This comes on loading too, and may be all that a phone fires when its page returns.
window.addEventListener("pageshow", connect);
window.addEventListener("pagehide", () => disconnect("Connecting…"));
