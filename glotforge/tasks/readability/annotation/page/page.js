// Signing in, fetching batches and submitting them. The name is kept for each tab, so raters can share a browser.
// `batch` is always the server's latest answer. Whatever differs from it is a draft, and is marked as unsent.

import { Cards } from "/cards.js";
import { announceSave, byId, call, element, isolated, isSettling, isWaiting, keepFresh, say, settle } from "/common.js";
import { areEqual, Drafts, savedRatings } from "/drafts.js";

let rater = null;
let drafts = null;
let batch = null;
let isJustSubmitted = false;

const cards = new Cards(byId("cards"), (message) => {
  isJustSubmitted = false;
  drafts.keep(batch, cards.ratings);
  showState();
  say(message);
});
const refresh = keepFresh("/api/batch", () => batch && request(batch.number), showNews);

function request(number) {
  return { rater, number, drafts: [...drafts.keys, batch.key] };
}

/** The numbers of the other batches that have unsent work. */
function unsentElsewhere() {
  const numbers = drafts.keys.filter((key) => key !== batch.key).map((key) => batch.numbers[key]);
  return numbers.filter(Boolean).sort((first, second) => first - second);
}

function isOutdated() {
  return Boolean(drafts.of(batch)) && drafts.of(batch).revision !== batch.revision;
}

function showOnly(screen) {
  for (const id of ["sign-in", "intro", "work"]) byId(id).hidden = id !== screen;
  byId("who").hidden = screen === "sign-in";
  byId("reminder").hidden = byId("keys").parentElement.hidden = screen !== "work";
  if (screen === "intro") byId("start").before(byId("scale"));
  else byId("reminder").append(byId("scale"));
  if (screen !== "work") byId("agreement").textContent = byId("state").textContent = byId("state").className = "";
  scrollTo(0, 0);
}

function showSignIn() {
  showOnly("sign-in");
  byId("name").focus();
}

function showBatch(answer) {
  batch = answer;
  const isIntro = batch.is_new && !drafts.keys.length && !sessionStorage.getItem(`scale seen by ${rater}`);
  byId("rater").textContent = rater;
  byId("number").value = batch.number ?? "";
  showOnly(isIntro ? "intro" : "work");
  settle();
  if (isIntro) return byId("welcome").focus({ preventScroll: true });
  showCards();
  (cards.all[0] ?? byId("unsent").querySelector("button") ?? byId("done")).focus({ preventScroll: true });
}

/** A draft is shown only over the revision that it was made from, so it hides no later save. */
function showCards() {
  const draft = drafts.of(batch);
  if (draft) drafts.keep(batch, draft.ratings, draft.revision);
  const ratings = draft && !isOutdated() ? draft.ratings : savedRatings(batch);
  cards.show(ratings.map(([id, label]) => ({ ...batch.sentences.find((sentence) => sentence.id === id), label })));
  showState();
}

function showState() {
  const isDone = batch.number === null;
  const isChanged = !areEqual(cards.ratings, savedRatings(batch));
  const isSaved = !isChanged && batch.sentences.every(({ label }) => label);
  const unsent = unsentElsewhere();
  const state = isChanged ? "unsent changes" : isSaved ? "saved" : "not submitted yet";
  byId("state").textContent = isDone ? "" : `Batch ${batch.number}: ${state}${batch.is_withdrawn ? " (you are withdrawn)" : ""}`;
  byId("state").className = isChanged ? "unsaved" : "";
  byId("batch").hidden = isDone;
  byId("done").hidden = !isDone || unsent.length > 0;
  byId("discard").hidden = !isChanged;
  byId("outdated").hidden = !isOutdated();
  byId("mismatch").hidden = cards.agreesWithOrder;
  byId("unsent").hidden = !unsent.length;
  const links = unsent.map((number) => element("button", { onclick: () => open(number) }, `batch ${number}`));
  if (byId("unsent-batches").textContent !== links.map((link) => link.textContent).join("")) {
    byId("unsent-batches").replaceChildren(...links);
  }
  cards.compareWith(savedRatings(batch));

  const merged = batch.merged_into ? `The organiser has merged this name into ${isolated(batch.merged_into)}. ` : "";
  const withdrawn = batch.is_withdrawn ? "The organiser has withdrawn this name: its ratings are kept, but do not count." : "";
  Object.assign(byId("standing"), { textContent: merged + withdrawn, hidden: !merged && !withdrawn });
  byId("number").max = byId("batches").textContent = batch.batches;
  Object.assign(byId("progress"), { max: batch.batches, value: batch.finished });
  byId("finished").textContent = `${batch.finished} done`;
  byId("previous").disabled = batch.number === 1;
  const { alpha, items } = batch.agreement;
  byId("agreement").textContent =
    alpha === null ? "" : `Agreement so far: Krippendorff's α is ${alpha.toFixed(2)} on ${items} sentences with two raters or more.`;
}

/** An answer that the rater did not ask for. The cards are left alone unless their save has changed. */
function showNews(answer) {
  if (byId("work").hidden) return;
  const isSame = answer.key === batch.key && answer.revision === batch.revision;
  if (isSame) {
    batch = { ...answer, sentences: batch.sentences };
    return showState();
  }
  showBatch(answer);
  byId("status").textContent = "This is what the server holds now.";
}

async function open(number) {
  const answer = await call("/api/batch", request(number));
  if (answer) showBatch(answer);
}

async function signIn(name) {
  if (isWaiting) return;
  const own = new Drafts(name);
  let answer = await call("/api/batch", { rater: name, drafts: own.keys });
  const unsent = Object.values(answer?.numbers ?? {});
  if (unsent.length && !unsent.includes(answer.number)) {
    answer = await call("/api/batch", { rater: name, drafts: own.keys, number: Math.min(...unsent) });
  }
  if (!answer) return showSignIn();
  [rater, drafts] = [name, own];
  sessionStorage.setItem("rater", name);
  showBatch(answer);
}

async function submit() {
  if (isWaiting || (isJustSubmitted && isSettling())) return;
  const unrated = cards.all.filter((card) => !card.dataset.label);
  if (unrated.length) {
    say("", `Rate every sentence first: ${unrated.length} to go.`);
    for (const card of unrated) card.classList.add("missing");
    return unrated[0].focus();
  }
  const { number, revision } = batch;
  const ratings = cards.ratings;
  const answer = await call("/api/submit", { ...request(number), ratings, revision }, "Saving…");
  if (!answer) return refresh();
  announceSave();
  batch = answer.saved;
  if (areEqual(cards.ratings, ratings)) {
    drafts.drop(batch);
    showBatch(answer);
    isJustSubmitted = true;
    return say(`Batch ${number} is saved.`);
  }
  drafts.keep(batch, cards.ratings);
  showState();
  say("", "What you submitted is saved, but not the change that you made meanwhile. Submit again.");
}

function discard() {
  drafts.drop(batch);
  showBatch(batch);
  say("Your unsent changes are discarded.");
}

byId("sign-in").addEventListener("submit", (event) => {
  event.preventDefault();
  signIn(byId("name").value.trim());
});
byId("sign-out").addEventListener("click", () => {
  if (isWaiting) return;
  sessionStorage.removeItem("rater");
  const hasUnsent = drafts.of(batch) || unsentElsewhere().length;
  rater = drafts = batch = null;
  byId("name").value = "";
  say("", hasUnsent ? "You have unsent work. Sign in again in this tab to submit it." : "");
  showSignIn();
});
byId("start").addEventListener("click", () => {
  sessionStorage.setItem(`scale seen by ${rater}`, "yes");
  showBatch(batch);
  refresh();
});
byId("jump").addEventListener("submit", (event) => {
  event.preventDefault();
  open(byId("number").valueAsNumber);
});
byId("previous").addEventListener("click", () => open((batch.number ?? batch.batches + 1) - 1));
byId("sort").addEventListener("click", () => cards.sort());
byId("submit").addEventListener("click", submit);
byId("discard").addEventListener("click", discard);
byId("forget").addEventListener("click", discard);
byId("recover").addEventListener("click", () => {
  drafts.keep(batch, drafts.of(batch).ratings);
  showBatch(batch);
  say("Submit to replace what is saved.");
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && batch?.number && !byId("work").hidden) {
    event.preventDefault();
    if (!event.repeat) submit();
  }
});
// Drafts end with the tab.
addEventListener("beforeunload", (event) => {
  if (batch && (drafts.of(batch) || unsentElsewhere().length)) event.preventDefault();
});

if (sessionStorage.getItem("rater")) signIn(sessionStorage.getItem("rater"));
else showSignIn();
