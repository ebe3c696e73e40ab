// The marking page's keys, and saving. The server draws everything; this never builds HTML from a person's text.
"use strict";

const TYPING_PAUSE = 600; // ms
const HEARTBEAT = 45_000; // ms; the server frees an answer whose marker has been silent for three minutes
const parsed = (html) => new DOMParser().parseFromString(html, "text/html");
const one = (selector) => document.querySelector(selector);
const form = () => one("#marking");
const ticks = () => [...form().querySelectorAll("[name=criterion]")];
const commentLines = () => one("#comment").value.split("\n").filter((line) => line.trim());

let unsaved = false; // the form holds something that the gradebook does not
let saving = null; // the save under way
let moving = false; // keys wait for the next answer, so that none is marked unseen
let theirs = null; // after a conflict: the revisions that would be overwritten
let naming = null; // a new name on its way to the server, for which a mark or a move waits
let looking = null; // a look at this page holds its answer, so it must not overtake a move
let typing, latestLook = 0;

function show(state, message) {
  const box = one("#state");
  box.dataset.state = state;
  box.textContent = message ?? box.dataset[state];
}

function fail(message, reply = {}) {
  show("failed", message);
  theirs = reply.seen ?? null;
  one("#replaced").replaceChildren(...(parsed(reply.replaced ?? "").getElementById("replaced")?.childNodes ?? []));
  one("#way-out").hidden = false;
  one("[data-act=overwrite]").hidden = !theirs;
}

async function post(address, body) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(address, { method: "POST", headers, body: JSON.stringify(body) });
    return { ok: response.ok, ...(await response.json()) };
  } catch {
    return { ok: false, message: one("#state")?.dataset.offline };
  }
}

async function send() {
  const typed = one("#score").value.trim().replace(",", ".");
  if (!/^(\d+\.?\d*|\.\d+)?$/.test(typed)) return fail(one("#state").dataset.number);
  const mark = {
    seen: JSON.parse(form().dataset.seen),
    score: typed ? Number(typed) : null,
    comment: one("#comment").value.toWellFormed(),
    reason: one("#reason").value.toWellFormed(),
    criteria: ticks().filter((tick) => tick.checked).map((tick) => Number(tick.value)),
  };
  unsaved = false;
  await naming;
  const reply = await post(form().action, mark);
  if (!reply.ok) {
    unsaved = true;
    fail(reply.message, reply);
    return false;
  }
  form().dataset.seen = JSON.stringify(reply.seen);
  one("#way-out").hidden = true;
  one("#replaced").replaceChildren();
  one("#stale")?.remove();
  if (!unsaved) show(mark.score === null && mark.comment.trim() ? "draft" : "saved");
  return true;
}

// One request at a time, since each needs the revisions that the last one made. True once all is saved.
function save() {
  clearTimeout(typing);
  if (!unsaved && !saving) return Promise.resolve(true);
  saving ??= (async () => {
    while (unsaved && (await send()));
    if (!unsaved && !moving) refresh();
    return !unsaved;
  })().finally(() => (saving = null));
  return saving;
}

function changed(pause = 0) {
  unsaved = true;
  show("saving");
  markReused();
  clearTimeout(typing);
  if (pause) typing = setTimeout(save, pause);
  else save();
}

async function look(address) {
  const response = await fetch(address);
  const page = parsed(await response.text());
  if (!page.querySelector(".content")) throw new Error("not a page of the desk");
  return [page, response.url];
}

// Redraws what a mark changes, and leaves the form under the marker's hands.
async function refresh() {
  const mine = ++latestLook;
  const looked = look(location.href).catch(() => []);
  looking = Promise.all([looking, looked]).then(() => null);
  const [page] = await looked;
  if (!page || mine !== latestLook) return;
  for (const old of document.querySelectorAll("[data-live]")) swap(old, page.getElementById(old.id));
  markReused();
}

function swap(old, fresh) {
  if (!fresh) return;
  if (old.open) fresh.open = true;
  old.replaceWith(fresh);
}

async function go(address, whole = false) {
  if (moving) return;
  setMoving(true);
  try {
    if (!(await save())) return;
    await naming;
    await looking;
    if (whole) return location.assign(address);
    latestLook++;
    const [page, arrived] = await look(address);
    if (one("#solution")?.open) page.getElementById("solution")?.setAttribute("open", "");
    for (const part of [".masthead", ".content"]) swap(one(part), page.querySelector(part));
    document.title = page.title;
    if (arrived !== location.href) history.pushState(null, "", arrived);
    scrollTo(0, 0);
    showAnswerInWork();
    markReused();
  } catch {
    if (form()) fail(one("#state").dataset.offline);
    else location.assign(address);
  } finally {
    setMoving(false);
  }
}

function setMoving(is) {
  moving = is;
  one(".grader").classList.toggle("moving", is);
  one(".content").inert = is;
}

function showAnswerInWork() {
  const cell = one("#work .of-answer");
  if (cell) one("#work").scrollTop = cell.offsetTop - 150;
}

function markReused() {
  for (const button of document.querySelectorAll("[data-act=reuse]")) {
    button.setAttribute("aria-pressed", commentLines().includes(button.dataset.text));
  }
}

function setScore(score, ticked) {
  one("#score").value = score;
  for (const tick of ticks()) tick.checked = ticked && tick.dataset.points > 0;
  changed();
}

async function setReusable(text, keep) {
  if (!text.trim() || !(await save())) return;
  const reply = await post(form().dataset.comments, { text, keep });
  if (reply.ok) refresh();
  else show("failed", reply.message);
}

const actions = {
  save: () => changed(),
  full: () => setScore(Number(form().dataset.points), true),
  zero: () => setScore(0, false),
  clear: () => setScore("", false),
  undo() {
    form().reset();
    changed();
  },
  reuse({ text }) {
    const lines = commentLines();
    one("#comment").value = (lines.includes(text) ? lines.filter((line) => line !== text) : [...lines, text]).join("\n");
    changed();
  },
  keep() {
    const { value, selectionStart } = one("#comment");
    const line = value.split("\n")[value.slice(0, selectionStart).split("\n").length - 1];
    one("#comment").blur();
    setReusable(line.trim() || (commentLines().at(-1) ?? ""), true);
  },
  drop: ({ text }) => setReusable(text, false),
  overwrite() {
    form().dataset.seen = JSON.stringify(theirs);
    changed();
  },
  async choose({ attempt }) {
    if (!(await save())) return;
    const reply = await post(one("#attempts").dataset.choice, { attempt: attempt ? Number(attempt) : null });
    if (reply.ok) go(location.href);
    else show("failed", reply.message);
  },
  reload() {
    unsaved = false;
    go(location.href);
  },
};

const isTyping = (element) => element?.matches("textarea, input:not([type=checkbox])");

// A Latin layout goes by the letter; any other, such as Hebrew, by the place of the key.
function keyOf(event) {
  if (/^[a-z0-9]$/i.test(event.key)) return event.key.toUpperCase();
  return event.code.match(/^(?:Key|Digit)(.)$/)?.[1] ?? event.key;
}

document.addEventListener("keydown", (event) => {
  const target = event.target;
  if (event.isComposing) return;
  if (isTyping(target)) {
    if (event.key !== "Escape" && event.key !== "Enter") return;
    if (event.key === "Enter" && target.id === "comment") {
      if (event.ctrlKey || event.metaKey) actions.keep();
    } else if (event.key === "Escape" || target.form === form() || target.name === "marker") {
      event.preventDefault();
      target.blur();
    }
    return;
  }
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Enter" && target.matches(":is(a, button, summary):focus-visible")) return;
  const control = one(`[data-key~="${CSS.escape(keyOf(event))}"]`);
  if (!control) return;
  event.preventDefault();
  if (moving || (event.repeat && !control.matches("a"))) return;
  if (!isTyping(control)) return control.click();
  if (!control.checkVisibility()) return;
  control.focus();
  control.setSelectionRange(control.id === "score" ? 0 : control.value.length, control.value.length);
});

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-act], a[href^='/']");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (event.detail) control.blur(); // after a click, Enter still means "next"
  if (control.dataset.act) actions[control.dataset.act](control.dataset);
  else go(control.href, "whole" in control.dataset);
});

document.addEventListener("input", ({ target }) => {
  if (!target.form || target.form !== form()) return;
  if (target.name === "criterion") {
    const sum = ticks().reduce((total, tick) => total + tick.checked * tick.dataset.points, 0);
    const score = Number(Math.min(Math.max(sum, 0), form().dataset.points).toFixed(6));
    one("#score").value = ticks().some((tick) => tick.checked) ? score : ""; // a zero is given with its own key
  } else if (target.name === "score") {
    for (const tick of ticks()) tick.checked = false;
  }
  changed(isTyping(target) ? TYPING_PAUSE : 0);
});

document.addEventListener("change", ({ target }) => {
  if (target.name === "marker") naming = post(target.form.action, { name: target.value.toWellFormed() }).then(refresh);
});

document.addEventListener("focusout", ({ target }) => {
  if (isTyping(target) && one("#state")?.dataset.state === "saving") save();
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!event.target.search) return;
  const address = new URL(event.target.action);
  address.searchParams.set("search", event.target.search.value);
  go(address);
});

addEventListener("popstate", () => save().then(() => location.reload()));
addEventListener("beforeunload", (event) => {
  if (!unsaved && !saving) return;
  save();
  event.preventDefault();
});
markReused();
addEventListener("load", showAnswerInWork);
setInterval(() => form() && !moving && refresh(), HEARTBEAT);
