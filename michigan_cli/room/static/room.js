// The server draws every screen. This script keeps the page like it, and sends the taps.
"use strict";

const SILENCE_MS = 12000; // the server sends a beat every 5 seconds
const RETRY_MS = 1000;
const TAP_MS = 8000;
const SETTLE_MS = 350; // a button that has just appeared, moved or changed was not the one aimed at
const NEW_SCREEN_MS = 800; // and a tap that comes with a new screen repeats the one that brought it
const LIFT_MS = 120; // from a finger's lifting to its click
const LONGEST_PRESS_MS = 5000; // in case the lifting is never reported
const READ_MS = 1500; // that a notice has been in view, before another tap counts it as read
const MOST_ON_TOP = 0.4; // of the screen, for what must stay in view
const CALL_MS = 550;
const CALL_ALOUD_MS = 1500;
const CLOSED = "The host has closed the room. This page comes back when it opens.";

const table = document.getElementById("table");
const shown = document.getElementById("view");
const fetched = document.getElementById("fetched");
const voice = document.getElementById("voice"); // only the board has one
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
    refreshSheet();
    if (unsaved()) tryOut(unsaved());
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
  const [screen, focused] = [screenShown(), document.activeElement];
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
  noteNotices();
  showWhatIsDue();
  keepErrandsInView();
  const isNew = screenShown() !== screen;
  for (const button of buttons()) {
    if (isNew && screen) rest(button, NEW_SCREEN_MS);
    else if (before.get(button) !== meaning(button)) rest(button);
  }
  if (!focused.isConnected) focusAgain(focused);
  markButtons();
  afresh = false;
  if (stream && stream.heard) setLink("");
}

function drawWhole(wanted) {
  const [screen, sheet] = [screenShown(), shown.querySelector("dialog[open]")];
  const hasPassed = sheet && !wanted.getElementById(sheet.id);
  const halfFilled = all("form[data-lost]", shown).find((form) => !sending.has(form) && hasChanges(form));
  matchChildren(shown, wanted);
  if (halfFilled && !halfFilled.isConnected) say([halfFilled.dataset.lost], true);
  // What to pay is at the top, and the last count may have been tapped far below.
  if (screenShown() !== screen) window.scrollTo(0, 0);
  if (hasPassed && !sending.size) showSheet(null);
  all("form[data-draft]", shown).forEach(restoreDraft);
  all("form[data-picks]", shown).forEach(restorePick);
}

// A small screen scrolls to what its player is asked, once for each question.
let lastDue = "";

function showWhatIsDue() {
  const due = all("[data-due]", shown).pop();
  const key = due ? [turnOf(due), due.id].join() : "";
  if (uncalled.length || key === lastDue) return;
  lastDue = key;
  const below = due ? due.getBoundingClientRect().bottom + 8 - dockTop() : 0;
  if (below > 0) window.scrollBy(0, below);
}

// A box too tall to stay on top is shown whole when it grows. After that its end and its button stay in view.
let lastErrand = "";

function keepErrandsInView() {
  const box = document.getElementById("in-view");
  const spare = box ? window.innerHeight * MOST_ON_TOP - box.offsetHeight : 0;
  const errand = box && !uncalled.length ? all("[id]", box).map((part) => part.id).join() : "";
  if (spare < 0) box.style.top = `${spare}px`;
  if (spare < 0 && errand && errand !== lastErrand) window.scrollTo(0, 0);
  lastErrand = errand;
}

function dockTop() {
  return Math.min(document.getElementById("dock").getBoundingClientRect().top, window.innerHeight);
}

// A notice counts as read only if it was there to be read.
let lastNotice = { heard: 0, since: 0 };

function noteNotices() {
  const heard = uncalled.length || openSheet() ? 0 : Number(shown.querySelector("main").dataset.heard || 0);
  if (heard !== lastNotice.heard) lastNotice = { heard, since: Date.now() };
}

function heardBy(source) {
  const notices = document.getElementById("notices");
  if (!notices || source.closest("dialog") || Date.now() - lastNotice.since < READ_MS) return 0;
  const { top, bottom } = notices.getBoundingClientRect();
  const above = document.getElementById("in-view");
  return top >= (above ? above.getBoundingClientRect().bottom : 0) && bottom <= dockTop() ? lastNotice.heard : 0;
}

// On what has taken its place, or else at the top of the screen.
function focusAgain(gone) {
  const isAlike = (one) => gone.nodeName === "SELECT" ? one.name === gone.name : one.textContent === gone.textContent;
  const alike = all("button, select").find((one) => isAlike(one) && !one.closest("details:not([open]), dialog"));
  const next = document.getElementById(gone.id) || alike || table.querySelector("h1");
  if (next) next.focus({ preventScroll: true });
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
  spare.filter((node) => !staysPut(node)).forEach((node) => node.remove());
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
  while (node && node !== element && (node.nodeType === Node.TEXT_NODE || staysPut(node))) {
    node = node.nextSibling;
  }
  return node;
}

function staysPut(node) {
  return node === toast || (node.nodeName === "DIALOG" && node.open);
}

function match(old, wanted) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
  } else if (!(old.hasAttribute("data-keep") && old.dataset.keep === wanted.dataset.keep)) {
    for (const { name } of Array.from(old.attributes)) {
      if (!wanted.hasAttribute(name) && name !== "open") old.removeAttribute(name);
    }
    for (const { name, value } of Array.from(wanted.attributes)) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    matchChildren(old, wanted);
  }
  return old;
}

function screenShown() {
  return all("[data-screen]").map((main) => main.dataset.screen).join();
}

// Speaking: to a screen reader, and on the board aloud. Only what is on the screen is ever said.

const RANKS = { J: "jack", Q: "queen", K: "king", A: "ace" };
const SUITS = { "♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades" };
// Apple's joke and robot voices. A name may be translated, and only some browsers have more in the voice's URI.
const NOVELTIES = `Albert Bad.?News Bahh Bells Boing Bubbles Cellos Deranged Good.?News Hysterical Jester Organ Princess
  Superstar Trinoids Whisper Wobble Zarvox Fred Junior Kathy Ralph eloquence Eddy Flo Grandma Grandpa Reed Rocko Sandy Shelley`;
const NOVELTY = new RegExp(`\\b(${NOVELTIES.split(/\s+/).join("|")})\\b`);
const isAloud = () => Boolean(voice) && voice.getAttribute("aria-pressed") === "true";
let lastSpoken = [];

function speak() {
  const texts = all("[data-speak]").map((element) => element.textContent.trim().replace(/\s+/g, " "));
  announce(texts.filter((text) => text && !lastSpoken.includes(text)).join(" "));
  lastSpoken = texts;
}

function announce(text) {
  if (!text) return;
  const words = text.replace(/([0-9JQKA]+)([♣♦♥♠])\ufe0e?/g, (_, rank, suit) => `${RANKS[rank] || rank} of ${SUITS[suit]}`);
  spoken.textContent = words;
  if (!isAloud()) return;
  const utterance = new SpeechSynthesisUtterance(words);
  const own = plainVoice();
  if (own) utterance.voice = own;
  utterance.lang = "en";
  speechSynthesis.speak(utterance);
}

// Some of a browser's voices are made on a server, and Safari calls every voice the default.
function plainVoice() {
  const english = speechSynthesis.getVoices().filter((one) => one.localService && one.lang.startsWith("en"));
  const plain = english.filter((one) => !NOVELTY.test(`${one.name} ${one.voiceURI}`));
  return plain.find((one) => one.default) || plain[0];
}

if (voice && window.speechSynthesis) {
  voice.hidden = false;
  voice.addEventListener("click", () => {
    voice.setAttribute("aria-pressed", String(!isAloud()));
    speechSynthesis.cancel();
    announce(isAloud() ? "The board calls the cards." : "");
  });
}

// Keeping a tap on the button that it was meant for

const resting = new Map();
const sending = new Set();

function buttons() {
  return all("main button[data-tap], main button[data-open], main button[data-aimed], dialog[open] button[data-tap]");
}

function meaning(button) {
  const { left, top } = button.getBoundingClientRect();
  const { tap, open, sheet } = button.dataset;
  return [tap, open, sheet, tap && turnOf(button), Math.round(left / 8), Math.round(top / 8)].join();
}

function questionOf(element) {
  return element.closest("[data-question]").dataset.question;
}

// Unlike the question, it stays the same while others answer beside this phone.
function turnOf(element) {
  return element.closest("[data-question]").dataset.turn;
}

function rest(button, ms = SETTLE_MS) {
  const until = Math.max(Date.now() + ms, resting.get(button) || 0);
  resting.set(button, until);
  setTimeout(() => resting.get(button) === until && resting.delete(button) && markButtons(), until - Date.now());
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
  const atOnce = afresh || (!isAloud() && matchMedia("(prefers-reduced-motion: reduce)").matches);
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
  caller = uncalled.length ? setTimeout(callNext, isAloud() ? CALL_ALOUD_MS : CALL_MS) : null;
  if (call) announce(call.dataset.call);
  showCalls();
  if (!uncalled.length) draw();
}

// Forms

function isChanged(input) {
  if (input.type === "checkbox") return input.checked !== input.defaultChecked;
  return input.options ? !input.selectedOptions[0].defaultSelected : input.value !== input.defaultValue;
}

// A form that puts something right sends only what was changed, so that another's change stands.
function fields(form) {
  const values = {};
  const inputs = all("input, select, textarea", form);
  const changed = "changes" in form.dataset && inputs.filter(isChanged).map((input) => input.name);
  for (const input of inputs.filter(({ name }) => !changed || changed.includes(name))) {
    const { into } = input.dataset;
    const place = into ? (values[into] = values[into] || {}) : values;
    if (input.type === "checkbox" || "list" in input.dataset) {
      const isGiven = input.type === "checkbox" ? input.checked : input.value.trim();
      place[input.name] = (place[input.name] || []).concat(isGiven ? [input.value] : []);
    } else {
      place[input.name] = input.type === "number" ? Number(input.value) : input.value;
    }
  }
  return values;
}

// Whether the form has as many cards or chips as it needs.
function tally(form) {
  if (!form.dataset.need) return true;
  const amount = (input) => Number(input.type === "checkbox" ? input.checked : input.value);
  const total = String(all("input", form).reduce((sum, input) => sum + amount(input), 0));
  const off = total - form.dataset.need;
  const cards = `${Math.abs(off)} card${Math.abs(off) === 1 ? "" : "s"}`;
  write(form.querySelector(".total"), total);
  write(form.querySelector(".off"), off > 0 ? `${cards} too many` : off && total > 0 ? `${cards} to go` : "");
  return Math.abs(off) <= Number(form.dataset.slack || 0);
}

function write(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

function unsaved() {
  return all("dialog[open] form[data-changes]").find(hasChanges);
}

function hasChanges(form) {
  return all("input, select", form).some(isChanged);
}

// The order of the opening's rows is that of the seats.
function moveUp(row) {
  if (row.previousElementSibling) row.after(row.previousElementSibling);
  tryOut(row.closest("form"));
}

// One box ticks all of a kind, and is ticked while they all are.
function tickTogether(input) {
  for (const box of all("[data-ticks]", input.form)) {
    const others = all(`[name="${box.dataset.ticks}"]`, input.form);
    if (input === box) others.forEach((other) => (other.checked = box.checked));
    else box.checked = others.every((other) => other.checked);
  }
}

// A name that was picked stays picked through any redraw, until its answer has gone in.
const picks = new Map();

function restorePick(form) {
  const select = form.querySelector("select");
  const pick = picks.get(form.id);
  const options = Array.from(select.options);
  const picked = pick && pick.turn === turnOf(form) && options.find((option) => option.value === pick.seat);
  if (!picked) picks.delete(form.id);
  select.value = (picked || options.find((option) => option.defaultSelected) || options[0]).value;
  if (picked && !picked.defaultSelected) unmarkKeys(form);
  if (picked && form.closest("details")) form.closest("details").open = true;
}

// The keys that are marked were another player's.
function unmarkKeys(form) {
  all("[aria-pressed]", form).forEach((key) => key.setAttribute("aria-pressed", "false"));
}

// A phone may drop a page that is out of sight, and with it half a hand of cards.
const restored = new WeakSet();

function withDrafts(use) {
  try {
    return use(sessionStorage);
  } catch (error) {
    return null; // the browser keeps nothing for this page
  }
}

function saveDraft(form) {
  if (!("draft" in form.dataset && shown.contains(form))) return;
  const draft = JSON.stringify({ form: location.pathname + form.id, cards: fields(form).cards });
  withDrafts((drafts) => drafts.setItem("draft", draft));
}

function restoreDraft(form) {
  if (restored.has(form)) return;
  restored.add(form);
  const draft = withDrafts((drafts) => JSON.parse(drafts.getItem("draft")));
  if (!draft || draft.form !== location.pathname + form.id) return;
  for (const input of all("input", form)) input.checked = draft.cards.includes(input.value);
  if (!openSheet()) showSheet(form.closest("dialog"));
}

// Taps

let queue = Promise.resolve();

function freshId() {
  // Plain HTTP has no crypto.randomUUID.
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("-");
}

const trials = new WeakMap(); // for a form, the mark of what its trial said that saving would do

function bodyOf(source, more) {
  const form = source.closest("form");
  const own = JSON.parse(source.dataset.tap);
  const about = { id: freshId(), question: questionOf(source), heard: Math.max(own.heard || 0, heardBy(source)) };
  return JSON.stringify(Object.assign({ sure: trials.get(form) }, own, form ? fields(form) : {}, about, more));
}

// What saving a form would do.
function tryOut(form) {
  const body = bodyOf(form, { trial: true });
  queue = queue.then(async () => {
    const reply = await deliver(body);
    trials.set(form, reply.sure);
    write(form.querySelector(".trial"), reply.said.join(" "));
  });
}

function send(source) {
  const body = bodyOf(source, {});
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
    } catch (error) {
      say(["Your tap has not reached the table yet. Still trying."], true);
      await pause(RETRY_MS);
    } finally {
      clearTimeout(timer);
    }
  }
}

function answered(source, reply) {
  const sheet = source.closest("dialog");
  const form = source.closest("form");
  if (reply.ok && form) {
    picks.delete(form.id);
    form.reset();
    if ("draft" in form.dataset) withDrafts((drafts) => drafts.removeItem("draft"));
  }
  // A refused form stays as it was filled in, unless its question has passed for good.
  const hasPassed = reply.stale && !(sheet && "live" in sheet.dataset);
  if (reply.sheet) showSheet(parsed(reply.sheet).querySelector("dialog"));
  else if (sheet && (reply.ok || hasPassed || !form)) sheet.close();
  if (reply.html) receive(reply);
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

// Plain HTTP has no clipboard API. If the older way fails too, the text is left selected for the phone's own menu.
function copy(element) {
  const asText = (event) => {
    event.clipboardData.setData("text/plain", element.textContent);
    event.preventDefault();
  };
  window.getSelection().selectAllChildren(element);
  document.addEventListener("copy", asText);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", asText);
  if (isCopied) window.getSelection().removeAllRanges();
  say([isCopied ? "Copied. Paste it into the chat." : "Hold a finger on the text, and choose Copy."], !isCopied);
}

// Sheets. The phone's Back closes the one that is open.

let fetching = 0;
let goingBack = false;

function showSheet(sheet) {
  if (openSheet()) openSheet().close();
  if (!sheet) {
    say(["The table has moved on."], true);
    return;
  }
  if (!sheet.isConnected) {
    document.body.append(toast);
    fetched.textContent = "";
    fetched.append(sheet);
  }
  sheet.showModal();
  noteNotices();
  if (!goingBack && !history.state) history.pushState("sheet", "");
  all("button", sheet).forEach((button) => rest(button));
  markButtons();
}

async function fetchSheet(name) {
  fetched.setAttribute("aria-busy", String(++fetching > 0));
  const lost = { said: ["The table cannot be reached. Try again."] };
  const reply = await fetch(`sheet/${name}`).then((response) => response.json()).catch(() => lost);
  fetched.setAttribute("aria-busy", String(--fetching > 0));
  const sheet = reply.sheet ? parsed(reply.sheet).querySelector("dialog") : null;
  if (sheet) sheet.dataset.name = name;
  return { sheet, said: reply.said };
}

async function askForSheet(name) {
  const { sheet, said } = await fetchSheet(name);
  if (sheet) showSheet(sheet);
  else say(said, true);
}

async function refreshSheet() {
  const open = openSheet();
  if (!open || !("live" in open.dataset)) return;
  const { sheet } = await fetchSheet(open.dataset.name);
  while (pressed) await pause(LIFT_MS);
  // One that would get another title is about something else now, so it keeps its question.
  if (!sheet || !open.open || sheet.getAttribute("aria-label") !== open.getAttribute("aria-label")) return;
  const before = new Map(buttons().map((button) => [button, meaning(button)]));
  open.dataset.question = sheet.dataset.question;
  match(open.firstChild, sheet.firstChild);
  buttons().filter((button) => before.get(button) !== meaning(button)).forEach((button) => rest(button));
  markButtons();
}

window.addEventListener("popstate", () => {
  if (openSheet() && goingBack) history.pushState("sheet", "");
  else if (openSheet()) openSheet().close();
  goingBack = false;
});

table.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (unsaved() && (event.target.nodeName === "DIALOG" || (button && "leaves" in button.dataset))) {
    say([unsaved().dataset.changes], true);
  } else if (event.target.closest("[data-close]") || event.target.nodeName === "DIALOG") {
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
    showSheet(document.getElementById(button.dataset.open));
  } else if (button && button.dataset.sheet) {
    askForSheet(button.dataset.sheet);
  } else if (button && button.dataset.copies) {
    copy(document.getElementById(button.dataset.copies));
  } else if (button && "up" in button.dataset) {
    moveUp(button.closest("li"));
  } else if (button && button.dataset.step) {
    const input = button.parentNode.querySelector("input");
    input.value = Math.max(Number(input.min), Number(input.value) + Number(button.dataset.step));
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

table.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.dataset.tap) send(form);
  if (form.dataset.asks) askForSheet(`${form.dataset.asks}?question=${encodeURIComponent(fields(form).question)}`);
});

table.addEventListener("input", (event) => {
  const { form } = event.target;
  saveDraft(form);
  tickTogether(event.target);
  for (const said of all("[data-until-changed]", form)) {
    if (said.closest("details").contains(event.target)) said.remove();
  }
  if ("changes" in form.dataset || "says" in form.dataset) tryOut(form);
  if ("picks" in form.dataset && shown.contains(form)) picks.set(form.id, { turn: turnOf(form), seat: fields(form).seat });
  unmarkKeys(form);
  markButtons();
});

// The keyboard's Go only finishes a newcomer's name: there may be more to tick before the night begins.
table.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[data-list]")) return;
  event.preventDefault();
  event.target.blur();
});

// A sheet's closing does not bubble.
table.addEventListener("close", () => {
  document.body.append(toast);
  if (!openSheet() && history.state && !goingBack) {
    goingBack = true;
    history.back();
  }
  draw();
}, true);

// The stream

let stream = null;
let watchdog = null;
let roomIsClosed = false; // as the host's last word had it
let focusedBeforeTrouble = null;

function setLink(trouble) {
  link.textContent = trouble;
  if (trouble && !table.disabled) focusedBeforeTrouble = document.activeElement;
  const isBack = table.disabled && !trouble;
  table.disabled = Boolean(trouble);
  if (isBack && focusedBeforeTrouble) focusedBeforeTrouble.focus({ preventScroll: true });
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
    roomIsClosed = false;
    afresh = afresh || first;
    reconnectIn(SILENCE_MS);
    receive(JSON.parse(event.data), first);
  });
  own.addEventListener("replaced", () => disconnect("The table is open in another tab. Tap here to use this one."));
  own.addEventListener("closed", () => {
    roomIsClosed = true;
    disconnect(CLOSED);
    reconnectIn(RETRY_MS);
  });
  own.addEventListener("error", explain);
}

// A stream's error does not say what went wrong.
async function explain() {
  disconnect(roomIsClosed ? CLOSED : "Lost the table. Trying again…");
  reconnectIn(SILENCE_MS);
  const { status } = await fetch(table.dataset.stream, { method: "HEAD" }).catch(() => ({}));
  if (stream) return;
  if (status === 404) setLink("This room has closed. Scan the new code on the host's screen.");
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
