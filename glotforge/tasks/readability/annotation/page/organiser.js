// The organiser's view. Users' text is only ever set as text nodes.

import { shown } from "/cards.js";
import { announceSave, byId, call, element, isolated, keepFresh, say, settle } from "/common.js";

const DONE = { withdraw: "is withdrawn", restore: "counts again", merge: "is merged into", separate: "is a rater of its own again" };

const refresh = keepFresh("/api/overview", () => ({}), show);
const timeOf = (time) => new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
const inWords = ({ action, rater, into }) => `${isolated(rater)} ${DONE[action]}${into ? ` ${isolated(into)}` : ""}.`;
let drawn = "";

async function decide(decision) {
  const answer = await call("/api/decide", decision, "Saving…");
  if (!answer) return refresh();
  announceSave();
  show(answer);
  settle();
  say(inWords(decision));
}

function button(label, action, rater) {
  const onclick = () => decide({ action, rater });
  return element("button", { onclick, name: rater, ariaLabel: `${label} ${rater}` }, label);
}

function raterRow(rater, batches) {
  const facts = [
    `Sentences: ${rater.sentences}` + (rater.elsewhere ? `, and ${rater.elsewhere} outside this file` : ""),
    ...(rater.mean === null ? [] : [`Mean rating: ${rater.mean.toFixed(2)}`]),
    `Last saved: ${timeOf(rater.last)}`,
  ];
  const progress = element("progress", { max: batches, value: rater.finished, ariaHidden: true });
  return element(
    "li",
    { className: rater.withdrawn ? "withdrawn" : "" },
    element(
      "div",
      { className: "bar" },
      element("bdi", { className: "name" }, rater.name),
      rater.withdrawn ? "(withdrawn)" : "",
      element("span", { className: "progress" }, progress, ` ${rater.finished} of ${batches} batches`),
      rater.withdrawn ? button("Restore", "restore", rater.name) : button("Withdraw", "withdraw", rater.name),
    ),
    element("p", { className: "soft" }, facts.join(" · ")),
    ...rater.spellings.map((name) => element("p", {}, `Also as ${isolated(name)} `, button("Separate", "separate", name))),
  );
}

function languageRow({ language, sentences, rated, items, alpha }) {
  const cells = [language, `${rated} of ${sentences}`, items, alpha?.toFixed(2) ?? "–"];
  return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
}

function disputedRow({ text, language, direction, deviation, ratings }) {
  const given = ratings.map(([rater, label]) => element("span", {}, `${isolated(rater)}: ${shown(label)}`));
  return element(
    "li",
    {},
    element("p", { className: "text", lang: language, dir: direction }, text),
    element("p", { className: "given" }, ...given),
    element("p", { className: "soft" }, `Standard deviation ${deviation.toFixed(2)}`),
  );
}

function show(study) {
  if (JSON.stringify(study) === drawn) return;
  drawn = JSON.stringify(study);
  const focused = document.activeElement.closest("#raters button")?.name;
  const counted = study.raters.filter((rater) => !rater.withdrawn).map((rater) => rater.name);
  byId("size").textContent = `Sentences: ${study.sentences} · Batches: ${study.batches} · Raters who count: ${counted.length}`;
  byId("raters").replaceChildren(...study.raters.map((rater) => raterRow(rater, study.batches)));
  byId("languages").replaceChildren(...study.languages.map(languageRow));
  byId("disputed").replaceChildren(...study.disputed.map(disputedRow));
  byId("decisions").replaceChildren(...study.decisions.map((one) => element("li", {}, `${timeOf(one.time)}: ${inWords(one)}`)));
  byId("merge").hidden = counted.length < 2;
  for (const select of [byId("spelling"), byId("into")]) {
    const chosen = select.value;
    select.replaceChildren(new Option("Choose…", ""), ...counted.map((name) => new Option(name, name, false, name === chosen)));
  }
  [...byId("raters").querySelectorAll("button")].find(({ name }) => name === focused)?.focus({ preventScroll: true });
}

byId("merge").addEventListener("submit", (event) => {
  event.preventDefault();
  decide({ action: "merge", rater: byId("spelling").value, into: byId("into").value });
});
// A held key would withdraw and restore by turns.
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());

refresh();
