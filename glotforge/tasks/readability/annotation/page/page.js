// Signing in, fetching batches and submitting them. The name is kept for each tab, so raters can share a browser.

import { Cards } from "/cards.js";

const byId = (id) => document.getElementById(id);
const cards = new Cards(byId("cards"), (message) => {
  sessionStorage.setItem(draftKey(), JSON.stringify(cards.ratings));
  byId("mismatch").hidden = cards.agreesWithOrder;
  say(message);
});
const token = new URLSearchParams(location.search).get("token");
let rater = sessionStorage.getItem("rater");
let batch = null;
let isWaiting = false;

function draftKey() {
  return JSON.stringify([rater, batch.sentences.map(({ id }) => id).sort()]);
}

function say(message, error = "") {
  byId("status").textContent = message;
  byId("error").textContent = error;
  if (error) byId("error").scrollIntoView({ block: "nearest" });
}

/** The server's answer, or null once the reason has been shown. */
async function call(path, body) {
  if (isWaiting) return null;
  isWaiting = true;
  try {
    const headers = { "Content-Type": "application/json", "X-Glotforge-Token": token };
    const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body) });
    const answer = await response.json();
    say("", response.ok ? "" : answer.error);
    return response.ok ? answer : null;
  } catch {
    say("", "The server does not answer. Your work stays in this tab: start glotforge annotate again, and open its new address here.");
    return null;
  } finally {
    isWaiting = false;
  }
}

function showSignIn() {
  byId("sign-in").hidden = false;
  byId("who").hidden = byId("work").hidden = true;
  byId("agreement").textContent = "";
  byId("name").focus();
}

function showBatch(answer) {
  batch = answer;
  const isDone = batch.number === null;
  byId("sign-in").hidden = true;
  byId("who").hidden = byId("work").hidden = false;
  byId("rater").textContent = rater;
  byId("batch").hidden = isDone;
  byId("done").hidden = !isDone;
  Object.assign(byId("number"), { value: batch.number ?? "", max: batch.batches });
  Object.assign(byId("progress"), { max: batch.batches, value: batch.finished });
  byId("batches").textContent = batch.batches;
  byId("finished").textContent = `${batch.finished} done`;
  byId("previous").disabled = batch.number === 1;
  const { alpha, items } = batch.agreement;
  byId("agreement").textContent =
    alpha === null ? "" : `Agreement so far: Krippendorff's α is ${alpha.toFixed(2)} on ${items} sentences with two raters or more.`;
  const draft = JSON.parse(sessionStorage.getItem(draftKey()));
  const drafted = ([id, label]) => ({ ...batch.sentences.find((sentence) => sentence.id === id), label });
  cards.show(draft?.map(drafted) ?? batch.sentences);
  byId("mismatch").hidden = cards.agreesWithOrder;
  scrollTo(0, 0);
  (cards.all[0] ?? byId("done")).focus();
}

async function open(number) {
  const answer = await call("/api/batch", { rater, number });
  if (answer) showBatch(answer);
}

async function signIn(name) {
  const answer = await call("/api/batch", { rater: name });
  if (!answer) return showSignIn();
  rater = name;
  sessionStorage.setItem("rater", name);
  showBatch(answer);
}

async function submit() {
  const unrated = cards.all.filter((card) => !card.dataset.label);
  if (unrated.length) {
    say("", `Rate every sentence first: ${unrated.length} to go.`);
    for (const card of unrated) card.classList.add("missing");
    return unrated[0].focus();
  }
  const { number } = batch;
  const key = draftKey();
  const answer = await call("/api/submit", { rater, number, ratings: cards.ratings });
  if (!answer) return;
  sessionStorage.removeItem(key);
  showBatch(answer);
  say(`Batch ${number} is saved.`);
}

byId("sign-in").addEventListener("submit", (event) => {
  event.preventDefault();
  signIn(byId("name").value.trim());
});
byId("sign-out").addEventListener("click", () => {
  if (isWaiting) return;
  sessionStorage.removeItem("rater");
  rater = batch = null;
  byId("name").value = "";
  say("");
  showSignIn();
});
byId("jump").addEventListener("submit", (event) => {
  event.preventDefault();
  open(byId("number").valueAsNumber);
});
byId("previous").addEventListener("click", () => open((batch.number ?? batch.batches + 1) - 1));
byId("sort").addEventListener("click", () => cards.sort());
byId("submit").addEventListener("click", submit);
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && batch?.number) {
    event.preventDefault();
    submit();
  }
});

if (rater) signIn(rater);
else showSignIn();
